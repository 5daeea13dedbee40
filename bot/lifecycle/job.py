"""One run of the Action on one pull request: what it was given, what it reads, and what it leaves."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from bot.errors import ExplainedError, UserError
from bot.forge.model import Branch, Pull
from bot.forge.protocol import Conversation, Forge, Runner
from bot.forge.pull_rules import issues_of
from bot.forge.reading import PullCode, revision_of
from bot.gate.arrival import HeadUpdate
from bot.gate.codec import Codec
from bot.gate.history import Origin, Posted, of_pull
from bot.gate.scope import Scope
from bot.gate.state import Charge, State
from bot.history import DEFAULT_BRANCH
from bot.history.remote import ReportBranch
from bot.i18n import Words
from bot.lifecycle.gate_status import StatusWriter
from bot.lifecycle.inputs import Inputs, Placement
from bot.lifecycle.lost_decisions import LostDecisions
from bot.lifecycle.other_jobs import read_by_another_job
from bot.lifecycle.state_comment import StateComment
from bot.lifecycle.statuses import Statuses
from bot.paths import is_report
from bot.pipeline import OpenPanel, commit_of
from bot.record.lesson import Lesson
from bot.record.proof import Proof, Reason
from bot.record.run import Run
from bot.record.spec import SpecPoint
from bot.render.log import Log
from bot.render.view import Links, View
from bot.secrets.detect import mask
from bot.settings import Settings, parse_settings
from bot.subject.revision import Choice, Revision
from bot.text import clip


@dataclass
class RunOutputs:
    """What a run has paid for or made. It reaches the outputs and the job summary however the run ends."""

    run: Run | None = None
    run_id: str = ""
    uncommitted_report: Callable[[], str] = str  # it is written out only if the job summary needs it
    charges: list[Charge] = field(default_factory=list)  # for the ledger, should the state not get them
    proofs: dict[str, Proof] = field(default_factory=dict)  # whole, for the report
    warnings: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Job:
    forge: Forge
    runner: Runner
    open_panel: OpenPanel
    inputs: Inputs
    pull: Pull  # as the run found it
    trigger: str = ""  # what started the run: a pull request's action, or a comment
    base: Branch | None = None
    on_a_push: bool = False  # or another change to the pull request, and not a comment
    started: float = field(default_factory=time.monotonic)
    settings: Settings = field(default_factory=Settings)
    settings_error: str = ""  # about the base's settings or the inputs; the defaults then stand in
    mode: Choice = "auto"
    placement: Placement = "auto"
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    outputs: RunOutputs = field(default_factory=RunOutputs)

    def configured(self) -> "Job":
        """Returns the job with its base and its settings, or with what is wrong with them."""
        job = replace(self, base=self.forge.branch(self.pull.base))
        try:
            job = replace(job, mode=self.inputs.checked_mode())
            job = replace(job, placement=self.inputs.checked_placement())
            return replace(job, settings=self.inputs.settings(self.forge, job.base_tip, self.pull.sha))
        except UserError as error:
            return replace(job, settings_error=mask(error.words(job.say)))

    def read_head(self, state: State, requested_in: int = 0) -> tuple[Revision, HeadUpdate]:
        """Reads the head for the seats, and all that the gate's transitions need to know of it."""
        revision = revision_of(
            self.code,
            self.pull,
            self.settings,
            self.mode,
            state.prd_paths,
            issues=issues_of(self.forge, self.pull, self.settings, self.log.line),
            read_by_another_job=read_by_another_job(
                self.code.base, self.inputs.settings_path, self.runner.action
            ),
        )
        revision = replace(
            revision,
            lessons=lambda: self._lessons,
            spec_points=self._spec_points,
            proves=bool(self.settings.proof) and not self.why_no_tests,
            searches_ignored=not self.scope.name,
            watched={place.point.path for place in state.places},
        )
        commit = commit_of(revision, since=state.places_commit if state.places else "")
        problem = self._problem_with_its_own_settings()
        return revision, HeadUpdate(
            commit,
            self.pull.sha,
            self.scope.policy,
            problem,
            state.prd_paths,
            requested_in,
            self.why_no_tests,
        )

    def only_adds_reports(self, old: str, new: str) -> bool:
        """Tells whether the new commit lies on top of the old one, and changes nothing but reports."""
        written = self.forge.files_written(old, new)
        return bool(written) and all(is_report(path, self.settings) for path in written or ())

    def current_tip(self) -> str | None:
        """Returns the job's head or a report commit on top of it, and None if the pull request has moved."""
        then, now = self.pull, self.forge.pull(self.pull.number)
        is_the_same = now.base == then.base and (
            now.sha == then.sha or self.only_adds_reports(then.sha, now.sha)
        )
        return now.sha if is_the_same else None

    def posted(self, sha: str) -> list[Posted]:
        """Reads this job's statuses for this pull request on that commit, with the newest first."""
        return of_pull(self.statuses.history(sha), self.pull.number)

    def warn(self, words: str) -> None:
        """Shows a warning, once in a run."""
        if words not in self.outputs.warnings:
            self.outputs.warnings.add(words)
            self.runner.annotate("warning", words)

    def view(self, state: State) -> View:
        return View(
            state, self.settings, Links(self.runner.repository_url, self.pull.number), self.scope.name
        )

    @property
    def say(self) -> Words:
        return Words(self.settings.language, self.scope.name)

    @property
    def log(self) -> Log:
        return Log(self.runner.out, self.say)

    @property
    def why_no_tests(self) -> Reason | None:
        """Allows tests only where the team's CI runs the same code, without the default branch's cache."""
        if self.pull.fork or self.pull.by_bot:
            return "fork" if self.pull.fork else "bot"
        if self.inputs.proof.lower() in ("", "off"):
            return "no_job"
        return None if self.on_a_push else "comment_run"

    @property
    def minutes_left(self) -> float:
        return self.settings.deadline_minutes - (time.monotonic() - self.started) / 60

    @property
    def base_tip(self) -> str:
        return self.base.sha if self.base else self.pull.base_sha

    @property
    def origin(self) -> Origin:
        return self.runner.origin._replace(trigger=self.trigger, policy=self.scope.policy)

    @cached_property
    def scope(self) -> Scope:
        return self.inputs.scope

    @cached_property
    def conversation(self) -> Conversation:
        return self.forge.conversation(self.pull.number)

    @cached_property
    def statuses(self) -> Statuses:
        return Statuses(self.forge, self.scope)

    @cached_property
    def status(self) -> StatusWriter:
        return StatusWriter(
            self.forge, self.statuses, self.pull.number, self.origin, self.runner.run_url, self.say
        )

    @cached_property
    def comment(self) -> StateComment:
        codec = Codec(self.pull.number, self.scope.name, self.runner.scrub)
        lost = LostDecisions(self.statuses, self.conversation, self.pull.number, self._head_of)
        return StateComment(
            self.forge, self.conversation, codec, self.statuses, self.status, lost, self.pull.sha, self.view
        )

    @cached_property
    def report_branch(self) -> ReportBranch:
        return ReportBranch(self.forge, self.inputs.report_branch or DEFAULT_BRANCH)

    @cached_property
    def code(self) -> PullCode:
        return self.forge.code(self.pull, self.base_tip, self.settings.deadline_minutes)

    @cached_property
    def required_checks(self) -> frozenset[str] | None:
        return self.forge.required_checks(self.pull.base, self.base)

    @cached_property
    def _lessons(self) -> Sequence[Lesson]:
        try:
            return self.report_branch.book().for_pull(self.pull.number)
        except ExplainedError as error:
            self.warn(self.say("The seats get no lessons. {why}", why=error.words(self.say)))
            return ()

    def _spec_points(self, document: str) -> Sequence[SpecPoint]:
        try:
            return [one for one in self.report_branch.spec_points(document) if one.pull != self.pull.number]
        except ExplainedError as error:
            self.warn(self.say("The seats get no earlier decisions. {why}", why=error.words(self.say)))
            return ()

    def _head_of(self, state: State) -> HeadUpdate | None:
        """Reads the state's head, if that is this run's."""
        is_ours = self.pull.sha in state.heads and self.pull.base == state.base and not self.settings_error
        return self.read_head(state)[1] if is_ours else None

    def _problem_with_its_own_settings(self) -> str:
        """Checks the settings that the pull request brings, which are never obeyed."""
        path = self.inputs.settings_path
        changed = any(change.path == path for change in self.code.changes)
        data = self.code.head.read([path]).get(path) if changed else None
        try:
            parse_settings(data or b"", path)
        except UserError as error:
            return clip(mask(error.words(self.say)), 600)
        return ""
