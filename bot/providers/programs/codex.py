"""Runs OpenAI's Codex CLI as a seat."""

import json
from pathlib import Path

from bot import data
from bot.providers.attempt import Attempt, RawReply, Tokens
from bot.providers.json_values import count_at, text_at, value_at
from bot.providers.programs.base import Launch, Output, ProgramConnector, json_objects, write_file


class Codex(ProgramConnector):
    def launch(self, attempt: Attempt, files: Path) -> Launch:
        fixed = data.load("codex.yml")
        model = {"slug": self.route.name, "display_name": self.route.name, **fixed["model"]}
        config = {
            "model_instructions_file": write_file(files / "system.md", attempt.call.system),
            "model_reasoning_effort": "low" if attempt.reason_less else "medium",
            "model_catalog_json": write_file(files / "models.json", json.dumps({"models": [model]})),
            **fixed["config"],
            **self._provider(),
        }
        schema = json.dumps(attempt.schema())
        arguments = [
            *("exec", "--model", self.route.name, "--json", "--sandbox", "read-only"),
            *("--output-schema", write_file(files / "schema.json", schema)),
            *("--ignore-user-config", "--ignore-rules", "--ephemeral", "--skip-git-repo-check"),
            *(word for key, value in config.items() for word in ("-c", f"{key}={value}")),
            "-",
        ]
        return Launch(arguments, {"CODEX_API_KEY": self.route.key} if self.route.key else {}, attempt.text)

    def _provider(self) -> dict[str, str]:
        """Passes on the address as a provider, because Codex does not read OPENAI_BASE_URL."""
        if not self.route.address:
            return {}
        provider = {"name": "multimind", "base_url": self.route.address, "wire_api": "responses"}
        provider |= {"env_key": "CODEX_API_KEY"} if self.route.key else {"requires_openai_auth": "true"}
        provider |= {"request_max_retries": "0", "stream_max_retries": "0"}
        return {"model_provider": "multimind"} | {
            f"model_providers.multimind.{k}": v for k, v in provider.items()
        }

    def read(self, output: Output) -> RawReply:
        events = json_objects(output.out)
        last = {text_at(event, "type"): event for event in events}
        messages = [
            text_at(e, "item", "text") for e in events if value_at(e, "item", "type") == "agent_message"
        ]
        usage = value_at(last, "turn.completed", "usage")
        failure = None
        if "turn.completed" not in last:
            message = text_at(last, "turn.failed", "error", "message") or text_at(last, "error", "message")
            failure = self.failed(message, output)
        return RawReply(
            text=messages[-1] if messages else "",
            tokens=Tokens(
                *(count_at(usage, f"{kind}_tokens") for kind in ("input", "output", "cached_input"))
            ),
            failure=failure,
        )
