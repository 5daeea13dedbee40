"""One run of the Action on one pull request: what it knows, and what it has to show at the end."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeVar

from bot.errors import ExplainedError, UserError
from bot.forge.github.code import read_pull
from bot.forge.github.conversation import Conversation
from bot.forge.github.reading import base_settings, issues_of
from bot.forge.github.repository import Branch, Pull, Repository
from bot.forge.github.runner import Runner
from bot.forge.github.statuses import Statuses
from bot.forge.reading import PullCode, revision_of
from bot.gate.arrival import HeadUpdate
from bot.gate.codec import Codec
from bot.gate.history import Posted, of_pull
from bot.gate.scope import Scope
from bot.gate.state import Charge, State
from bot.history import DEFAULT_BRANCH
from bot.history.remote import ReportBranch
from bot.i18n import Words
from bot.lifecycle.gate_status import StatusWriter
from bot.lifecycle.lost_decisions import LostDecisions
from bot.lifecycle.other_jobs import read_by_another_job
from bot.lifecycle.state_comment import StateComment
from bot.record.lesson import Lesson
from bot.record.run import Run
from bot.render.log import Log
from bot.render.view import Links, View
from bot.secrets.detect import mask
from bot.settings import DEFAULT_PATH, Settings, overridden, parse_settings
from bot.subject.revision import Choice, Revision
from bot.text import clip

Placement = Literal["auto", "pull-request", "branch", "none"]
MODES: tuple[Choice, ...] = ("auto", "review", "prd")
PLACEMENTS: tuple[Placement, ...] = ("auto", "pull-request", "branch", "none")
T = TypeVar("T", bound=str)


@dataclass(frozen=True)
class Inputs:
    """The workflow's inputs, or the flags that stand in for them."""

    name: str = ""
    panel: str = ""
    language: str = ""
    fail_on: str = ""
    config: str = ""
    mode: str = ""
    report: str = ""
    report_branch: str = ""
    report_dir: str = ""
    local: str | None = None

    @property
    def settings_path(self) -> str:
        return self.config.removeprefix("./") or DEFAULT_PATH

    @property
    def scope(self) -> Scope:
        return Scope.of(self.name, self.mode.lower() or "auto", self.settings_path, self.fail_on.lower())


class Leftovers:
    """What a run has paid for or made. It reaches the outputs and the job summary however the run ends."""

    def __init__(self) -> None:
        self.run: Run | None = None
        self.run_id = ""
        self.uncommitted_report: Callable[[], str] = str
        self.charges: list[Charge] = []  # for the ledger, should the state not get them
        self.warnings: set[str] = set()

    def debated(self, run: Run, run_id: str, draft: Callable[[], str]) -> None:
        self.run, self.run_id, self.uncommitted_report = run, run_id, draft

    def reported(self, report: Callable[[], str]) -> None:
        self.uncommitted_report = report

    def committed(self) -> None:
        self.uncommitted_report = str


@dataclass(frozen=True)
class Job:
    runner: Runner
    repository: Repository
    pull: Pull  # as the run found it
    inputs: Inputs
    base: Branch | None = None
    settings: Settings = field(default_factory=Settings)
    invalid: str = ""  # what is wrong with the base's settings or the inputs; the defaults then stand in
    mode: Choice = "auto"
    placement: Placement = "auto"
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    leftovers: Leftovers = field(default_factory=Leftovers)

    def revision(self, state: State) -> Revision:
        action = self.runner.environ.get("GITHUB_ACTION_REPOSITORY", "")
        elsewhere = read_by_another_job(self.changes.base, self.inputs.settings_path, action)
        found = revision_of(
            self.changes,
            self.pull,
            self.settings,
            self.mode,
            state.prd_paths,
            issues=issues_of(self.repository, self.pull, self.settings, self.log.line),
            read_by_another_job=elsewhere,
        )
        return replace(
            found,
            lessons=lambda: self._lessons,
            searches_ignored=not self.scope.name,
            watched={place.point.path for place in state.places},
        )

    def posted(self, sha: str) -> list[Posted]:
        """This job's statuses for this pull request on that commit, the newest first."""
        return of_pull(self.statuses.history(sha), self.pull.number)

    def warn(self, words: str) -> None:
        """Once in a run."""
        if words not in self.leftovers.warnings:
            self.leftovers.warnings.add(words)
            self.runner.annotate("warning", words)

    def head_update(self, revision: Revision, state: State, asked_in: int = 0) -> HeadUpdate:
        problem = self._own_settings_problem()
        return HeadUpdate(revision, self.pull.sha, self.scope.policy, problem, state.prd_paths, asked_in)

    def view(self, state: State) -> View:
        links = Links(self.history.url, self.pull.number)
        return View(state, self.settings, links, self.scope.name)

    @property
    def say(self) -> Words:
        return Words(self.settings.language, self.scope.name)

    @property
    def log(self) -> Log:
        return Log(self.runner.out, self.say)

    @property
    def base_tip(self) -> str:
        return self.base.sha if self.base else self.pull.base_sha

    @cached_property
    def scope(self) -> Scope:
        return self.inputs.scope

    @cached_property
    def conversation(self) -> Conversation:
        return Conversation(self.repository, self.pull.number, self.runner.scrub)

    @cached_property
    def statuses(self) -> Statuses:
        return Statuses(self.repository, self.scope)

    @cached_property
    def status(self) -> StatusWriter:
        return StatusWriter(
            self.repository, self.statuses, self.scope, self.pull.number, self.runner, self.say
        )

    @cached_property
    def comment(self) -> StateComment:
        codec = Codec(self.pull.number, self.scope.name, self.runner.scrub)
        lost = LostDecisions(self.statuses, self.conversation, self.pull.number, self._commit_of)
        return StateComment(
            self.repository.api,
            self.conversation,
            codec,
            self.statuses,
            self.status,
            lost,
            self.pull.sha,
            self.view,
        )

    @cached_property
    def history(self) -> ReportBranch:
        url = f"{self.runner.server_url}/{self.repository.name}"
        return ReportBranch(
            self.repository, self.inputs.report_branch or DEFAULT_BRANCH, url, Words(self.settings.language)
        )

    @cached_property
    def _lessons(self) -> Sequence[Lesson]:
        try:
            return self.history.book().for_pull(self.pull.number)
        except ExplainedError as error:
            self.warn(self.say("The seats get no lessons. {why}", why=error.words(self.say)))
            return ()

    @cached_property
    def changes(self) -> PullCode:
        return read_pull(self.repository, self.pull, self.base_tip, self.settings.deadline_minutes)

    @cached_property
    def required_checks(self) -> frozenset[str] | None:
        return self.repository.required_checks(self.pull.base, self.base)

    def _commit_of(self, state: State) -> Revision | None:
        is_ours = self.pull.sha in state.heads and self.pull.base == state.base and not self.invalid
        return self.revision(state) if is_ours else None

    def _own_settings_problem(self) -> str:
        """Settings that the pull request changes are validated, and never obeyed."""
        path = self.inputs.settings_path
        changed = any(change.path == path for change in self.changes.changes)
        data = self.changes.head.read([path]).get(path) if changed else None
        try:
            parse_settings(data or b"", path)
        except UserError as error:
            return clip(mask(error.words(self.say)), 600)
        return ""


def with_its_base(job: Job) -> Job:
    return replace(job, base=job.repository.branch(job.pull.base))


def configured(job: Job) -> Job:
    """The job with its base's settings and its inputs, or with what is wrong with them."""
    inputs = job.inputs
    try:
        job = replace(job, mode=_one_of("mode", inputs.mode, MODES))
        job = replace(job, placement=_one_of("report", inputs.report, PLACEMENTS))
        flags = {"panel": inputs.panel, "language": inputs.language, "fail_on": inputs.fail_on}
        settings = overridden(_base_settings(job), **flags, report_dir=inputs.report_dir)
        return replace(job, settings=settings)
    except UserError as error:
        return replace(job, invalid=mask(error.words(job.say)))


def _base_settings(job: Job) -> Settings:
    path = job.inputs.settings_path
    found = base_settings(job.repository, job.base_tip, path)
    # The pull request that adds the bot brings the file with it.
    if found is None and path != DEFAULT_PATH and job.repository.file(path, job.pull.sha) is None:
        raise UserError("The input config names {path}, which the base branch lacks.", path=path)
    return found or Settings()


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
