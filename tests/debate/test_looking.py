"""The first look, and the turns in which a seat asks to see more."""

import pytest

from bot.render.report import report
from bot.settings import Settings
from bot.text import tokens
from tests.cast import LAST_TURN, SEATS, Cast, Claim, ScriptedPanel, prompt_of
from tests.shop import CALL, NOTE, PRD, WITH_CALLER, debated, injection

READ = [("read", "notes/keeping.txt")]
ONLY_ASKS = {"lookups": [{"kind": "search", "target": "more"}]}


def looking(lookups, *claims, window=128_000, files=None, base=WITH_CALLER, **settings):
    cast = Cast(*(claims or [injection()]))
    cast.lookups = lookups
    panel = ScriptedPanel(cast, window=window)
    run, view = debated(None, files, panel, base=base, settings=Settings(**settings))
    return panel, run, view


def test_every_seat_gets_the_same_first_look_and_the_report_lists_it():
    panel, run, view = looking({})
    (material,) = {call.material for call in panel.asked("critique")}
    assert CALL in material
    assert "shop/web.py:" in report(run, view).partition("What code showed every seat")[2]


def test_both_can_be_turned_off():
    panel, run, view = looking({"critique": [READ]}, first_look_tokens=0, lookup_turns=0)
    assert not any(
        CALL in prompt_of(call) or "look things up" in call.task for call in panel.asked("critique")
    )
    assert all({"lookups", "notes", "support"} <= call.without for call in panel.asked("critique"))
    assert (run.debates[0].looks, view.gate.verdict) == ((), "blocked")


def test_a_conversation_only_grows_and_keeps_its_schema():
    panel, _, view = looking({("gpt", "critique"): [READ, [("symbol", "page")]]})
    first, second, third = panel.asked("critique", "gpt")
    assert NOTE not in prompt_of(first)
    assert NOTE in second.added[0] and "Scripted notes." in second.added[0]
    assert prompt_of(third).startswith(prompt_of(second)) and prompt_of(second).startswith(prompt_of(first))
    assert first.without == second.without == third.without
    assert (len(panel.asked("critique")), view.gate.verdict) == (8, "blocked")


@pytest.mark.parametrize(("shape", "calls"), [("critique", 4), ("ballot", 2), ("synthesis", 1)])
def test_round_1_has_three_turns_and_a_later_call_one(shape, calls):
    panel, _, _ = looking({shape: [READ] * 9})
    assert len(panel.asked(shape, "claude")) == calls


def test_round_3_may_look_in_each_turn_and_the_report_lists_every_look():
    panel, run, view = looking({"critique": [[("read", "shop/web.py", 4, 6)]], "argument": [READ]})
    assert [len(call.added) for call in panel.asked("argument", "deepseek")] == [0, 1, 0, 1]
    assert {look.round for look in run.debates[0].looks} == {1, 3}
    first, _, third = report(run, view).partition("<summary>Round 3")
    assert "kimi · `read shop/web.py:4-6`" in first
    assert "kimi · `read notes/keeping.txt`" in third


def test_a_turn_takes_eight_requests_and_each_once():
    many = [("search", f"word{n}") for n in range(20)]
    _, run, _ = looking({("gpt", "critique"): [[many[0], *many]]})
    assert [look.request.target for look in run.debates[0].looks] == [f"word{n}" for n in range(8)]


def test_a_seat_that_never_stops_asking_is_made_to_answer():
    cast = Cast(injection())
    cast.fault = lambda r: ONLY_ASKS if r.shape == "critique" and "nothing more" not in r.prompt else None
    panel = ScriptedPanel(cast)
    _, view = debated(None, panel=panel, base=WITH_CALLER)
    *_, last, insisting = panel.asked("critique", "claude")
    assert LAST_TURN in last.added[-1]
    assert ("lookups" in last.without, "lookups" in insisting.without) == (False, True)
    assert view.gate.verdict == "blocked"


def test_nonsense_beside_every_answer_still_finishes():
    cast = Cast(injection())
    nonsense = [
        {"kind": "grep", "target": None},
        {"kind": "read", "target": "../../etc/passwd", "first": -4, "last": 10**12},
        {"kind": "files", "target": "[" * 500},
        {"kind": "before", "target": "\0"},
    ]
    cast.fault = lambda r: getattr(cast, r.shape)(r.seat, r.prompt) | {"lookups": nonsense}
    run, view = debated(cast, base=WITH_CALLER)
    assert (run.debates[0].rounds, run.debates[0].finishers, view.gate.verdict) == (5, SEATS, "blocked")


def test_a_pressed_panel_offers_no_look_and_ends_those_under_way():
    cast = Cast(injection())
    cast.lookups = {"critique": [READ] * 3}
    panel = ScriptedPanel(cast)
    cast.fault = lambda request: setattr(panel, "pressed", True)
    debated(None, panel=panel, base=WITH_CALLER)
    assert LAST_TURN in panel.asked("critique", "claude")[1].added[0]
    assert all("lookups" in call.without for call in panel.asked("ballot"))


@pytest.mark.parametrize("window", [4096, 6000, 9000, 20_000])
def test_no_call_outgrows_the_window(window):
    base = WITH_CALLER | {
        f"big{n}.py": "".join(f"row_{i} = find({i})\n" for i in range(600)) for n in range(8)
    }
    reads = [("read", f"big{n}.py", 1, 600) for n in range(8)]
    panel, _, view = looking(
        dict.fromkeys(("critique", "ballot", "argument"), [reads] * 3), window=window, base=base
    )
    assert max(tokens(prompt_of(call)) for call in panel.calls) <= window
    assert any(call.added for call in panel.calls) or window == 4096  # the prompt alone fills that
    assert view.gate.verdict == "blocked"


def test_a_prd_is_read_whole_and_its_seats_can_read_the_code():
    long = PRD + "".join(
        f"\n## Part {n}\n\n" + f"Rule {n} holds for every card. " * 40 + "\n" for n in range(100)
    )
    claim = Claim("Expiry is undefined", "docs/prd.md", "A gift card never expires.")
    panel, run, _ = looking({"critique": [[("read", "shop/web.py")]]}, claim, files={"docs/prd.md": long})
    assert tokens(long) > Settings().part_tokens
    assert run.debates[0].parts == 1
    assert CALL in panel.asked("critique")[1].added[0]


LONG = "def settle(order):\n" + "".join(f"    order.steps.append('step number {n}')\n" for n in range(300))


@pytest.mark.parametrize("long", [("read", "shop/long.py", 1, 401), ("symbol", "settle")])
def test_a_long_range_or_definition_gets_the_room_that_short_results_leave(long):
    short = [("read", "shop/web.py", n, n) for n in range(1, 7)]
    panel, _, _ = looking({("gpt", "critique"): [[long, *short]]}, base=WITH_CALLER | {"shop/long.py": LONG})
    assert "step number 299" in panel.asked("critique", "gpt")[1].added[0]


def test_long_results_share_one_turns_budget():
    ranges = [("read", "shop/long.py", n, 401) for n in range(1, 9)]
    panel, _, _ = looking({("gpt", "critique"): [ranges]}, base=WITH_CALLER | {"shop/long.py": LONG})
    results = panel.asked("critique", "gpt")[1].added[0]
    assert results.count("step number 50'") == 8
    assert tokens(results) < 12_300
