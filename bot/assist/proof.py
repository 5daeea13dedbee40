"""Has one of a point's finders write a test for it, and checks the test before anything runs it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.assist.edits import Edit, diff_of, edited, shows_secret
from bot.assist.files import File
from bot.assist.rapporteur import FaultyDraftError
from bot.code.nearness import is_test
from bot.debate import evidence, prompts
from bot.debate.context import DebateContext
from bot.gate.proofs import MAX_WRITTEN
from bot.paths import extension, words_of
from bot.proof.plan import command_for
from bot.record.panel import Call
from bot.record.point import Point
from bot.record.proof import Proof, ProofFile
from bot.render.plain import visible
from bot.replies import LookingReply, LookupRequest, OptionalText, Shape
from bot.secrets.detect import mask
from bot.subject.revision import Revision
from bot.subject.split import split
from bot.text import clip

TRIES = 2
MAX_FILES = 3
MAX_CHARS = 12_000  # of all the files, and of the patch
DIFF_TOKENS = 6000
EXAMPLE_TOKENS = 1500
LISTED_TESTS = 15


class NewFile(Shape):
    path: str
    content: str


class WrittenProof(LookingReply):
    name = "proof"
    typical_tokens = 3000
    blank: ClassVar = {"files": []}

    files: list[NewFile]
    target: OptionalText = ""
    edits: list[Edit] = []  # noqa: RUF012
    cannot: OptionalText = ""


def write_tests(context: DebateContext, revision: Revision, points: Sequence[Point]) -> dict[str, Proof]:
    """Gives each of the points a proof, which has a test or says why it has none."""
    testable = [point for point in points if command_for(point.path, context.settings)]
    proofs = {point.id: Proof(why="limit" if point in testable else "no_command") for point in points}
    chosen = {point.id: point for point in testable[:MAX_WRITTEN]}
    proofs |= dict.fromkeys(chosen, Proof(why="no_seat"))
    faults = dict.fromkeys(chosen, "")  # of the points that still lack a test, each with why its last failed
    for _ in range(TRIES):
        calls = [
            _call(context, revision, chosen[id_], fault) for id_, fault in faults.items() if context.ids()
        ]
        for call, reply in context.investigate(1, calls):
            (id_,) = call.ids
            try:
                proofs[id_] = _checked(reply, revision)  # the test stands even if its fix is faulty
                if proofs[id_].files:
                    proofs[id_] = proofs[id_].but(patch=_patch(reply.edits, revision))
                del faults[id_]
            except FaultyDraftError as fault:
                faults[id_] = str(fault)
                if isinstance(fault, _BadPathError) and not proofs[id_].files:
                    proofs[id_] = Proof(why="path")
    return proofs


def _call(context: DebateContext, revision: Revision, point: Point, fault: str) -> Call[WrittenProof]:
    point, seats, command = (
        evidence.refreshed(context, point),
        context.ids(),
        command_for(point.path, context.settings),
    )
    writer = next((seat for seat in (*point.finders, *point.confirmers) if seat in seats), seats[0])
    parts = split(context.subject, min(DIFF_TOKENS, context.window // 8), {point.path})
    card = prompts.joined(
        prompts.card(point, context.window), prompts.fence("Proposed fix", f"{point.fix}\n{point.test}")
    )
    material = prompts.joined(
        prompts.toolchain(context.subject),
        prompts.fence(
            "The change to this file, with + for added lines and - for removed ones",
            parts[0].text if parts else "",
        ),
        prompts.passages("The cited passages", context.passages([point], point.support, card)),
        *_nearby_tests(context, revision, point),
        card,
    )
    commands = prompts.joined(
        prompts.fence("The command", command.run if command else ""),
        prompts.fence("It is prepared with", command.prepare if command else ""),
    )
    task = prompts.prompt("proof", id=point.id, command=commands)
    again = prompts.prompt("draft-again", reason=prompts.fence("The reason", mask(fault))) if fault else ""
    system = prompts.prompt("proof-system", today=context.today, language=context.settings.language)
    call = Call(writer, WrittenProof, system, material, prompts.joined(task, again), (point.id,))
    return replace(call, reused=2 if context.lookup_turns(1) else 0)


def _nearby_tests(context: DebateContext, revision: Revision, point: Point) -> list[str]:
    """Names the tests whose paths share most words with the point's, and shows the start of the first."""
    words = set(words_of(point.path))
    tests = [path for path in (revision.head_tree.paths() if revision.head_tree else ()) if is_test(path)]
    tests.sort(
        key=lambda path: (
            extension(path) != extension(point.path),
            -len(words & set(words_of(path))),
            len(path),
        )
    )
    nearby = list(filter(revision.may_show, tests[:LISTED_TESTS]))
    example = [
        context.lookup.answer(LookupRequest(kind="read", target=one), EXAMPLE_TOKENS) for one in nearby[:1]
    ]
    return [
        prompts.fence("Some of the project's tests", "\n".join(nearby)),
        prompts.passages("An example", example),
    ]


class _BadPathError(FaultyDraftError):
    """A test's file would replace one of the project's, or lie outside it."""


def _checked(reply: WrittenProof, revision: Revision) -> Proof:
    if not reply.files and reply.cannot.strip():
        return Proof(why="cannot", cannot=clip(mask(reply.cannot.strip()), 400))
    texts = [file.content for file in reply.files]
    if not 0 < len(texts) <= MAX_FILES or not any(map(str.strip, texts)) or sum(map(len, texts)) > MAX_CHARS:
        raise FaultyDraftError("Give one to three files, of {n} characters in all at most.", n=MAX_CHARS)
    if any(visible(text) != text or mask(text) != text for text in texts):
        raise FaultyDraftError(
            "A test may hold no invisible character, and nothing that looks like a secret."
        )
    files = tuple(
        ProofFile(path=_new_path(file.path, revision), content=file.content) for file in reply.files
    )
    target = reply.target.strip() or files[0].path
    if target.startswith("-") or not target.isprintable() or len(target) > 300:
        raise FaultyDraftError("The target is one short argument, which does not start with a dash.")
    return Proof(why="running", files=files, target=target)


def _new_path(written: str, revision: Revision) -> str:
    path = written.strip().removeprefix("./")
    steps = path.lower().split("/")
    is_inside = path.isprintable() and "\\" not in path and {"", ".", "..", ".git"}.isdisjoint(steps)
    exists = any(path in tree.paths() for tree in (revision.head_tree, revision.base_tree) if tree)
    if exists or not is_inside or path.startswith("-") or len(path) > 200:
        raise _BadPathError("{path} exists already, or is no path inside the project.", path=clip(path, 200))
    return path


def _patch(edits: Sequence[Edit], revision: Revision) -> str:
    """Makes the edits into a diff. If that could not be shown as it is, the test stands without it."""
    paths = [edit.path.strip().removeprefix("./") for edit in edits]
    if any(map(is_test, paths)):
        raise FaultyDraftError("The edits are the fix, and may touch no test.")
    if not edits or revision.head_tree is None:
        return ""
    read = revision.head_tree.read(list(filter(revision.may_show, paths)))
    files = {path: file for path, content in read.items() if (file := File(path, content)).patchable}
    new = edited(edits, files)
    diff = diff_of(new, files)
    text = diff.decode(errors="replace")
    return "" if shows_secret(new, files) or text.encode() != diff or len(text) > MAX_CHARS else text
