"""Handles `fix`, which drafts the edits for open points, as suggestions and as a patch. It never pushes."""

from collections.abc import Iterable, Sequence

from bot.assist.edits import Replacement, replacements, shows_secret
from bot.assist.files import File
from bot.assist.patch import plan_repair
from bot.diff.indentation import indented_like
from bot.forge.errors import ForgeError
from bot.forge.model import CommandEvent, LineComment
from bot.gate import decisions
from bot.gate.decisions import RefusalError
from bot.gate.plan import with_its_decision
from bot.gate.state import State
from bot.gate.tracked import TrackedPoint
from bot.lifecycle.assisting import at_the_head, one_seat
from bot.lifecycle.job import Job
from bot.lifecycle.request import Request, reply_done
from bot.lifecycle.threads import file_text
from bot.paths import is_code
from bot.record.point import Point
from bot.render import replies
from bot.subject.revision import Revision

MAX_POINTS = 10
MAX_SUGGESTIONS = 20


def on_fix(job: Job, request: Request) -> None:
    state, revision = at_the_head(job)
    wanted = (
        [decisions.find_point(state, request.id, job.settings)] if request.id else job.view(state).actions
    )
    reply_done(job, request.event, draft_fix(job, request, state, revision, wanted))


def draft_fix(
    job: Job, request: Request, state: State, revision: Revision, wanted: Sequence[TrackedPoint]
) -> str:
    """Posts the suggestions for these points, and returns the words of the reply."""
    event, points = request.event, [with_its_decision(one, state) for one in _points(wanted, request.id)]

    def read(paths: Iterable[str]) -> dict[str, File]:
        allowed = [path for path in dict.fromkeys(paths) if revision.may_show(path)]
        return {path: File(path, data) for path, data in job.code.head.read(allowed).items()}

    repair = plan_repair(read, points, list(revision.digests.get("review", ())))
    if not repair.points:
        raise RefusalError(
            "This commit does not hold the lines of {ids}, or no model may edit them. Comment /multimind.",
            ids=_ids(repair.left_out),
        )
    with one_seat(job, state, "fix") as rapporteur:
        draft = repair.draft(rapporteur, request.words)
    edits = [one for path, new in draft.files.items() for one in replacements(repair.files[path], new)]
    suggested = _suggest(job, event, edits, _ids(repair.points))
    outcome = replies.Drafted(_ids(repair.points), _ids(repair.left_out), len(edits), suggested)
    diff = b"" if shows_secret(draft.files, repair.files) else draft.diff
    return replies.draft_text(diff, draft.summary, outcome, job.pull.sha, job.say)


def _points(wanted: Sequence[TrackedPoint], id_: str) -> list[Point]:
    """Lists each open place of the most urgent of these. A point that is named by its id may be waived."""
    if id_ and wanted[0].point.secret:
        raise RefusalError("No edit mends a leaked secret. Revoke it, and take it out of the change.")
    wanted = [point for point in wanted if not point.point.secret][:MAX_POINTS]
    places = [place for point in wanted for place in point.places if place.status in ("open", "waived")]
    places = [place for place in places if id_ or place.status == "open"]
    if not places:
        raise RefusalError("There is no open point to draft a fix for.")
    return [place.point for place in places]


def _ids(points: Sequence[Point]) -> str:
    return ", ".join(dict.fromkeys(point.lead for point in points))


def _suggest(job: Job, event: CommandEvent, edits: Sequence[Replacement], ids: str) -> int:
    """Posts the edits that can be suggestions, and returns how many the forge took."""
    possible = [edit for edit in edits if edit.is_plain and _is_in_the_diff(job, edit)][:MAX_SUGGESTIONS]
    possible = [edit for edit in possible if _is_indented_as_its_file(job, edit)]
    if not possible:
        return 0
    marker, comments = replies.draft_marker(event.comment, job.scope.name), []
    for n, edit in enumerate(possible, 1):
        body = replies.suggestion(
            f"{marker} {n} -->", edit.lines, ids, (n, len(possible), len(edits)), job.say
        )
        comments.append(LineComment(edit.path, edit.first, edit.last, body))
    intro = job.say("An untested draft of a fix for {ids}.", ids=ids)
    try:
        return job.conversation.review(job.pull.sha, f"{marker} -->\n{intro}", comments)
    except ForgeError as error:
        job.warn(job.say("The inline comments could not be updated. {why}", why=error.words(job.say)))
        return 0


def _is_in_the_diff(job: Job, edit: Replacement) -> bool:
    """Tells whether the edit lies within one hunk, as a suggestion must."""
    hunks = (hunk for change in job.code.changes if change.path == edit.path for hunk in change.hunks)
    return any(
        {edit.first, edit.last} <= {line.number for line in hunk.lines if line.kind != "-"} for hunk in hunks
    )


def _is_indented_as_its_file(job: Job, edit: Replacement) -> bool:
    lines = file_text(job, edit.path)
    old, new = "\n".join(lines[edit.first - 1 : edit.last]), "\n".join(edit.lines).strip("\n")
    return not (old.strip() and new) or indented_like(old, new, lines, is_code(edit.path)) == new
