"""What a state still owes to the pull request, and the transitions that tick it off.

The comment is written first. The review, the inline comments and the report follow, and a run may be
stopped between any two. So the state says what is left, and whichever run comes next does it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.gate.heads import add_report_commit
from bot.gate.state import DebateEntry, Report, State
from bot.gate.tracked import TrackedPlace
from bot.gate.verdict import blocks, level
from bot.record.debate import Hearing
from bot.record.run import Run
from bot.settings import Settings

MAX_VERSIONS = 20
MAX_OWED = 10


@dataclass(frozen=True)
class Publication:
    """Where a report went: into a commit, or else into the summary of a run."""

    path: str
    branch: str = ""
    commit: str = ""
    new_head: str = ""  # the commit that it added to the pull request's own branch
    run_url: str = ""
    try_again: bool = False  # the next run may well be able to commit it


def urgent_places(state: State, settings: Settings) -> tuple[str, ...]:
    """Lists the places that people must be notified of, since an edited comment notifies nobody."""
    points = (place.point for place in state.places if place.status == "open")
    return tuple(sorted(p.id for p in points if blocks(p, settings) or (p.disputed and not p.exemption)))


def threads(state: State, settings: Settings) -> list[TrackedPlace]:
    """Lists the places that should have an open inline comment: one for each point and file.

    Advice gets none, since an open thread stops a merge where conversations must be resolved.
    """
    priorities = {"p0": ("P0",), "p1": ("P0", "P1"), "none": ()}[settings.inline]
    wanted: dict[tuple[str, str], TrackedPlace] = {}
    # A place that has its thread keeps it.
    for place in sorted(state.places, key=lambda place: place.id not in state.delivery.threads):
        point = place.point
        is_advice = level(settings, point.mode) == "never"
        if place.status == "open" and not (point.exemption or is_advice) and point.priority in priorities:
            wanted.setdefault((point.lead, point.path), place)
    return list(wanted.values())


def unannounced(state: State, settings: Settings) -> list[str]:
    return [id_ for id_ in urgent_places(state, settings) if id_ not in state.delivery.notified]


def owes_notices(state: State, settings: Settings) -> bool:
    return notices_sent(state, state, settings) != state


def owes_report(state: State) -> bool:
    """Tells whether the report lags behind the state. A debate under way will write its own."""
    being_debated = state.wait == "debating" and state.undebated()
    return state.delivery.changes > state.delivery.reported and not being_debated


def add_change(state: State) -> State:
    return state.but(delivery=state.delivery.but(changes=state.delivery.changes + 1))


def add_debate(state: State, run: Run, settings: Settings) -> State:
    """Notes that the report must get this run's debates. `state` has their outcome already."""
    delivery = state.delivery
    if state.debates == 1:  # the first comment notifies people by itself
        delivery = delivery.but(notified=urgent_places(state, settings))
    if not run.worth_a_report:
        return state.but(delivery=delivery)
    entry = DebateEntry(summary=run.summary(state.debates), run=run)
    return add_change(state.but(delivery=delivery.but(debates=(*delivery.debates, entry)[-MAX_OWED:])))


def add_hearings(state: State, hearings: Sequence[Hearing]) -> State:
    return state.but(delivery=state.delivery.but(hearings=(*state.delivery.hearings, *hearings)))


def notices_sent(state: State, sent_for: State, settings: Settings) -> State:
    """Records that the review and the inline comments are now as `sent_for` wants them."""
    ids = tuple(sorted(place.id for place in threads(sent_for, settings)))
    return state.but(delivery=state.delivery.but(notified=urgent_places(sent_for, settings), threads=ids))


def with_all_rounds(state: State, run: Run | None, hearings: Sequence[Hearing]) -> State:
    """Puts back the rounds that a run holds in memory, and that the comment may have had no room for."""
    debates = tuple(
        entry.but(run=run) if run and entry.summary.started == run.started else entry
        for entry in state.delivery.debates
    )
    heard = {one.key: one for one in (*state.delivery.hearings, *hearings)}
    return state.but(delivery=state.delivery.but(debates=debates, hearings=tuple(heard.values())))


def earlier_versions(state: State) -> tuple[str, ...]:
    """Lists the commits of the report's earlier versions. A debate adds one; a decision amends the last."""
    return state.report.commits if state.delivery.debates else state.report.commits[:-1]


def published(state: State, written_for: State, publication: Publication) -> State:
    """Records that a report was made from `written_for`. What has come since is still owed."""
    if publication.new_head:
        state = add_report_commit(state, publication.new_head, onto=written_for.head)
    if state.delivery.reported >= written_for.delivery.changes:
        return state
    if publication.commit:
        commits = (*earlier_versions(written_for), publication.commit)[-MAX_VERSIONS:]
        paths = {commit: written_for.report.path_in(commit) for commit in commits[:-1]}
        moved = {commit: path for commit, path in paths.items() if path != publication.path}
        report = Report(
            path=publication.path, branch=publication.branch, commits=commits, earlier_paths=moved
        )
    else:
        path = state.report.path if state.report.commits else publication.path
        report = state.report.but(path=path, summary_url=publication.run_url)
    state = state.but(report=report)
    return state if publication.try_again else _ticked_off(state, written_for)


def _ticked_off(state: State, written_for: State) -> State:
    delivery, heard = state.delivery, {hearing.key for hearing in written_for.delivery.hearings}
    return state.but(
        delivery=delivery.but(
            reported=written_for.delivery.changes,
            debates=tuple(one for one in delivery.debates if one.summary.number > written_for.debates),
            hearings=tuple(hearing for hearing in delivery.hearings if hearing.key not in heard),
        )
    )
