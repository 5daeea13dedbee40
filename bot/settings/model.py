"""The settings and their rules."""

import re
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pathspec import GitIgnoreSpec
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from bot.errors import UserError
from bot.i18n import Words
from bot.replies import fold

BUILT_IN_SEATS = ("claude", "gpt", "gemini", "deepseek", "glm", "kimi")
# The usual homes of authentication, payments, migrations and workflows. A pattern names a file or a folder.
CRITICAL_PATHS = (
    "*{[Aa]uth,[Ll]ogin,[Ss]ession,[Pp]assword,[Pp]ermission,[Ss]ecurity,[Cc]rypt,[Jj]wt,[Aa]ccess}*",
    "*{[Pp]ayment,[Bb]illing,[Cc]heckout,[Ii]nvoice,[Rr]efund,[Ss]ubscription,[Ss]tripe}*",
    "{*[Mm]igrat*,alembic,*.sql}",
    ".github/{workflows,actions}/**",
    "{action.yml,action.yaml,.gitlab-ci.yml,Jenkinsfile}",
)
REPORT_DIR = "docs/debates"


class RuleError(UserError, ValueError):
    """A broken rule, in the form that pydantic collects."""


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _for_both_modes(value: object) -> object:
    return {"review": value, "prd": value} if isinstance(value, str | int | float) else value


def with_plain_brackets(pattern: str) -> str:
    """Escapes the brackets of a path pattern, so that they stand for themselves."""
    return re.sub(r"(?<!\\)[\[\]]", r"\\\g<0>", pattern)


def _glob(pattern: str) -> str:
    if re.search(r"\\[\w*]", pattern):
        raise RuleError("write {pattern} with forward slashes", pattern=pattern)
    try:
        GitIgnoreSpec.from_lines([with_plain_brackets(pattern)])
    except (ValueError, re.error):
        raise RuleError("{pattern} is not a valid path pattern", pattern=pattern) from None
    return pattern[1:] if pattern.startswith("./") else pattern


def _folder(path: str) -> str:
    steps = [step for step in path.replace("\\", "/").split("/") if step not in ("", ".")]
    outside = path.startswith(("/", "\\", "~")) or not {"..", ".git"}.isdisjoint(map(str.lower, steps))
    if outside or not steps or not path.isprintable() or re.search(r"[*?:]", path):
        raise RuleError("name a folder inside the repository, such as .github/debates")
    return "/".join(steps)


def _language(tag: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", tag):
        raise RuleError("use a language tag such as en, fr or pt-BR")
    code, *rest = tag.replace("_", "-").split("-")
    return "-".join([code.lower(), *rest])


def _key_env(name: str) -> str:
    if not re.fullmatch(r"MULTIMIND_[A-Z0-9_]+", name):
        raise RuleError("name a variable that starts with MULTIMIND_, so that no other secret can be sent")
    return name


def _address(url: str) -> str:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or "@" in parts.netloc or not url.isprintable() or " " in url:
        raise RuleError("use an address such as https://llm.example.com/v1, with no password in it")
    return url


def _test_command(command: str) -> str:
    if "{test}" not in command or re.search(r"""["']\{test\}|\{test\}["']""", command):
        raise RuleError("put {placeholder}, without quotes, where the test's path goes", placeholder="{test}")
    return command


def _as_entries(value: object) -> object:
    return [value] if isinstance(value, dict) else value


def _seat_id(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,31}", name):
        raise RuleError("a seat's name is up to 32 letters, digits, - or _, and starts with a letter")
    return name


_Folded = BeforeValidator(fold)
Text = Annotated[str, Field(min_length=1)]
Names = Annotated[tuple[Text, ...], BeforeValidator(_listed)]
Globs = Annotated[tuple[Annotated[Text, AfterValidator(_glob)], ...], BeforeValidator(_listed)]
FailOn = Annotated[Literal["p0", "disputed", "p1", "never"], _Folded]
RouteKind = Annotated[Literal["api", "openrouter", "cli", "openai-compatible"], _Folded]


class Section(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, str_strip_whitespace=True
    )


class Instruction(Section):
    paths: Globs
    text: Text


class FailOnByMode(Section):
    review: FailOn = "p0"
    prd: FailOn = "p0"


class SkipRule(Section):
    authors: Names = ()
    labels: Names = ()
    base: Names = ()
    head: Names = ()
    paths: Globs = ()

    @model_validator(mode="after")
    def _has_a_condition(self) -> Self:
        if not (self.authors or self.labels or self.base or self.head or self.paths):
            raise RuleError("an empty rule would skip everything; give authors, labels, base, head or paths")
        return self


class Waivers(Section):
    """Who may use `waive` and `override`."""

    by: Annotated[Literal["writers", "maintainers"], _Folded] = "writers"
    author: bool = True

    def allow(self, role: str, is_author: bool) -> bool:
        """`role` is that of somebody with write access."""
        return (self.by == "writers" or role in ("maintain", "admin")) and (self.author or not is_author)


class AllowedSecrets(Section):
    """What is masked, but not reported."""

    paths: Globs = ()
    values: Names = ()


class ProofCommand(Section):
    """How to run one test, for the findings in some paths."""

    paths: Globs = ("**",)
    run: Annotated[Text, AfterValidator(_test_command)]
    prepare: str = ""
    timeout_seconds: float = Field(default=120, gt=0, le=3600)


class Weights(Section):
    review: float | None = Field(default=None, gt=0, le=10)
    prd: float | None = Field(default=None, gt=0, le=10)


class PriceSettings(Section):
    """Dollars per million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cached: float | None = Field(default=None, ge=0)


class SeatSettings(Section):
    enabled: bool = True
    model: Text | None = None
    route: RouteKind | None = None
    base_url: Annotated[str, AfterValidator(_address)] | None = None
    key_env: Annotated[str, AfterValidator(_key_env)] | None = None
    persona: Text | None = None
    weight: Annotated[Weights, BeforeValidator(_for_both_modes)] | None = None
    price: PriceSettings | None = None
    context_tokens: int | None = Field(default=None, ge=4096)
    parallel: int | None = Field(default=None, ge=1, le=64)
    timeout_seconds: float | None = Field(default=None, gt=0)
    max_text_chars: int | None = Field(default=None, ge=16)

    @model_validator(mode="after")
    def _own_server_is_whole(self) -> Self:
        if self.route == "openai-compatible":
            if not (self.base_url and self.model):
                raise RuleError("route: openai-compatible needs base_url and model")
        elif self.base_url or self.key_env:
            # A maker's key goes only to the address in the environment.
            raise RuleError("base_url and key_env need route: openai-compatible")
        return self


class Settings(Section):
    version: Annotated[Literal["1"], BeforeValidator(str)] = "1"
    panel: Annotated[Literal["classic", "current"], _Folded] = "classic"
    language: Annotated[str, AfterValidator(_language)] = "en"
    prd_paths: Globs | None = None
    ignore: Globs = ()
    allow_secrets: AllowedSecrets = Field(default_factory=AllowedSecrets)
    knowledge: Globs = ()
    knowledge_tokens: int = Field(default=6000, ge=0)
    instructions: tuple[Instruction, ...] = ()
    part_tokens: int = Field(default=32_000, ge=500)
    first_look_tokens: int = Field(default=12_000, ge=0)
    lookup_turns: int = Field(default=3, ge=0, le=10)
    effort: Annotated[Literal["full", "auto"], _Folded] = "full"
    small_change_lines: int = Field(default=100, ge=0)
    critical_paths: Globs = CRITICAL_PATHS
    proof: Annotated[tuple[ProofCommand, ...], BeforeValidator(_as_entries)] = ()
    fail_on: Annotated[FailOnByMode, BeforeValidator(_for_both_modes)] = Field(default_factory=FailOnByMode)
    on_incomplete: Annotated[Literal["block", "pass"], _Folded] = "block"
    trigger: Annotated[Literal["push", "command"], _Folded] = "push"
    skip: tuple[SkipRule, ...] = ()
    waivers: Waivers = Field(default_factory=Waivers)
    inline: Annotated[Literal["p0", "p1", "none"], _Folded] = "p0"
    report_dir: Annotated[str, AfterValidator(_folder)] = REPORT_DIR
    max_cost_usd: float = Field(default=20, gt=0)
    max_cost_usd_per_month: float | None = Field(default=None, gt=0)
    deadline_minutes: float = Field(default=20, gt=0, le=1440)
    seats: dict[Annotated[str, AfterValidator(_seat_id)], SeatSettings] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _added_seats_are_whole(self) -> Self:
        for name, seat in self.seats.items():
            if name not in BUILT_IN_SEATS and not (
                seat.model and seat.route in ("openai-compatible", "openrouter")
            ):
                raise RuleError(
                    "seats.{name} is not one of {known}. A seat of your own needs model, "
                    "and route: openai-compatible or openrouter",
                    name=name,
                    known=", ".join(BUILT_IN_SEATS),
                )
        return self

    @property
    def say(self) -> Words:
        return Words(self.language)
