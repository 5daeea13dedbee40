"""Lists the hosted services and the makers' programs, with their variables and set-up commands."""

from dataclasses import dataclass
from types import MappingProxyType


@dataclass(frozen=True)
class Service:
    protocol: str
    label: str
    prefix: str
    address: str
    keys_page: str
    parallel: int = 8

    @property
    def key_variable(self) -> str:
        return f"{self.prefix}_API_KEY"

    @property
    def address_variable(self) -> str:
        return f"{self.prefix}_BASE_URL"

    @property
    def action_input(self) -> str:
        return f"{self.prefix.lower()}-api-key"


@dataclass(frozen=True)
class Program:
    command: str
    label: str
    package: str
    login: str  # the command that logs in
    credentials: tuple[str, ...]  # the variables that it may see, beside its maker's key


OPENROUTER = Service(
    "openrouter", "OpenRouter", "OPENROUTER", "https://openrouter.ai/api/v1", "https://openrouter.ai/keys", 24
)
MAKERS = MappingProxyType(
    {
        "anthropic": Service(
            "anthropic",
            "Anthropic API",
            "ANTHROPIC",
            "https://api.anthropic.com",
            "https://console.anthropic.com/settings/keys",
        ),
        "openai": Service(
            "responses",
            "OpenAI API",
            "OPENAI",
            "https://api.openai.com/v1",
            "https://platform.openai.com/api-keys",
        ),
        "google": Service(
            "gemini",
            "Gemini API",
            "GEMINI",
            "https://generativelanguage.googleapis.com",
            "https://aistudio.google.com/apikey",
        ),
        "z-ai": Service(
            "zai",
            "Z.AI API",
            "GLM",
            "https://api.z.ai/api/paas/v4",
            "https://z.ai/manage-apikey/apikey-list",
            parallel=3,
        ),
    }
)
WORKSPACE_VARIABLE = "ANTHROPIC_WORKSPACE_ID"
SERVICES = (*MAKERS.values(), OPENROUTER)
PROGRAMS = MappingProxyType(
    {
        "anthropic": Program(
            "claude",
            "Claude Code",
            "@anthropic-ai/claude-code",
            "claude auth login",
            ("CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CONFIG_DIR"),
        ),
        "openai": Program(
            "codex", "Codex CLI", "@openai/codex", "codex login", ("CODEX_API_KEY", "CODEX_HOME")
        ),
        "google": Program(
            "gemini",
            "Gemini CLI",
            "@google/gemini-cli",
            "gemini",
            ("GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION", "GEMINI_CLI_HOME"),
        ),
    }
)
