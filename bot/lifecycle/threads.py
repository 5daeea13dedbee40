"""Posts one inline comment for each blocker and file, in one review, and resolves it when it closes."""

from bot.diff.hunks import file_lines
from bot.forge.errors import ForgeError
from bot.forge.model import LineComment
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
    except ForgeError as error:
        words = job.say("The inline comments could not be updated. {why}", why=error.words(job.say))
        job.runner.annotate("warning", words)
        return False
    return True


def own_threads(job: Job) -> dict[int, str]:
    """Maps each of this job's inline comments to the id of its place."""
    comments = (one for one in job.conversation.comments(inline=True) if one.is_ours)
    threads = {comment.id: notices.thread_of(comment.body) for comment in comments}
    return {comment: one.place for comment, one in threads.items() if one and one.job == job.scope.name}


def _announce(job: Job, state: State, without_a_thread: list[TrackedPlace]) -> None:
    """Sends what is new as a review, since an edited comment notifies nobody."""
    view, news = job.view(state), delivery.unannounced(state, job.settings)
    marker = notices.review_marker(view, news)
    if news and any(one.is_ours and one.body.startswith(marker) for one in job.conversation.reviews()):
        news = []
    comments = {place.id: comment for place in without_a_thread if (comment := _inline(job, view, place))}
    named = {*news, *comments}
    if points := [point for point in view.points if any(place.id in named for place in point.places)]:
        body = notices.review(view, points, marker, job.comment.url)
        job.conversation.review(state.head, body, list(comments.values()))


def _inline(job: Job, view: View, tracked: TrackedPlace) -> LineComment | None:
    place = tracked.point.place
    lines = _commentable(job, place) if place and not tracked.point.stale else []
    if place is None or not lines:
        return None
    whole = place.exact and (lines[0], lines[-1]) == (place.line, place.end_line)
    nearby = file_text(job, place.path) if whole and tracked.point.replacement else []
    body = notices.inline_comment(view, tracked, whole, nearby)
    return LineComment(place.path, lines[0], lines[-1], body, place.removed)


def file_text(job: Job, path: str) -> list[str]:
    """Reads the file's lines at the head, as the hunks alone may have no indented one."""
    return file_lines(job.code.head.read([path]).get(path, b""))


def _commentable(job: Job, place: Place) -> list[int]:
    """Lists the place's lines within one hunk, as the forge takes a comment on no other."""
    hunks = (hunk for change in job.code.changes if change.path == place.path for hunk in change.hunks)
    for hunk in hunks:
        side = (line.number for line in hunk.lines if (line.kind == "-") == place.removed)
        if lines := [number for number in side if place.line <= number <= place.end_line]:
            return lines
    return []
