"""What a tech lead and a product manager find, and where, in the report and the comment."""

import re

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from hypothesis import given, settings

from bot.render import markdown as md
from bot.render.comment import comment
from bot.render.report import report
from tests.cast import Cast, Claim, ScriptedPanel, prompt_of
from tests.render.test_markdown import LIVE, Page, hostile
from tests.shop import BAD, PRD, debated, injection

LOOP = "for order in orders:\n    send(order)"
WORDING = "A card expires after five years."


def texts(cast, files=None, **options):
    run, view = debated(cast, files, **options)
    return report(run, view), comment(view, 60_000)


def html(markdown):
    return cmarkgfm.github_flavored_markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE)


def in_sight(markdown):
    """The page's text with every fold closed."""
    depth, shown = 0, ""
    for piece in re.split("(</?details>)", html(markdown)):
        depth += {"<details>": 1, "</details>": -1}.get(piece, 0)
        shown += "" if depth else piece
    assert depth == 0
    return re.sub("<.*?>", "", shown)


def expiry(**options):
    extra = {"replacement": WORDING, "test": "Run a test."}
    return Claim("Cards never expire", "docs/prd.md", "never expires", extra=extra, **options)


def test_the_report_shows_what_to_do_and_folds_the_record():
    written, _ = texts(Cast(injection(votes={"kimi": "reject"})))
    shown = in_sight(written)
    order = [
        "1 point to fix",
        "Actions",
        "SELECT",
        "Scripted detail",
        "Scripted fix",
        "Open decisions",
    ]
    places = [shown.index(words) for words in order]
    assert places == sorted(places)
    folds = re.findall("<summary>(.*?)</summary>", written.partition("## The full record")[2])
    assert [title[:7] for title in folds if title.startswith("Round")] == [f"Round {n}" for n in range(1, 6)]
    assert (folds[0], folds[-1]) == ("Date, seats and cost", "Checklist: 9 of 9")
    assert "Strengths" in written and "Strengths" not in shown


def test_quoted_code_keeps_its_lines_everywhere():
    support = [{"path": "shop/mail.py", "line": 1, "quote": "def send(order):\n    post(order)"}]
    files = {"shop/batch.py": LOOP + "\n", "shop/mail.py": support[0]["quote"] + "\n"}
    for text in texts(Cast(Claim("Sends twice", "shop/batch.py", LOOP, extra={"support": support})), files):
        page = html(text)
        assert f">{LOOP}\n</code></pre>" in page and f">{support[0]['quote']}\n</code></pre>" in page
        assert not re.search(r"orders: +send|\(order\): +post", page)


@settings(max_examples=300)
@given(hostile, hostile)
def test_blocks_stay_inside_their_list_item(one, other):
    item = md.lines(md.with_code("a", one), f"b\n{md.quotation(other)}", md.with_code("c", other), "d")
    page = Page(md.bullets([f"e\n{md.bullets([item])}", "end"]))
    assert set(page.tags) <= {"ul", "li", "p", "br", "pre", "code", "blockquote"}
    assert (page.tags.count("li"), page.tags.count("blockquote"), page.text.split()[-1]) == (3, 1, "end")
    assert not LIVE.search(page.prose) and not page.comments


def test_a_split_on_gravity_is_not_called_unanimous():
    written, said = texts(Cast(injection(votes={"kimi": "major"})))
    assert "Open decisions" in written and "unanimous" not in written
    assert "Critical for 5 of 6 seats" in said
    assert "unanimous" in texts(Cast(injection()))[0]


def test_every_open_point_is_listed_and_the_rapporteur_knows_the_actions():
    claims = [
        Claim(f"Flaw {n}", "shop/many.py", f"x{n} = 1", by=("claude" if n < 4 else "gpt",), vote=vote)
        for n, vote in enumerate(["major"] * 6 + ["minor", "reject"])
    ]
    cast = Cast(*claims)
    cast.words = {**cast.words, "summary": " ".join(f"F{n}" for n in range(1, 9))}
    panel = ScriptedPanel(cast)
    run, view = debated(cast, {"shop/many.py": "".join(f"x{n} = 1\n" for n in range(8))}, panel)
    actions = [point.id for point in run.debates[0].actions]
    assert len(actions) == 5 and f"Actions: {', '.join(actions)}\n" in prompt_of(panel.calls[-1])
    said, shown = comment(view, 60_000), in_sight(report(run, view))
    assert all(f"Flaw {n}" in said for n in range(8)) and all(f"Flaw {n}" in shown for n in range(7))
    assert all(f"Scripted detail of: Flaw {n}" in said for n in range(6))


def test_a_p1_shows_its_reason_without_a_click():
    assert "Scripted detail of" in in_sight(texts(Cast(injection(vote="major")))[1])


def test_a_prd_is_written_for_its_product_manager(world):
    pull = world.open({"docs/prd.md": PRD}, expiry(by=("claude", "gpt")))
    for text in (world.comment(pull), world.report(pull)):
        for words in ("1 point to settle before building", "Proposal:", "update the document"):
            assert words in in_sight(text)
        assert not re.search(r"(?i)reproduce|\btest\b|agent|merg|push|\bfix:", Page(text).text)
    assert world.gate(pull) == "failure"


def test_proposed_wording_is_in_sight():
    line = next(line for line in PRD.split("\n") if "never expires" in line)
    claim = Claim("Cards never expire", "docs/prd.md", line, extra={"replacement": WORDING})
    for text in texts(Cast(claim), {"docs/prd.md": PRD}):
        assert re.search(rf"Proposed wording:\s+{WORDING}", in_sight(text))


@pytest.mark.parametrize(
    ("claims", "files", "verdict"),
    [
        ([], {}, "✅ Ready to build\n"),
        ([expiry(vote="minor")], {}, "✅ Ready to build, with 1 point to settle"),
        ([expiry(vote="major")], {}, "🟡 Before building: 1 open P1"),
        ([injection()], BAD, "Requirements · Ready to build"),
        ([expiry()], BAD, "Requirements · 1 point to settle before building"),
    ],
)
def test_requirements_get_a_verdict_of_their_own(claims, files, verdict):
    for text in texts(Cast(*claims), files | {"docs/prd.md": PRD}):
        assert verdict in in_sight(text)


def test_a_prd_with_no_valid_debate_is_not_ready(world):
    world.outage()
    pull = world.open({"docs/prd.md": PRD})
    world.say(pull, "/multimind override The provider is down.")
    assert "Ready to build" not in world.comment(pull) + world.report(pull)
