"""Inline comments: one for each blocker and file, sent in one review, and resolved when it closes."""

from bot.diff.hunks import file_lines
from bot.forge.github.api import GitHubError, Read
from bot.forge.github.conversation import Comment
from bot.gate import delivery
from bot.gate.state import State
from bot.gate.tracked import TrackedPlace
from bot.lifecycle.job import Job
from bot.record.subject import Place
from bot.render import notices
from bot.render.view import View

MAX_INLINE = 30


def send_notices(job: Job, state: State) -> bool:
    """Brings the review and the inline comments up to the state. A failure leaves that to the next run."""
    wanted = {place.id: place for place in delivery.threads(state, job.settings)}
    try:
        have = own_threads(job) if wanted or state.delivery.threads else {}
        _announce(
            job, state, [one for one in list(wanted.values())[:MAX_INLINE] if one.id not in have.values()]
        )
        # An open thread can stop a merge by itself.
        if set(state.delivery.threads).difference(wanted):
            job.conversation.resolve([comment for comment, id_ in have.items() if id_ not in wanted])
    except GitHubError as error:
        words = job.say("The inline comments could not be updated. {why}", why=error.words(job.say))
        job.runner.annotate("warning", words)
        return False
    return True


def reads_for_notices(job: Job, state: State) -> list[Read]:
    reads: list[Read] = []
    if state.delivery.threads or delivery.threads(state, job.settings):
        reads.append(job.conversation.inline_comments)
    if delivery.news(state, job.settings):
        reads.append(lambda: job.conversation.has_review(""))
    return reads


def own_threads(job: Job) -> dict[Comment, str]:
    """This job's inline comments, each with the id of its place."""
    threads = {comment: notices.thread_of(comment.body) for comment in job.conversation.inline_comments()}
    return {comment: one.place for comment, one in threads.items() if one and one.job == job.scope.name}


def _announce(job: Job, state: State, without_a_thread: list[TrackedPlace]) -> None:
    """An edited comment notifies nobody, so what is new also goes out as a review."""
    view, news = job.view(state), delivery.news(state, job.settings)
    marker = notices.review_marker(view, news)
    if news and job.conversation.has_review(marker):
        news = []
    comments = {place.id: comment for place in without_a_thread if (comment := _inline(job, view, place))}
    named = {*news, *comments}
    if points := [point for point in view.points if any(place.id in named for place in point.places)]:
        body = notices.review(view, points, marker, job.comment.url)
        job.conversation.review(state.head, body, list(comments.values()))


def _inline(job: Job, view: View, tracked: TrackedPlace) -> dict[str, object] | None:
    place = tracked.point.place
    lines = _commentable(job, place) if place and not tracked.point.stale else []
    if place is None or not lines:
        return None
    side = "LEFT" if place.removed else "RIGHT"
    whole = place.exact and (lines[0], lines[-1]) == (place.line, place.end_line)
    nearby = file_text(job, place.path) if whole and tracked.point.replacement else []
    body = notices.inline_comment(view, tracked, whole, nearby)
    start = {"start_line": lines[0], "start_side": side} if len(lines) > 1 else {}
    return {"path": place.path, "line": lines[-1], "side": side, "body": body, **start}


def file_text(job: Job, path: str) -> list[str]:
    """The file's lines at the head, as the hunks alone may have no indented one."""
    return file_lines(job.changes.head.read([path]).get(path, b""))


def _commentable(job: Job, place: Place) -> list[int]:
    """The place's lines within one hunk of GitHub's own patch; GitHub refuses any other."""
    hunks = (hunk for change in job.changes.changes if change.path == place.path for hunk in change.hunks)
    for hunk in hunks:
        side = (line.number for line in hunk.lines if (line.kind == "-") == place.removed)
        if lines := [number for number in side if place.line <= number <= place.end_line]:
            return lines
    return []
