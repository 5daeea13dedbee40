"""Inline comments: one for each blocker, sent in one review, and resolved when it closes."""

from bot.gate.state import Entry, State
from bot.gate.verdict import blocks
from bot.github.api import GitHubError
from bot.lifecycle.job import Job
from bot.record.subject import Place
from bot.render import notices
from bot.render.view import View

MAX_INLINE = 30


def announce(job: Job, state: State, before: State) -> None:
    """An edited comment notifies nobody, so what is new also goes out as a review. A failure is not fatal."""
    view = job.view(state)
    wanted = [entry for entry in state.entries if _wants_a_thread(job, entry)]
    # The first debate's comment is new, and does notify.
    news = urgent_ids(job, state) - urgent_ids(job, before) if before.debates else set()
    try:
        have = {notices.point_of(one.body) for one in job.conversation.inline_comments()} if wanted else set()
        placed = {
            entry.id: _inline(job, view, entry) for entry in wanted[:MAX_INLINE] if entry.id not in have
        }
        comments = [comment for comment in placed.values() if comment]
        listed = [entry for entry in state.entries if entry.id in news or placed.get(entry.id)]
        if listed:
            job.conversation.review(state.head, notices.review(view, listed, job.id, job.board.url), comments)
    except GitHubError as error:
        _warn(job, error)


def resolve_closed(job: Job, state: State, before: State) -> None:
    """An open thread can stop a merge by itself."""
    if not any(_wants_a_thread(job, entry) for entry in before.entries) or state.entries == before.entries:
        return
    still_open = {entry.id for entry in state.entries if _wants_a_thread(job, entry)}
    try:
        threads = ((one, notices.point_of(one.body)) for one in job.conversation.inline_comments())
        job.conversation.resolve([one for one, id_ in threads if id_ and id_ not in still_open])
    except GitHubError as error:
        _warn(job, error)


def _wants_a_thread(job: Job, entry: Entry) -> bool:
    priorities = {"p0": ("P0",), "p1": ("P0", "P1"), "none": ()}[job.settings.inline]
    return entry.status == "open" and not entry.point.held and entry.point.priority in priorities


def urgent_ids(job: Job, state: State) -> set[str]:
    points = (entry.point for entry in state.entries if entry.status == "open")
    return {
        point.id for point in points if blocks(point, job.settings) or (point.disputed and not point.held)
    }


def _inline(job: Job, view: View, entry: Entry) -> dict[str, object] | None:
    place = entry.point.place
    lines = _commentable(job, place) if place and not entry.point.stale else []
    if place is None or not lines:
        return None
    side = "LEFT" if place.removed else "RIGHT"
    whole = place.exact and (lines[0], lines[-1]) == (place.line, place.end_line)
    body = notices.inline_comment(view, entry, whole)
    start = {"start_line": lines[0], "start_side": side} if len(lines) > 1 else {}
    return {"path": place.path, "line": lines[-1], "side": side, "body": body, **start}


def _commentable(job: Job, place: Place) -> list[int]:
    """The place's lines within one hunk of GitHub's own patch; GitHub refuses any other."""
    for hunk in (
        hunk for change in job.changes.changes if change.path == place.path for hunk in change.hunks
    ):
        side = (line.number for line in hunk.lines if (line.kind == "-") == place.removed)
        if lines := [number for number in side if place.line <= number <= place.end_line]:
            return lines
    return []


def _warn(job: Job, error: GitHubError) -> None:
    say = job.settings.say
    job.runner.annotate(
        "warning", say("The inline comments could not be updated. {why}", why=error.words(say))
    )
