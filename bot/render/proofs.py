"""What a point's test showed, as the comment, the report, the brief and the terminal say it."""

import re

from bot.i18n import Words, phrase
from bot.record.proof import Proof, Reason, Result
from bot.render import markdown as md
from bot.render.plain import one_line
from bot.render.view import View, language_of
from bot.text import clip

_RESULTS: dict[Result, str] = {
    "regression": phrase("Proved: its test passes before this change, and fails with it."),
    "proved_by_fix": phrase("Proved: its test fails with this change, and passes with the fix."),
    "not_reproduced": phrase("Not reproduced: its test passes with this change."),
    "inconclusive": phrase("Its test was inconclusive, so the votes stand."),
}
_REASONS: dict[Reason, str] = {
    "cannot": phrase("the seat found no test that can show it"),
    "limit": phrase("graver points took the places for a test"),
    "no_command": phrase("no entry of the setting proof fits its file"),
    "no_seat": phrase("no seat wrote a test that can be used, in the time and the budget that were left"),
    "comment_run": phrase("tests run on a push, and not for a comment"),
    "fork": phrase("no test runs on the code of a fork"),
    "bot": phrase("no test runs on a bot's pull request"),
    "no_job": phrase("the workflow has no job for it, which multimind init --proof adds"),
    "timeout": phrase("its test ran past timeout_seconds"),
    "flood": phrase("its test printed without end"),
    "forks": phrase("its test started processes without end"),
    "skipped": phrase("the test runner skipped its test"),
    "prepare": phrase("the command prepare failed"),
    "command": phrase("a program of the setting proof was not found"),
    "path": phrase("its test named a path that exists already, or lies outside the project"),
    "checkout": phrase("the code could not be laid out, for which the checkout needs its whole history"),
    "deadline": phrase("the run was out of time, or was stopped"),
    "self_hosted": phrase("the runner is self-hosted, and the workflow does not declare it single-use"),
    "other_commit": phrase("the results were for another commit"),
    "no_results": phrase("the prove job failed, was cancelled or gave nothing"),
}
_UNHEARD = phrase("The seats could not hear it, for lack of budget, time or seats, so the votes stand.")
# How pytest, Go, Python, Node and Rust say what failed, with the surest first.
_TELLING = (
    r"^E ",
    r"_test\.go:\d+: ",
    r"^\s*[\w.]*(Error|Exception)\b.*:",
    r"(?i)^\s*error: '|assertion|panic|expected",
)


def result_words(proof: Proof, say: Words) -> str:
    """Says in plain text what is known, and why the latest run added nothing, if it did not."""
    known = say(_RESULTS[proof.result]) if proof.result in _RESULTS else ""
    if proof.passes_now is not None:
        known = say("Its test now passes.") if proof.passes_now else say("Proved, and its test still fails.")
    if proof.why is None:
        return known
    if proof.why == "running":
        return say("Its test is running.")
    why = " · ".join(filter(None, [say(_REASONS[proof.why]), proof.cannot.rstrip(".")]))
    if known:
        return f"{say('It was proved on an earlier commit.')} {say('Not tested again: {why}.', why=why)}"
    return say("Not tested: {why}.", why=why)


def proof_of(view: View, id_: str) -> Proof | None:
    """Finds the point's proof. A test that showed nothing says nothing of a later diff."""
    proof = view.state.proofs.get(id_)
    is_outdated = proof and not proof.is_proved and proof.ran_on not in ("", view.state.digest)
    return None if is_outdated else proof


def output_line(proof: Proof) -> str:
    """Picks the line of a failing test's output that most likely says what went wrong."""
    has_failed = proof.is_proved or proof.result == "inconclusive"
    is_telling = (
        has_failed if proof.why is None else not proof.is_proved and proof.why in ("prepare", "command")
    )
    if proof.passes_now or not is_telling:
        return ""
    lines = [line for line in proof.output.split("\n") if line.strip()]
    telling = (line for pattern in _TELLING for line in lines if re.search(pattern, line))
    line = next(telling, lines[-1] if lines else "")
    return clip(one_line(line.removeprefix("E ")), 200)


def as_markdown(view: View, id_: str) -> list[str]:
    """Returns the result with one line of output, and the test in a fold."""
    if (proof := proof_of(view, id_)) is None:
        return []
    say, words, line = view.say, md.text(result_words(proof, view.say)), output_line(proof)
    words = f"🧪 **{words}**" if proof.is_proved else f"*{words}*"
    words += (
        f" {say('The seats have heard it, and voted again.')}" if proof.heard_on == view.state.digest else ""
    )
    words += f" {say(_UNHEARD)}" * (id_ in view.unheard)
    title = say("The test, ready to commit") if proof.is_proved else say("The test")
    return [f"{words} {md.code(line)}".strip(), md.fold(title, as_files(proof, say))]


def as_files(proof: Proof, say: Words) -> str:
    blocks = [
        f"{md.code(one.path)}\n{md.block(one.content.rstrip(), language_of(one.path))}" for one in proof.files
    ]
    if proof.fix_tested and proof.patch:
        blocks.append(
            f"**{say('A tested fix, with which it passes:')}**\n{md.block(proof.patch.rstrip(), 'diff')}"
        )
    return md.paragraphs(*blocks)


def as_text(view: View, id_: str, with_files: bool = False) -> list[str]:
    if (proof := proof_of(view, id_)) is None:
        return []
    say = view.say
    rows = [f"{result_words(proof, say)} {output_line(proof)}".strip()]
    rows += [say(_UNHEARD)] * (id_ in view.unheard)
    if with_files and proof.is_proved:
        for file in proof.files:
            rows += [say("Add this as {path}:", path=file.path), *_indented(file.content)]
        if proof.fix_tested and proof.patch:
            rows += [say("A tested fix, with which it passes:"), *_indented(proof.patch)]
    return rows


def _indented(text: str) -> list[str]:
    return [f"   {row}" for row in text.rstrip().split("\n")]
