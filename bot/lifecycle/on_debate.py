"""Handles `/multimind`, `/multimind review` and `/multimind prd`, which ask for a debate."""

from bot.gate import plan
from bot.gate.arrival import move_and_clear_wait, start_afresh, stop_for_settings
from bot.gate.decisions import RefusalError
from bot.lifecycle.debating import hold_debates
from bot.lifecycle.delivering import deliver
from bot.lifecycle.job import Job
from bot.lifecycle.request import Request
from bot.lifecycle.stored_state import load_state
from bot.paths import TEXT_DOCUMENTS, extension
from bot.subject.shards import named_by


def on_debate(job: Job, request: Request) -> None:
    verb, pull, comment = request.verb, job.pull, request.event.comment
    start = load_state(job)
    if job.settings_error:
        why = job.settings_error
        job.comment.update(lambda now: stop_for_settings(start_afresh(now), pull.sha, pull.base, why))
        return
    document, focus = _document_and_focus(job, request.words) if verb == "prd" else ("", request.words)
    if document:
        start = start.but(prd_paths=tuple(dict.fromkeys((*start.prd_paths, document))))
    revision, update = job.read_head(start, requested_in=comment)
    state = move_and_clear_wait(start, update)
    # A named document has left the code's diff, which thus needs its verdict again.
    also = plan.modes_to_debate(state, job.settings) if document else []
    modes = [mode for mode in state.modes if verb in ("", mode) or mode in also]
    if modes and not plan.has_answered(state, comment, modes, job.settings):
        hold_debates(job, revision, update, modes, focus)
    elif modes or not verb:
        deliver(job, job.comment.update(lambda now: move_and_clear_wait(now, update)))
    elif verb == "prd":
        raise RefusalError(
            "This pull request changes no requirement document. Name one: /multimind prd PATH."
        )
    else:
        raise RefusalError("This pull request changes no code to review. Comment /multimind.")


def _document_and_focus(job: Job, words: str) -> tuple[str, str]:
    """Splits the words after `prd`, of which the first may be the path of a file or a folder."""
    first, *rest = words.split(maxsplit=1) or [""]
    path = first.strip("`'\"").removeprefix("./")
    folder = path.rstrip("/")
    if (
        "/" in path
        and folder
        and path not in job.code.head.paths()
        and named_by(folder, job.code.head, job.settings)
    ):
        return folder, "".join(rest)
    is_text, exists = extension(path) in TEXT_DOCUMENTS, path in job.code.head.paths()
    if not is_text and not exists:
        return "", words
    if not (is_text and exists):
        raise RefusalError(
            "{path} is not a Markdown, reStructuredText or text file of this commit.", path=f"`{path}`"
        )
    return path, "".join(rest)
