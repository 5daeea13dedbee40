"""Supporting passages and cited rules: what code finds travels with a finding, and nothing else counts."""

import json

import pytest

from bot.render.brief import brief
from bot.render.comment import comment
from bot.render.report import report
from bot.render.result import result
from bot.settings import Settings
from tests.cast import SEATS, Cast, Claim, ScriptedPanel, prompt_of
from tests.shop import CALL, CALLER, NOTE, PRD, WITH_CALLER, debated, injection

KEEPING = {"path": "notes/keeping.txt", "line": 1, "quote": NOTE}
INVENTED = {"path": "shop/web.py", "line": 9, "quote": "return find(db, escape(customer))"}


def argued(*claims, files=None, base=WITH_CALLER):
    panel = ScriptedPanel(Cast(*claims))
    run, view = debated(None, files, panel, base=base)
    return panel, run, view


def test_every_voter_sees_the_real_lines_with_their_surroundings():
    loosely = CALLER | {"line": 90, "quote": "6   " + CALL.replace(", ", ",")}
    panel, run, _ = argued(injection(extra={"support": [loosely, KEEPING, INVENTED]}))
    for call in panel.asked("ballot") + panel.asked("argument"):
        assert f"shop/web.py:6\n    {CALL}" in call.task and NOTE in call.task
        assert "straight from the address bar" in call.material
        assert "did NOT find" in call.task and "escape(" not in prompt_of(call)
    (point,) = run.debates[0].points
    assert ([place.line for place in point.support], point.unfound) == ([6, 1], ("shop/web.py:9",))


def test_a_full_ballot_shows_all_the_support_of_every_finding():
    rows = {f"lib/m{n}.py": "".join(f"limit_{n}_{i} = {i}\n" for i in range(400)) for n in range(30)}
    cited = [
        [{"path": f"lib/m{n}.py", "line": 1, "quote": f"limit_{n}_{i} = {i}"} for i in (5, 99, 200, 390)]
        for n in range(30)
    ]
    claims = [
        Claim(
            f"Fault {n}",
            "job.py",
            f"step_{n}()",
            by=(SEATS[n % 6],),
            vote="major",
            extra={"support": cited[n]},
        )
        for n in range(30)
    ]
    files = {"job.py": "".join(f"step_{n}()\n" for n in range(30))}
    panel, _, _ = argued(*claims, files=files, base=rows)
    for seat in SEATS:
        shown = "".join(call.task for call in panel.asked("ballot", seat))
        assert all(one["quote"] in shown for own in cited for one in own)


def test_people_see_the_chain():
    _, run, view = argued(injection(extra={"support": [CALLER, INVENTED]}))
    link = "[`shop/web.py:6`](https://github.example/acme/shop/blob/" + "a" * 40 + "/shop/web.py#L6)"
    assert f"{link} `{CALL}`" in comment(view, 60_000).partition("It rests on:")[2]
    assert "**Cited, and not found:** `shop/web.py:9`" in report(run, view)
    assert "Rests on: shop/web.py:6" in brief(view, "review")
    (point,) = json.loads(result(run, view, None))["points"]
    assert point["support"] == [{"path": "shop/web.py", "line": 6, "end_line": 6}]


def test_support_cannot_stand_in_for_a_quote_from_the_change():
    claim = injection(path="shop/web.py", quote=CALL, cue="", extra={"support": [CALLER]})
    assert argued(claim)[2].gate.verdict == "pass"


@pytest.mark.parametrize(
    ("support", "priority"), [(KEEPING, None), (INVENTED, "P0"), (KEEPING | {"quote": "erased"}, "P0")]
)
def test_a_passage_that_code_finds_can_change_a_vote(support, priority):
    later = dict.fromkeys(SEATS, ("reject", ""))
    claim = injection(later=later, in_argument={seat: {"support": [support]} for seat in SEATS})
    assert argued(claim)[1].debates[0].points[0].priority == priority


def test_what_one_seat_finds_reaches_the_others_behind_a_prefix_that_stays_the_same():
    claim = injection(
        votes={"kimi": "reject"},
        in_vote={"gpt": {"support": [CALLER]}},
        in_argument={"kimi": {"support": [KEEPING]}},
    )
    panel, run, _ = argued(claim)
    first, second, third = panel.asked("argument", "claude")
    assert CALL in first.task and NOTE not in prompt_of(first)
    assert NOTE in second.task and NOTE in third.task
    assert (
        (first.material, first.without)
        == (second.material, second.without)
        == (third.material, third.without)
    )
    assert [place.path for place in run.debates[0].points[0].support] == ["shop/web.py"]


@pytest.mark.parametrize(("stands", "priority"), [(False, "P1"), (True, "P0")])
def test_a_rule_that_is_not_found_is_marked_and_carries_no_p0(stands, priority):
    said = {seat: {"stands_without_rule": stands} for seat in SEATS}
    claim = injection(extra={"rule": "Never use SQL at all."}, in_vote=said, in_argument=said)
    _, run, view = argued(claim)
    assert run.debates[0].points[0].priority == priority
    assert "**Rule, not found:** Never use SQL at all." in report(run, view)
    assert "Never use SQL" not in comment(view, 60_000)


def test_a_rule_may_come_from_the_prd_itself_or_from_a_supporting_file():
    own = Claim("No top-up", "docs/prd.md", "10 to 500 euros", extra={"rule": "A gift card never expires."})
    elsewhere = injection(extra={"rule": NOTE, "support": [KEEPING]})
    for panel, run, _ in (argued(own, files={"docs/prd.md": PRD}), argued(elsewhere)):
        assert run.debates[0].points[0].priority == "P0"
        assert "NOT" not in panel.asked("ballot")[0].task


def test_later_rounds_get_only_the_cited_part_of_a_document_but_all_other_rules():
    rule, exception, other = (
        "Never build SQL from strings.",
        "Migrations may.",
        "Rebase often.",
    )
    base = WITH_CALLER | {
        "AGENTS.md": f"# Git\n\n{other}\n\n# SQL\n\n{rule}\n\n{exception}\n",
        "docs/prd/shop.md": "A search takes under a second.\n",
    }
    settings = Settings(instructions=[{"paths": ["shop/"], "text": "Amounts are cents."}])
    panel = ScriptedPanel(Cast(injection(extra={"rule": rule})))
    debated(None, panel=panel, base=base, settings=settings, description="See docs/prd/shop.md")
    assert other in panel.asked("critique")[0].material
    for shape in ("ballot", "argument"):
        material = panel.asked(shape)[0].material
        assert all(text in material for text in (exception, "under a second", "Amounts are cents."))
        assert other not in material
