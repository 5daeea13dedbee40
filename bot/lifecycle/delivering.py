"""Does what the state owes once the comment and the gate are out: the review, the threads, the report."""

from collections.abc import Sequence

from bot.forge.errors import ForgeError
from bot.gate import delivery
from bot.gate.proofs import with_texts
from bot.gate.state import State
from bot.lifecycle.job import Job
from bot.lifecycle.reporting import publish_report
from bot.lifecycle.threads import send_notices
from bot.record.debate import Hearing

MAX_PASSES = 3


def deliver(job: Job, state: State, hearings: Sequence[Hearing] = ()) -> None:
    """Writes the review and the report that the state owes, also for a run that was stopped.

    A second pass is for what another run added meanwhile.
    """
    for _ in range(MAX_PASSES):
        if not _is_at_our_head(job, state):
            return
        state = state.but(proofs=with_texts(state.proofs, job.outputs.proofs))
        after = _deliver_once(job, delivery.with_all_rounds(state, job.outputs.run, hearings))
        overtaken = after.delivery.changes != state.delivery.changes or after.head != state.head
        if not (overtaken and delivery.owes_report(after)):
            return
        state, hearings = after, ()


def _is_at_our_head(job: Job, state: State) -> bool:
    return job.pull.sha == state.head or (job.pull.sha in state.heads and state.head in state.report_commits)


def _deliver_once(job: Job, state: State) -> State:
    owes_notices, owes_report = delivery.owes_notices(state, job.settings), delivery.owes_report(state)
    sent = owes_notices and send_notices(job, state)
    publication = publish_report(job, state) if owes_report else None
    if not sent and publication is None:
        return state

    def delivered(now: State) -> State:
        now = delivery.notices_sent(now, state, job.settings) if sent else now
        return delivery.published(now, state, publication) if publication else now

    try:
        return job.comment.update(delivered)
    except ForgeError:
        if not (publication and publication.new_head):
            raise
        # The report's commit is the head now, and must not be left without a status.
        job.comment.post_gate(publication.new_head, delivered(state))
        return state
