"""Assembles a run: a panel, a revision, and a plan for each mode. Every entry point goes through here."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property

from bot.debate.argue import Objection
from bot.debate.context import DebateContext
from bot.debate.forecast import Forecast, forecast
from bot.debate.lessons import cited
from bot.debate.rounds import debate, rehear
from bot.diff.notebook import is_notebook
from bot.gate.commit import Commit
from bot.gate.plan import debate_plan, may_read_in_part
from bot.gate.state import State
from bot.providers.advice import ways_to_add_seats
from bot.providers.panel import LivePanel, open_panel
from bot.providers.signals import halt_on_signals
from bot.record.base import Mode
from bot.record.debate import Debate, DebatePlan, Hearing, Progress, Unwatched
from bot.record.panel import Usage, has_quorum, notes_on, warnings
from bot.record.point import Point
from bot.record.run import Run
from bot.record.subject import Part
from bot.secrets.detect import mask
from bot.settings import Settings
from bot.subject.revision import Revision

OpenPanel = Callable[..., AbstractContextManager[LivePanel]]  # as `open_panel`
Plans = Mapping[Mode, DebatePlan]
ESTIMATE_SHARE = 0.75  # of what may be spent: an estimate above this leaves no room for a contested debate


@contextmanager
def open_runner(
    revision: Revision,
    environ: Mapping[str, str],
    plans: Plans | None = None,
    *,
    local: str | None = None,
    spent_usd: float = 0,
    in_action: bool = False,
    open_panel: OpenPanel = open_panel,
) -> Iterator["DebateRunner"]:
    """Seats a panel. Until the block ends, a signal halts the panel instead of the process."""
    settings = revision.settings
    with (
        open_panel(settings, environ, local=local, spent_usd=spent_usd, in_action=in_action) as panel,
        halt_on_signals(panel, settings.say),
    ):
        yield DebateRunner(revision, panel, plans, spent_usd=spent_usd, in_action=in_action)


def plans_for(
    state: State, revision: Revision, modes: Sequence[Mode], *, everything: bool = False, focus: str = ""
) -> dict[Mode, DebatePlan]:
    """Plans the debates of a state that is at this revision."""
    today, plans = datetime.now(UTC).date(), {}
    for mode in modes:
        digests, result = revision.digests[mode], state.result(mode)
        plans[mode] = debate_plan(
            state, mode, digests, revision.settings, today, everything=everything, focus=focus
        )
        if mode == "review" and not everything and may_read_in_part(state, digests, revision.merge_base):
            wanted = [path for path, digest in digests.items() if digest not in (result.read or ())]
            found = revision.earlier(result.read_at, wanted) if wanted else {}
            earlier = {path: one.edits for path, one in found.items() if one.digest in (result.read or ())}
            plans[mode] = replace(plans[mode], earlier=earlier)
    return plans


def commit_of(revision: Revision, since: str = "") -> Commit:
    """Reads all that the gate needs of a revision. `since` is the commit of the earlier findings."""
    renames = revision.renames(since) if since not in ("", revision.sha) else {}
    debated = (file for subject in revision.subjects for file in subject.files)
    files = {file.path: file for file in debated if not is_notebook(file.path)}
    followed = {*revision.watched, *(renames.get(path, path) for path in revision.watched)}
    others = {change.path for change in revision.changes if change.old_path or change.path in followed}
    others = others.union(*revision.digests.values()) - files.keys()
    files |= {path: file for path in others if (file := revision.file(path))}
    paths = revision.head_tree.paths() if revision.head_tree and revision.blob else ()
    return Commit(
        sha=revision.sha,
        base=revision.base,
        merge_base=revision.merge_base,
        settings=revision.settings,
        changes=revision.changes,
        digests=revision.digests,
        subjects={subject.mode: subject for subject in revision.subjects},
        files=files,
        versions={path: revision.version(path) for path in paths},
        renames=renames,
        with_same_text=revision.with_same_text,
        excluded=revision.excluded,
        unread=revision.unread,
        external_files=revision.unseen,
        without_secrets=revision.without_secrets,
        former_digests=revision.classified.former_digests,
        former_versions=revision.former_versions,
    )


class DebateRunner:
    """A panel in front of a revision. Without plans, every mode gets its first debate."""

    def __init__(
        self,
        revision: Revision,
        panel: LivePanel,
        plans: Plans | None = None,
        *,
        spent_usd: float = 0,
        in_action: bool = False,
    ) -> None:
        self.revision, self.panel, self._in_action = revision, panel, in_action
        self._allowance = revision.settings.max_cost_usd - spent_usd
        first = DebatePlan(today=datetime.now(UTC).date())
        self._plans = dict.fromkeys(revision.digests, first) if plans is None else plans
        self._splits: dict[object, list[Part]] = {}

    @property
    def has_quorum(self) -> bool:
        return has_quorum(self.panel.seats())

    def forecasts(self) -> list[Forecast]:
        return self._affordable[1]

    @property
    def estimate(self) -> float:
        """Estimates the cost in dollars, for the seats whose price is known."""
        return _dollars(self.forecasts())

    @property
    def savings(self) -> tuple[str, ...]:
        """Returns a sentence for people when the seats read less than the settings ask for."""
        chosen, asked = self._affordable[0], self.revision.settings
        if chosen.first_look_tokens < asked.first_look_tokens:
            return (asked.say("To stay within max_cost_usd, the seats get no first look and no look-ups."),)
        if chosen.lookup_turns < asked.lookup_turns:
            return (asked.say("To stay within max_cost_usd, the seats get no look-ups."),)
        return ()

    @cached_property
    def _affordable(self) -> tuple[Settings, list[Forecast]]:
        """Finds settings that fit the cap. A debate that reads less is better than one that is refused."""
        asked = self.revision.settings
        for less in ({}, {"lookup_turns": 0}, {"lookup_turns": 0, "first_look_tokens": 0}):
            settings = asked.model_copy(update=less)
            contexts = {mode: self.context(mode, Unwatched(), settings) for mode in self._plans}
            forecasts = [
                forecast(context, self._plans[mode], self.revision.proves)
                for mode, context in contexts.items()
            ]
            fits = _dollars(forecasts) <= max(self._allowance, 0) * ESTIMATE_SHARE
            if fits or not any(context.has_repository for context in contexts.values()):
                break
        return settings, forecasts

    def run(self, source: str, topic: str, progress: Progress) -> Run:
        revision, settings = self.revision, self.revision.settings
        advice = []
        if self._plans:
            self._sit(progress)
            if not self.has_quorum:
                advice = ways_to_add_seats(self.panel.seats(), settings.say, in_action=self._in_action)
        started, clock = datetime.now(UTC), time.monotonic()
        over_cap = self.has_quorum and self.estimate > settings.max_cost_usd
        if over_cap:
            self._refuse_the_cost()
        debates: list[Debate] = []
        next_id = 1  # the modes share one sequence of ids
        for mode, plan in self._plans.items():
            plan = replace(plan, first_id=max(plan.first_id, next_id))
            chosen = self._affordable[0] if self.has_quorum else settings
            record = debate(self.context(mode, progress, chosen), plan)
            debates.append(
                record.but(notes=(*record.notes, *self.savings)) if record.parts and not debates else record
            )
            next_id = debates[-1].next_id
        given = {lesson.id: lesson for mode in self._plans for lesson in revision.subject(mode).lessons}
        if debates and (notes := (*notes_on(self.panel.seats()), *warnings(self.panel.seats()))):
            debates[-1] = debates[-1].but(notes=(*debates[-1].notes, *notes))
        return Run(
            started=started,
            seconds=time.monotonic() - clock,
            topic=mask(topic),
            source=source,
            commit=revision.sha,
            seats=tuple(self.panel.seats()),
            debates=tuple(debates),
            set_aside=revision.classified.not_read,
            secrets=tuple(secret for mode in self._plans for secret in revision.subject(mode).secrets),
            lessons=tuple(given.values()),
            cited=cited(list(given.values()), debates),
            advice=tuple(advice),
            over_cap=over_cap,
        )

    def rehear(self, places: Sequence[Point], objection: Objection, progress: Progress) -> list[Hearing]:
        """Holds round 3 alone, on the places of a point that a person or a test contests."""
        if not objection.by_test:
            self._sit(progress)
        return rehear(self.context(places[0].mode, progress), places, objection)

    def _sit(self, progress: Progress) -> None:
        progress.seated(self.panel.seats())
        self.panel.prepare()

    def _refuse_the_cost(self) -> None:
        say = self.revision.settings.say
        self.panel.halt(
            say(
                "This debate would cost about {estimate}, and max_cost_usd is {cap}. "
                "Raise it, or split the change.",
                estimate=say.money(self.estimate),
                cap=say.money(self.revision.settings.max_cost_usd),
            )
        )

    def context(self, mode: Mode, progress: Progress, settings: Settings | None = None) -> DebateContext:
        revision, settings = self.revision, settings or self.revision.settings
        # A test may be due in a mode that needs no debate.
        today = self._plans[mode].today if mode in self._plans else datetime.now(UTC).date()
        subject, lookup = revision.subject(mode), revision.lookup(mode)
        return DebateContext(subject, self.panel, lookup, settings, today, progress, splits=self._splits)


def _dollars(forecasts: Sequence[Forecast]) -> float:
    return Usage.total(each.total for each in forecasts).cost_usd or 0
