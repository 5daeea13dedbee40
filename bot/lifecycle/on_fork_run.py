"""Does for a fork's pull request what its own run may not: it takes back a pass that no longer holds.

It has no key, and may lack the inputs of the job that debates. So it judges nothing.
"""

from bot.gate import shared_head
from bot.gate.codec import Codec
from bot.gate.history import Marks, Posted
from bot.lifecycle.job import Job
from bot.render.status import UNDEBATED


def on_fork_run(job: Job) -> None:
    pull = job.pull
    posted = job.statuses.history(pull.sha)
    verdicts = shared_head.latest_by_pull(posted)
    own = verdicts.pop(pull.number, None)
    passed = [number for number, verdict in verdicts.items() if verdict.status == "success"]
    if not pull.open:
        job.status.show_the_worst(pull.sha)
    elif own and own.status == "success" and not _was_earned(job, own):
        _take_back(job, Marks(cause="fork"), own.url)
    elif passed and not own:  # the commit passed in another pull request, perhaps against another base
        # A stranger must not hold up somebody else's pull request by opening one on its head.
        authors = {job.forge.pull(number).author for number in passed}
        _take_back(job, Marks(cause="fork", undebated=pull.author not in authors))


def _was_earned(job: Job, verdict: Posted) -> bool:
    """Tells whether the comment that the pass links to is about this head and this base."""
    if verdict.comment is None:  # a skip rule, under a trigger that gives forks runs of their own
        return True
    comment = job.conversation.comment(verdict.comment)
    state = comment and Codec(job.pull.number, job.scope.name).parse(comment.body)
    return bool(state and state.base == job.pull.base and job.pull.sha in state.heads)


def _take_back(job: Job, marks: Marks, url: str = "") -> None:
    words = job.say(UNDEBATED)
    job.status.send(job.pull.sha, Posted("pending", marks, pull=job.pull.number, words=words, url=url))
    job.log.line(words)
