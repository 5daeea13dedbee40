"""Loads the state that a run starts from, and tells a new pull request from one whose record was lost."""

from itertools import chain

from bot.gate import history
from bot.gate.arrival import without_a_record
from bot.gate.heads import add_report_commit
from bot.gate.history import Posted
from bot.gate.state import State
from bot.lifecycle.job import Job
from bot.lifecycle.threads import own_threads


def load_state(job: Job, before: str = "") -> State:
    """Reads the stored state, or starts one. `before` is the head that a push replaced."""
    found = job.comment.found
    state = _with_unrecorded_report(job, found) if found else _without_a_record(job, before)
    job.comment.start_from(state)
    return state


def _with_unrecorded_report(job: Job, state: State) -> State:
    """Takes note of a report that landed on the branch just as its run was stopped."""
    sha = job.pull.sha
    owed = state.delivery.changes > state.delivery.reported
    if not owed or sha in state.heads or not job.only_adds_reports(state.head, sha):
        return state
    return job.comment.update(lambda now: add_report_commit(now, sha, onto=state.head), gate=False)


def _without_a_record(job: Job, before: str) -> State:
    inline = [int(id_[1:]) + 1 for id_ in own_threads(job).values()]
    posted = _statuses_since_the_last_look(job, before)
    next_id = max([1, *inline, *(one.marks.next_id for one in posted)])
    was_blocked = bool(inline) or history.shows_a_blocker(posted)
    return without_a_record(next_id, was_blocked=was_blocked, damaged=job.comment.is_damaged)


def _statuses_since_the_last_look(job: Job, before: str) -> list[Posted]:
    commits = [job.pull.sha, before, *reversed(job.forge.commits(job.pull.number))]
    shas, read = list(dict.fromkeys(filter(None, commits))), job.posted
    posted: list[Posted] = []
    # After a push, the first two usually settle it.
    for of_one in chain(map(read, shas[:2]), job.forge.each(read, shas[2:])):
        posted += of_one
        if history.shows_a_blocker(posted) or history.began_without_a_comment(posted):
            break
    return posted
