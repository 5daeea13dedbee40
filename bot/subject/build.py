"""Turns sorted changes into the subjects of a debate: masked, and with their context."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.code.trees import read_present
from bot.diff import outline
from bot.diff.compare import hunks_of
from bot.diff.hunks import file_lines, size_of, whole_file
from bot.diff.listing import label, number_width, numbered, one_line
from bot.diff.notebook import is_notebook, whole_cells
from bot.diff.pointers import is_lfs_pointer
from bot.paths import OFFICE_DOCUMENTS, extension, is_code
from bot.record.base import Mode
from bot.record.subject import Change, Hunk, NotRead, Passage, Subject, Tree
from bot.secrets.blobs import without_media
from bot.secrets.detect import ANY_MASK, mask
from bot.secrets.masking import masked, needs_whole_file
from bot.settings import Settings
from bot.subject import context, intent, shards
from bot.subject.classify import ClassifiedChanges
from bot.subject.excerpts import excerpts
from bot.subject.prd import whole_document
from bot.subject.team_documents import knowledge
from bot.subject.toolchain import manifest_paths, toolchain
from bot.text import clip, tokens

MAX_LINES = 300_000
MAX_CHARS = 20_000_000
MAX_SCOPED_FILES = 40
REQUIREMENT_TOKENS = 8000
MAX_DESCRIPTION_CHARS = 8000


def build_subjects(
    classified: ClassifiedChanges,
    settings: Settings,
    base: Tree | None,
    head: Tree | None,
    *,
    title: str = "",
    description: str = "",
    branch: str = "",
    issues: intent.Issues | None = None,
) -> list[Subject]:
    """Builds the code's subject, then the PRDs'. One has no `files` when none of them could be read."""
    bare = [_readable(mode, classified, settings) for mode in classified.changes]
    paths = {subject.mode: [change.path for change in subject.files] for subject in bare}
    manifests = manifest_paths(paths.get("review", []), settings, head or base)
    manifests = [path for path in manifests if path not in classified.withheld]
    authors_words = f"{title}\n{description}"[:MAX_DESCRIPTION_CHARS]
    documents = classified.changes.get("prd", ())
    debated = {path for change in documents for path in change.paths}
    specs = intent.spec_paths(authors_words, branch, paths.get("review", []), debated, settings, base)
    at_base = read_present(base, specs if head else [*specs, *manifests])
    at_head = read_present(head, [*manifests, *(path for each in bare for path in _wanted_whole(each))])
    subjects = {}
    for subject in bare:
        subject = _with_documents(subject, at_head, settings) if subject.mode == "prd" else subject
        subjects[subject.mode] = replace(
            _masked(subject, at_head, settings),
            title=mask(title),
            description=clip(mask(description), MAX_DESCRIPTION_CHARS),
            knowledge=knowledge(paths[subject.mode], settings, base),
            instructions=context.instructions(paths[subject.mode], settings),
            others=_others(subject, classified),
        )
    if "prd" in subjects:
        around = shards.neighbours(paths["prd"], head, classified.withheld, settings)
        fitted = excerpts(
            around, context.topics(paths["prd"]), REQUIREMENT_TOKENS, [one.heading for one in around[:1]]
        )
        subjects["prd"] = replace(subjects["prd"], requirements=fitted)
    if "review" in subjects:
        files = at_head if head else at_base
        found = intent.specs(specs, at_base)
        closed = issues() if issues and paths["review"] else ()
        beside = subjects["prd"].files if "prd" in subjects else ()
        subjects["review"] = replace(
            subjects["review"],
            toolchain=toolchain(paths["review"], {path: files[path] for path in manifests if path in files}),
            requirements=_requirements(beside, [*found.values(), *closed], paths["review"]),
            specs=(*(document.path for document in beside), *found),
            issues=tuple(issue.heading for issue in closed),
        )
    return list(subjects.values())


def unread_causes(mode: Mode, classified: ClassifiedChanges, settings: Settings) -> dict[str, str]:
    """Says, by path, why a file that a debate should read reaches no seat."""
    changes = classified.changes[mode]
    causes = {one.path: classified.withheld.get(one.path) or _cause(one, mode, settings) for one in changes}
    # Most of a notebook is outputs, which no seat reads.
    counted = (change for change in changes if not causes[change.path] and not is_notebook(change.path))
    if _fits([hunk for change in counted for hunk in change.hunks]):
        return {path: cause for path, cause in causes.items() if cause}
    too_large = settings.say(
        "the change is over {lines} lines or {size} MB; split it, or list generated files under ignore",
        lines=settings.say.number(MAX_LINES),
        size=MAX_CHARS // 1_000_000,
    )
    return {path: cause or too_large for path, cause in causes.items()}


def _fits(hunks: Sequence[Hunk]) -> bool:
    if sum(len(hunk.lines) for hunk in hunks) > MAX_LINES:
        return False
    shortened = (len(without_media(line.text)) + 1 for hunk in hunks for line in hunk.lines)
    return size_of(hunks) <= MAX_CHARS or sum(shortened) <= MAX_CHARS


def _readable(mode: Mode, classified: ClassifiedChanges, settings: Settings) -> Subject:
    """Text that is too large to debate is still searched for secrets."""
    changes, causes = classified.changes[mode], unread_causes(mode, classified, settings)
    unread_text = [change for change in changes if change.path in causes and not change.unread]
    files = tuple(change for change in changes if change.path not in causes)
    return Subject(
        mode,
        files,
        not_read=tuple(NotRead(path=path, reason=cause, excused=False) for path, cause in causes.items()),
        secrets=tuple(secret for change in unread_text for secret in masked(change, settings)[1]),
        searched=frozenset(change.path for change in (*files, *unread_text)),
        digests=classified.digests[mode],
    )


def _cause(change: Change, mode: Mode, settings: Settings) -> str | None:
    say = settings.say
    if mode == "prd" and extension(change.path) in OFFICE_DOCUMENTS:
        return say("a PRD in PDF or Word cannot be read; commit it as Markdown or plain text")
    if change.unread == "binary" and change.status != "removed":
        return say(
            "binary content under a name that is not a known binary type; if meant, list it under ignore"
        )
    if change.unread == "unavailable":
        return say("its text is too large, or could not be had")
    if change.unread == "unstaged":
        return say("a git filter may encrypt it, so only its staged form is read; run git add on it")
    if is_lfs_pointer(change):
        return say("its text is in Git LFS; commit the text itself, or list it under ignore")
    return None


def _wanted_whole(subject: Subject) -> list[str]:
    """Lists what to read from the head: PRDs, notebooks, what masking needs, and code with nested hunks."""
    changed = [change for change in subject.files if change.status not in ("added", "removed")]
    if subject.mode == "prd":
        return [change.path for change in changed]
    nested = [each for each in changed if is_code(each.path) and any(map(_starts_inside, each.hunks))]
    nested.sort(key=lambda change: -len(change.hunks))
    needed = [change for change in changed if is_notebook(change.path) or needs_whole_file(change)]
    return [change.path for change in (*needed, *nested[:MAX_SCOPED_FILES])]


def _starts_inside(hunk: Hunk) -> bool:
    for line in hunk.lines:
        if line.text[:1].isalpha():
            return False
        if line.kind != " " and line.text.strip():
            break
    return True


def _with_documents(subject: Subject, at_head: Mapping[str, bytes], settings: Settings) -> Subject:
    files, not_read = [], list(subject.not_read)
    for change in subject.files:
        whole = whole_document(change, at_head.get(change.path), settings)
        if whole:
            files.append(whole)
        elif change.hunks:
            files.append(change)
            reason = settings.say("only its changed passages were read; the whole document could not be had")
            not_read.append(NotRead(path=change.path, reason=reason))
        else:
            reason = settings.say("no text file of that name could be read")
            not_read.append(NotRead(path=change.path, reason=reason, excused=False))
    return replace(subject, files=tuple(files), not_read=tuple(not_read))


def _masked(subject: Subject, at_head: Mapping[str, bytes], settings: Settings) -> Subject:
    files, secrets = [], list(subject.secrets)
    for change in subject.files:
        data = at_head.get(change.path)
        # A notebook's outputs are searched too.
        safe, added = masked(change, settings, data if needs_whole_file(change) else None)
        if is_notebook(change.path) and (cells := whole_cells(change, data)):
            safe, in_cells = masked(cells, settings)
            safe = replace(safe, hunks=tuple(hunks_of(safe.hunks[0].lines)))
            added += [one for one in in_cells if all(one.place.line != other.place.line for other in added)]
        scoped = subject.mode == "review" and change.path in at_head and is_code(change.path)
        files.append(_with_scopes(safe, at_head[change.path]) if scoped else safe)
        secrets += added
    return replace(subject, files=tuple(files), secrets=tuple(secrets))


def _with_scopes(change: Change, data: bytes) -> Change:
    whole = whole_file(change.hunks, file_lines(data), ANY_MASK)
    if whole is None:
        return change
    index_of = {line[:2]: index for index, line in enumerate(whole) if line.kind != " "}
    firsts = [
        next((index_of[line[:2]] for line in hunk.lines if line.kind != " " and line.text.strip()), -1)
        for hunk in change.hunks
    ]
    scopes = outline.scopes([line.text for line in whole], set(firsts))
    hunks = zip(change.hunks, firsts, strict=True)
    return replace(change, hunks=tuple(Hunk(hunk.lines, mask(scopes.get(at, ""))) for hunk, at in hunks))


def _others(subject: Subject, classified: ClassifiedChanges) -> tuple[str, ...]:
    shown = {change.path for change in subject.files} | set(classified.withheld)
    every = [*(change for group in classified.changes.values() for change in group), *classified.aside]
    return tuple(label(change, "not shown") for change in every if change.path not in shown)


def _requirements(
    documents: Sequence[Change], linked: Sequence[Passage], code: Sequence[str]
) -> tuple[Passage, ...]:
    """Gives the PRDs changed beside the code, then linked specs and issues with at least half the budget."""
    changed = _changed_documents(documents, REQUIREMENT_TOKENS - min(_size(linked), REQUIREMENT_TOKENS // 2))
    return changed + excerpts(linked, context.topics(code), REQUIREMENT_TOKENS - _size(changed))


def _size(passages: Sequence[Passage]) -> int:
    return sum(tokens(each.heading) + tokens(each.text) for each in passages)


def _changed_documents(documents: Sequence[Change], max_tokens: int) -> tuple[Passage, ...]:
    def passages(changed_only: bool) -> list[Passage]:
        return [Passage(one_line(each.path), _document_text(each, changed_only)) for each in documents]

    whole = passages(changed_only=False)
    fitted = context.within(whole, max_tokens)
    return fitted if list(fitted) == whole else context.within(passages(changed_only=True), max_tokens)


def _document_text(document: Change, changed_only: bool) -> str:
    lines = document.lines
    starts = sorted({0, *outline.sections([line.text for line in lines])})
    sections = [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]
    changed = [section for section in sections if any(line.kind != " " for line in section)]
    shown = changed if changed_only and changed else sections
    width = number_width(lines)
    return "\n".join(numbered(line, width) for section in shown for line in section if line.kind != "-")
