"""Each protocol's checks, replies and errors."""

# ruff: noqa: RUF012

import json
import re
from dataclasses import dataclass

from tests.servers.models.rules import check_schema, only, require, text_of
from tests.servers.models.script import NoCredit, Retired, TooLong, WrongKey

REASONING_TOKENS = 120
CANONICAL_SLUGS = {
    "anthropic/claude-opus-4.5": "anthropic/claude-4.5-opus-20251124",
    "openai/gpt-5.2-codex": "openai/gpt-5.2-codex-20260114",
    "google/gemini-3.1-pro-preview": "google/gemini-3.1-pro-preview-20260219",
    "deepseek/deepseek-v3.2": "deepseek/deepseek-v3.2-20251201",
    "deepseek/deepseek-v4-pro": "deepseek/deepseek-v4-pro-20260423",
    "deepseek/deepseek-v4-pro-0813": "deepseek/deepseek-v4-pro-20260813",
    "z-ai/glm-4.7": "z-ai/glm-4.7-20251222",
    "moonshotai/kimi-k2.5": "moonshotai/kimi-k2.5-0127",
}


@dataclass
class Said:
    text: str
    ending: str  # stop, cap or refusal
    model: str
    input: int

    @property
    def output(self):
        return len(self.text) // 4 + REASONING_TOKENS


def _check_cache_options(body):
    if "prompt_cache_options" in body:
        require(
            re.search(r"gpt-(5\.[6-9]|6)", body["model"]),
            "prompt_cache_options is not supported on this model",
        )


class Anthropic:
    name, path, key_header = "anthropic", r"/anthropic/v1/messages", "x-api-key"
    refused = {"type": "refusal", "category": "cyber", "explanation": "It resembles an exploit."}
    faults = {
        WrongKey: (401, "authentication_error", "invalid x-api-key"),
        NoCredit: (400, "invalid_request_error", "Your credit balance is too low to access the API."),
        Retired: (404, "not_found_error", "model: {model}"),
        TooLong: (400, "invalid_request_error", "prompt is too long: 250000 tokens > 200000 maximum"),
    }

    def read(self, request):
        body = request.body
        only(body, "model max_tokens system messages output_config thinking stream")
        require(request.headers.get("anthropic-version"), "anthropic-version: header is required")
        require(body["messages"][-1]["role"] == "user", "This model takes no prefill")
        require(body["max_tokens"] > 0, "max_tokens must be positive")
        require(json.dumps(body).count('"cache_control": {') <= 4, "At most 4 blocks may have cache_control")
        if thinking := body.get("thinking"):
            require("4-5" in body["model"], "This model takes no thinking budget")
            require(1024 <= thinking["budget_tokens"] < body["max_tokens"], "budget_tokens is out of range")
        if output := body.get("output_config", {}).get("format"):
            request.schema = output["schema"]
            check_schema(request.schema)
        return [body.get("system", ""), *(message["content"] for message in body["messages"])]

    def reply(self, said):
        thinking = {"type": "thinking", "thinking": "Reading.", "signature": "c2ln"}
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": said.model,
            "content": [thinking, *([{"type": "text", "text": said.text}] if said.text else [])],
            "stop_reason": {"stop": "end_turn", "cap": "max_tokens", "refusal": "refusal"}[said.ending],
            "stop_details": self.refused if said.ending == "refusal" else None,
            "stop_sequence": None,
            "usage": {"input_tokens": said.input, "output_tokens": said.output},
        }

    def error(self, status, code, message, wait):
        usual = {403: "permission_error", 429: "rate_limit_error", 529: "overloaded_error"}
        kind = code or usual.get(status, "api_error")
        return {"type": "error", "error": {"type": kind, "message": message}}


class Responses:
    name, path, key_header = "responses", r"/v1/responses", "authorization"
    faults = {
        WrongKey: (401, "invalid_api_key", "Incorrect API key provided: {key}."),
        NoCredit: (429, "insufficient_quota", "You exceeded your current quota."),
        Retired: (404, "model_not_found", "The model `{model}` does not exist."),
        TooLong: (400, "context_length_exceeded", "Your input exceeds the context window of this model."),
    }

    def read(self, request):
        body = request.body
        only(
            body,
            "model instructions input text reasoning max_output_tokens store prompt_cache_options stream",
        )
        _check_cache_options(body)
        json_format = body["text"]["format"]
        require(re.fullmatch(r"[\w-]{1,64}", json_format["name"]), "Invalid text.format.name")
        request.shape, request.schema = json_format["name"], json_format["schema"]
        check_schema(request.schema)
        texts = [body.get("instructions"), *(message["content"] for message in body["input"])]
        return [text for text in texts if text]

    def reply(self, said):
        part = {"type": "output_text", "text": said.text, "annotations": []}
        if said.ending == "refusal":
            part = {"type": "refusal", "refusal": "I cannot help with that."}
        message = {"id": "msg_1", "type": "message", "role": "assistant", "status": "completed"}
        return {
            "id": "resp_1",
            "object": "response",
            "created_at": 1,
            "model": said.model,
            "status": "incomplete" if said.ending == "cap" else "completed",
            "incomplete_details": {"reason": "max_output_tokens"} if said.ending == "cap" else None,
            "error": None,
            "output": [{"id": "rs_1", "type": "reasoning", "summary": []}, message | {"content": [part]}],
            "parallel_tool_calls": True,
            "tool_choice": "auto",
            "tools": [],
            "usage": {
                "input_tokens": said.input,
                "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
                "output_tokens": said.output,
                "output_tokens_details": {"reasoning_tokens": REASONING_TOKENS},
                "total_tokens": said.input + said.output,
            },
        }

    def error(self, status, code, message, wait):
        error = {"message": message, "type": "server_error", "param": None, "code": code or "server_error"}
        return {"error": error}


class Gemini:
    name, path, key_header = (
        "gemini",
        r"/gemini/v1beta/models/([^/]+):(?:g|streamG)enerateContent",
        "x-goog-api-key",
    )
    faults = {
        WrongKey: (400, "API_KEY_INVALID", "API key not valid. Please pass a valid API key."),
        NoCredit: (429, "GenerateRequestsPerDayPerProjectPerModel", "You exceeded your current quota."),
        Retired: (404, None, "models/{model} is not found for API version v1beta."),
        TooLong: (400, None, "The input token count exceeds the maximum number of tokens allowed."),
    }

    def read(self, request):
        body, config = request.body, request.body["generationConfig"]
        only(body, "contents systemInstruction generationConfig")
        require(
            ":streamG" not in request.path or "alt=sse" in request.path, "Without alt=sse it sends a list"
        )
        only(config, "responseMimeType responseJsonSchema thinkingConfig maxOutputTokens")
        require(config["responseMimeType"] == "application/json", "A schema needs application/json")
        level = config.get("thinkingConfig", {}).get("thinkingLevel", "high")
        require(level in ("low", "medium", "high"), "This thinking level is not supported")
        request.schema = config["responseJsonSchema"]
        check_schema(request.schema)
        return [turn["parts"] for turn in (body.get("systemInstruction"), *body["contents"]) if turn]

    def reply(self, said):
        candidate = {"finishReason": {"stop": "STOP", "cap": "MAX_TOKENS", "refusal": "SAFETY"}[said.ending]}
        if said.text:
            parts = [{"text": "Reading.", "thought": True}, {"text": said.text}]
            candidate["content"] = {"role": "model", "parts": parts}
        usage = {
            "promptTokenCount": said.input,
            "candidatesTokenCount": said.output - REASONING_TOKENS,
            "thoughtsTokenCount": REASONING_TOKENS,
            "totalTokenCount": said.input + said.output,
        }
        return {"candidates": [candidate], "usageMetadata": usage, "modelVersion": said.model}

    def error(self, status, code, message, wait):
        details = [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": code}] if code else []
        if wait is not None:
            details.append({"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{wait}s"})
        names = {400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}
        name = names.get(status, "UNAVAILABLE")
        return {"error": {"code": status, "message": message, "status": name, "details": details}}


class Compatible:
    """Lenient, as such servers are, so other clients can use it too."""

    name, path, key_header = "compatible", r"/v1/chat/completions", None
    faults, error = Responses.faults, Responses.error
    refusal = "content_filter"

    def read(self, request):
        body = request.body
        require(body.get("stream") or "stream_options" not in body, "stream_options needs stream")
        texts = [text_of(message["content"]) for message in body["messages"]]
        if named := body.get("response_format", {}).get("json_schema"):
            request.shape, request.schema = named["name"], named["schema"]
        elif texts[-1].rpartition("\n")[2].startswith('{"type":"object"'):
            request.schema = json.loads(texts[-1].rpartition("\n")[2])
        return texts

    def reply(self, said):
        finish = {"stop": "stop", "cap": "length", "refusal": self.refusal}[said.ending]
        message = {"role": "assistant", "content": said.text or None}
        return {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 1,
            "model": said.model,
            "choices": [{"index": 0, "finish_reason": finish, "message": message}],
            "usage": {
                "prompt_tokens": said.input,
                "completion_tokens": said.output,
                "total_tokens": said.input + said.output,
            },
        }


class OpenRouter(Compatible):
    name, path, key_header = "openrouter", r"/openrouter/api/v1/chat/completions", "authorization"
    faults = {
        WrongKey: (401, None, "User not found."),
        NoCredit: (402, None, "Insufficient credits."),
        Retired: (404, None, "No endpoints found for {model}."),
        TooLong: (400, None, "This endpoint's maximum context length is 200000 tokens."),
    }

    def read(self, request):
        only(
            request.body,
            "model messages max_tokens response_format reasoning provider session_id prompt_cache_options "
            "max_completion_tokens stream",
        )
        _check_cache_options(request.body)
        require("/" in request.model, f"{request.model} is not a valid model ID")
        texts = super().read(request)
        check_schema(request.schema)
        return texts

    def reply(self, said):
        reply = super().reply(said) | {"model": CANONICAL_SLUGS.get(said.model, said.model)}
        reply["usage"]["cost"] = (said.input * 2 + said.output * 10) / 1e6
        return reply

    def error(self, status, code, message, wait):
        return {"error": {"code": status, "message": message}}


class Zai(Compatible):
    name, path, key_header = "zai", r"/zai/api/paas/v4/chat/completions", "authorization"
    refusal = "sensitive"
    faults = {
        WrongKey: (401, "1000", "Authentication failed."),
        NoCredit: (429, "1113", "No resource package. Please recharge."),
        Retired: (400, "1211", "Unknown model."),
        TooLong: (400, "1261", "Prompt exceeds max length."),
    }

    def read(self, request):
        body = request.body
        only(body, "model messages max_tokens response_format thinking reasoning_effort stream")
        if request.model.startswith("glm-5.3"):  # code 1210
            allowed = body.get("reasoning_effort", "max") in ("low", "high", "max")
            require(
                allowed and body.get("thinking") != {"type": "disabled"},
                "This model's thinking cannot be disabled: use low, high or max.",
            )
        require(request.body["response_format"] == {"type": "json_object"}, "Invalid API parameter")
        return super().read(request)

    def error(self, status, code, message, wait):
        return {"error": {"code": code or "1234", "message": message}}


PROTOCOLS = (Anthropic(), Responses(), Gemini(), OpenRouter(), Zai(), Compatible())
