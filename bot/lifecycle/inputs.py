"""The workflow's inputs, and the settings that they make together with the base branch's file."""

from dataclasses import dataclass
from typing import Literal, TypeVar

from bot.errors import UserError
from bot.forge.protocol import Forge
from bot.gate.scope import Scope
from bot.proof.runner import decode
from bot.settings import DEFAULT_PATH, Settings, overridden, parse_settings
from bot.subject.revision import Choice

Placement = Literal["auto", "pull-request", "branch", "none"]
MODES: tuple[Choice, ...] = ("auto", "review", "prd")
PLACEMENTS: tuple[Placement, ...] = ("auto", "pull-request", "branch", "none")
T = TypeVar("T", bound=str)


@dataclass(frozen=True)
class Inputs:
    """Each is as it was typed, and empty when it is not set. A flag may stand in for one."""

    name: str = ""
    panel: str = ""
    language: str = ""
    fail_on: str = ""
    config: str = ""
    mode: str = ""
    report: str = ""
    report_branch: str = ""
    report_dir: str = ""
    proof: str = ""  # `plan` or `hear`: the job's part in testing the findings
    proof_plan: str = ""
    proof_results: str = ""
    local: str | None = None

    @property
    def settings_path(self) -> str:
        return self.config.removeprefix("./") or DEFAULT_PATH

    @property
    def scope(self) -> Scope:
        return Scope.of(self.name, self.mode.lower() or "auto", self.settings_path, self.fail_on.lower())

    def checked_mode(self) -> Choice:
        return _one_of("mode", self.mode, MODES)

    def hears_tests(self) -> bool:
        return _one_of("proof", self.proof, ("off", "plan", "hear")) == "hear"

    def as_the_plan_says(self) -> "Inputs":
        """Gives the `hear` job the inputs of the job that debated, so that the two judge alike."""
        plan = decode(self.proof_plan) if self.hears_tests() else None
        given = {"proof_plan": self.proof_plan, "proof_results": self.proof_results}
        return Inputs(**plan["inputs"] | given) if plan else self

    def checked_placement(self) -> Placement:
        return _one_of("report", self.report, PLACEMENTS)

    def settings(self, forge: Forge, base_tip: str, head: str) -> Settings:
        """Reads the settings from the base, so that no pull request changes the rules that judge it."""
        path = self.settings_path
        data = forge.file(path, base_tip)
        # The pull request that adds the bot brings the file with it.
        if data is None and path != DEFAULT_PATH and forge.file(path, head) is None:
            raise UserError("The input config names {path}, which the base branch lacks.", path=path)
        flags = {"panel": self.panel, "language": self.language, "fail_on": self.fail_on}
        return overridden(parse_settings(data or b"", path), **flags, report_dir=self.report_dir)


def _one_of(name: str, value: str, choices: tuple[T, ...]) -> T:
    for choice in choices:
        if not value or choice == value.lower():
            return choice
    raise UserError(
        "The input {name} cannot be {value}. Use one of {choices}.",
        name=name,
        value=value,
        choices=", ".join(choices),
    )
