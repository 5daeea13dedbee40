"""Tells a pull request that is new from one whose record was deleted or damaged."""

import re

from bot.gate.state import State
from bot.github.statuses import Posted, gate_history
from bot.lifecycle.job import Job
from bot.render.notices import point_of
from bot.render.status import LOST
from bot.words import TRANSLATED, Words


def recalled(job: Job, before: str = "") -> State:
    """The stored state, or the one to start from. `before` is the head that a push replaced."""
    job.recalled = job.board.found or _without_a_record(job, before)
    return job.recalled


def _without_a_record(job: Job, before: str) -> State:
    inline = [id_ for one in job.conversation.inline_comments() if (id_ := point_of(one.body))]
    numbers = [int(id_[1:]) for id_ in (*inline, *re.findall(r"(?<=[*#] |\*\*)F\d{1,6}\b", job.board.body))]
    state = State(next_id=max(numbers, default=0) + 1, afresh=bool(job.board.body))
    commits = dict.fromkeys(
        filter(None, [job.pull.sha, before, *reversed(job.repository.commits(job.pull.number))])
    )
    if inline or any(
        _shows_a_blocker(one, job) for sha in commits for one in gate_history(job.repository, sha)
    ):
        return state.but(wait="lost", afresh=False)
    return state


def _shows_a_blocker(posted: Posted, job: Job) -> bool:
    # A status belongs to a commit, which a stacked pull request shares.
    other = re.search(r"/pull/(\d+)#", posted.url)
    if other and int(other[1]) != job.pull.number:
        return False
    return posted.status == "failure" or posted.description in {
        Words(code)(LOST) for code in ("en", *TRANSLATED)
    }
