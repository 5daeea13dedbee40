"""Runs Google's Gemini CLI as a seat."""

import json
import re
import shutil
from pathlib import Path

from bot.providers.attempt import Attempt, RawReply, Tokens
from bot.providers.json_values import count_at, text_at, value_at
from bot.providers.programs.base import Launch, Output, ProgramConnector, json_objects, write_file

NO_TOOLS = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n'
ESCAPED = (
    "A backslash was added before each at sign below. It is not in the original; leave it out of quotes."
)
LOGIN_FILES = ("oauth_creds.json", "google_accounts.json")


class Gemini(ProgramConnector):
    def launch(self, attempt: Attempt, files: Path) -> Launch:
        arguments = [
            *("--model", self.route.name, "--output-format", "json", "--skip-trust", "--extensions", "none"),
            *("--policy", write_file(files / "policy.toml", NO_TOOLS)),
            *("--prompt", "Reply with the JSON object only."),
        ]
        variables = {
            "GEMINI_API_KEY": self.route.key,
            "GOOGLE_GEMINI_BASE_URL": self.route.address,
            "GEMINI_CLI_HOME": self._fresh_home(files / "home"),
            "GEMINI_SYSTEM_MD": write_file(files / "system.md", attempt.call.system),
            "NO_BROWSER": "true",
        }
        # @path would attach that file, and a slash at the start would be a command.
        text = attempt.text.replace("@", "\\@")
        return Launch(arguments, variables, f"{ESCAPED}\n\n{text}\n\n{attempt.schema_in_words()}")

    def _fresh_home(self, home: Path) -> str:
        """Makes a home folder with the person's login, and none of their hooks, servers or memory."""
        own = Path(self.environ.get("GEMINI_CLI_HOME") or self.environ.get("HOME") or Path.home(), ".gemini")
        method = "gemini-api-key" if self.route.key else _login_method(own / "settings.json")
        settings = {
            "security": {"auth": {"selectedType": method} if method else {}},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False, "maxAttempts": 1},
            "tools": {"core": [], "useRipgrep": False},
        }
        write_file(home / ".gemini" / "settings.json", json.dumps(settings))
        for name in LOGIN_FILES:
            if not self.route.key and (own / name).is_file():
                shutil.copy(own / name, home / ".gemini")
        return str(home)

    def read(self, output: Output) -> RawReply:
        results = json_objects(output.out) or json_objects(output.err)
        result = results[-1] if results else None
        used = value_at(result, "stats", "models")
        used = used if isinstance(used, dict) else {}

        def total(kind: str) -> int:
            return sum(count_at(model, "tokens", kind) for model in used.values())

        failure = None
        if result is None or value_at(result, "error"):
            code = count_at(result, "error", "code")
            failure = self.failed(text_at(result, "error", "message"), output, code if code >= 400 else 0)
        return RawReply(
            text=text_at(result, "response"),
            models=tuple(used),
            tokens=Tokens(total("prompt"), total("candidates") + total("thoughts"), total("cached")),
            failure=failure,
        )


def _login_method(settings: Path) -> str:
    """Searches the settings for the login method. They may hold comments, so they are not parsed."""
    text = settings.read_text(encoding="utf-8", errors="replace") if settings.is_file() else ""
    method = re.search(r'"selectedType"\s*:\s*"([\w-]+)"', text)
    return method[1] if method else ""
