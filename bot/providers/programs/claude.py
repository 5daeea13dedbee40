"""Runs Claude Code as a seat."""

from pathlib import Path

from bot.providers import failures
from bot.providers.attempt import Attempt, RawReply
from bot.providers.json_values import count_at, text_at, value_at
from bot.providers.programs.base import Launch, Output, ProgramConnector, json_objects, write_file
from bot.providers.wire.anthropic import anthropic_tokens


class Claude(ProgramConnector):
    def launch(self, attempt: Attempt, files: Path) -> Launch:
        arguments = [
            *("--print", "--model", self.route.name, "--output-format", "stream-json", "--verbose"),
            *("--system-prompt-file", write_file(files / "system.md", attempt.call.system)),
            *("--tools", "", "--strict-mcp-config", "--disable-slash-commands"),
            *("--safe-mode", "--no-session-persistence"),
            *("--effort", "low" if attempt.reason_less else "medium"),
        ]
        variables = {
            "ANTHROPIC_API_KEY": self.route.key,
            "ANTHROPIC_BASE_URL": self.route.address,
            "ANTHROPIC_CUSTOM_HEADERS": self.route.workspace
            and f"anthropic-workspace-id: {self.route.workspace}",
            "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # else @path in a diff would attach that file
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_NO_MODEL_FALLBACK": "1",
            "CLAUDE_CODE_MAX_RETRIES": "0",
            "DISABLE_AUTOUPDATER": "1",
        }
        # --json-schema works through a tool and a second turn, and Windows would mangle it as an argument.
        return Launch(arguments, variables, f"Input:\n{attempt.text}\n\n{attempt.schema_in_words()}")

    def read(self, output: Output) -> RawReply:
        events = json_objects(output.out)
        result = next((each for each in events if value_at(each, "type") == "result"), None)
        text, stop = text_at(result, "result"), text_at(result, "stop_reason")
        failure = None
        if stop == "refusal":
            failure = failures.refusal(self.route, stop)
        elif result is None or value_at(result, "is_error"):
            failure = self.failed(text, output, count_at(result, "api_error_status"))
        # The result names the model that was asked for; only the messages name the one that answered.
        models = {text_at(event, "message", "model") for event in events} - {"", "<synthetic>"}
        return RawReply(
            text="" if failure else text,
            models=tuple(sorted(models)),
            tokens=anthropic_tokens(value_at(result, "usage")),
            cut_off=stop == "max_tokens",
            failure=failure,
        )
