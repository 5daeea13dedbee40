"""Runs OpenAI's Codex CLI as a seat."""

import json
from pathlib import Path

from bot.providers.attempt import Attempt, RawReply, Tokens
from bot.providers.json_values import count_at, text_at, value_at
from bot.providers.programs.base import Launch, Output, ProgramConnector, json_objects, write_file

# The read-only sandbox still lets tools read any file, and no one switch turns them all off.
FEATURES_OFF = (
    "shell_tool unified_exec shell_snapshot view_image image_generation browser_use computer_use apps "
    "plugins hooks goals multi_agent sleep_tool tool_suggest mentions_v2 daemon_auto_start "
    "unbounded_connection_retries"
)


class Codex(ProgramConnector):
    def launch(self, attempt: Attempt, files: Path) -> Launch:
        config = {
            "model_instructions_file": write_file(files / "system.md", attempt.call.system),
            "model_reasoning_effort": "low" if attempt.reason_less else "medium",
            "model_catalog_json": write_file(files / "models.json", json.dumps({"models": [self._entry()]})),
            "tools.experimental_request_user_input.enabled": "false",
            "tools.update_plan.enabled": "false",
            "agents.enabled": "false",
            "skills.include_instructions": "false",
            "web_search": "disabled",
            "project_doc_max_bytes": "0",
            "check_for_update_on_startup": "false",
            "analytics.enabled": "false",
            **{f"features.{feature}": "false" for feature in FEATURES_OFF.split()},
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

    def _entry(self) -> dict[str, object]:
        """Describes the model afresh, since Codex's catalogue adds tools that no setting removes."""
        return {
            "slug": self.route.name,
            "display_name": self.route.name,
            "base_instructions": "",
            "supported_reasoning_levels": [{"effort": e, "description": e} for e in ("low", "medium")],
            "shell_type": "disabled",
            "experimental_supported_tools": [],
            "visibility": "list",
            "supported_in_api": True,
            "priority": 1,
            "support_verbosity": False,
            "truncation_policy": {"mode": "tokens", "limit": 10_000},
        }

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
