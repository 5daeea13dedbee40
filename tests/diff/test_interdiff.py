"""What a push changed, from two diffs against one base."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.diff.compare import diff_blobs
from bot.diff.interdiff import PUSHED, edits_of, narrowed
from bot.record.subject import Change

BASE = [f"base {n}" for n in range(120)]
edits = st.lists(
    st.tuples(st.integers(0, 119), st.integers(0, 2), st.integers(0, 30)), min_size=1, max_size=5
)


def edited(lines, changes, word):
    lines = list(lines)
    for n, (at, removed, added) in enumerate(changes):
        lines[at : at + removed] = [f"{word} {n} {step}" for step in range(added)]
    return lines


def diff(lines):
    return diff_blobs(
        Change("a.py", "modified"), "\n".join([*BASE, ""]).encode(), "\n".join([*lines, ""]).encode()
    )


@settings(max_examples=150)
@given(edits, edits)
def test_no_line_that_a_push_adds_or_deletes_is_hidden(first, second):
    before = edited(BASE, first, "first")
    after = edited(before, second, "second")
    shown = narrowed(diff(after), edits_of(diff(before)))
    if shown != diff(after):
        pushed, *in_place = shown.hunks
        assert pushed.scope == PUSHED
        assert {line.text for line in pushed.lines} == set(before) ^ set(after)
        assert set(after) - set(before) <= {line.text for hunk in in_place for line in hunk.lines}


def test_a_line_that_moves_past_a_line_of_the_base_is_a_change():
    filler = [f"new {n}" for n in range(90)]
    before = [*BASE[:5], "check()", *BASE[5:], *filler]
    after = [*BASE[:6], "check()", *BASE[6:], *filler, "last()"]
    hunks = narrowed(diff(after), edits_of(diff(before))).hunks
    assert "check()" in [line.text for hunk in hunks for line in hunk.lines if line.kind == "+"]
