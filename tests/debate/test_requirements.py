"""What a debate on requirements does in its own way: contradictions, duplicates and long paragraphs."""

import pytest

from bot.render.comment import comment
from bot.render.report import report
from tests.cast import Cast, Claim, ScriptedPanel, prompt_of
from tests.shop import debated

PATH = "docs/prd.md"
NEVER, A_YEAR = "A gift card never expires.", "After a year, the card is refused."
FILLER = "".join(f"Paragraph {n} says what a customer can do with a card.\n\n" for n in range(300))
FILES = {PATH: f"# Cards\n\n{NEVER}\n\n{FILLER}{A_YEAR}\n"}


def expiry(quote=NEVER, vote="minor", by=("claude",), **extra):
    return Claim("Expiry is stated twice", PATH, quote, by=by, vote=vote, extra=extra)


@pytest.mark.parametrize(("opposite", "priority"), [(A_YEAR, "P1"), ("Words that are not there.", "P2")])
def test_a_contradiction_that_code_finds_is_at_least_major(opposite, priority):
    run, _ = debated(Cast(expiry(contradicts=[{"path": PATH, "line": 1, "quote": opposite}])), FILES)
    assert [point.priority for point in run.debates[0].points] == [priority]


def test_voters_and_readers_get_both_passages():
    panel = ScriptedPanel(Cast(expiry(contradicts=[{"path": PATH, "line": 1, "quote": A_YEAR}])))
    run, view = debated(None, FILES, panel)
    for text in (comment(view, 60_000), report(run, view).partition("## The full record")[0]):
        assert text.index(f"> {NEVER}") < text.index("It contradicts:") < text.index(f"> {A_YEAR}")
    assert A_YEAR in panel.asked("ballot")[0].task


def test_one_flaw_at_two_lines_is_one_point_whose_wording_changes_both():
    further = [
        {"path": PATH, "line": 1, "quote": quote, "replacement": "It is taken."}
        for quote in (A_YEAR, "Not there at all.")
    ]
    first = expiry(vote="major", replacement="A card has no end date.", more_wording=further)
    panel = ScriptedPanel(Cast(first, expiry(A_YEAR, "major", by=("gpt",), replacement="x", more_wording=[])))
    run, _ = debated(None, FILES, panel)
    (point,) = run.debates[0].points
    assert {point.place.text, *(place.text for place in point.support)} == {NEVER, A_YEAR}
    assert [friction.id for friction in run.debates[0].frictions] == [point.id]
    said = comment(debated(Cast(first), FILES)[1], 60_000)
    assert ("> A card has no end date." in said, said.count("> It is taken.")) == (True, 1)


def test_a_long_requirement_reaches_the_voters_whole_and_the_rapporteur_gets_the_end():
    paragraph = " ".join(f"Clause {n} binds the customer." for n in range(150))
    files = {PATH: f"{FILES[PATH]}\n{paragraph}\n\n{paragraph.replace('customer', 'shop')}\n"}
    support = [{"path": PATH, "line": 1, "quote": "Clause 0 binds the shop."}]
    panel = ScriptedPanel(Cast(expiry("Clause 0 binds the customer.", "critical", support=support)))
    debated(None, files, panel)
    for call in (panel.asked("ballot")[0], panel.asked("argument")[0]):
        assert paragraph in call.task and "Clause 149 binds the shop." in call.task
        assert "…" not in call.material
    assert "Clause 149 binds the shop." in prompt_of(panel.asked("synthesis")[0])
