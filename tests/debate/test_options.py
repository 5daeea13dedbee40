"""Two camps argue how a confirmed point should be settled."""

import io
import re

import pytest

from bot.i18n import Words
from bot.pipeline import DebateRunner
from bot.render.comment import comment
from bot.render.report import report
from bot.render.terminal import Terminal
from tests.cast import HALT, OUT, SEATS, Cast, Claim, ScriptedPanel, prompt_of
from tests.shop import BOOKING, DEPOSIT, WAITLIST, debated, injection, no_shows, revision

OBJECTORS = SEATS[3:]


def argued(*claims, files=BOOKING, fault=None):
    panel = ScriptedPanel(Cast(*claims))
    panel.cast.fault = fault or panel.cast.fault
    run, view = debated(None, files, panel)
    (debate,) = run.debates
    return panel, run, view, [friction for friction in debate.frictions if friction.kind == "choice"]


def test_three_against_three_argue_three_turns_and_leave_both_options_with_advice():
    panel, run, view, (choice,) = argued(no_shows())
    assert [(camp.seats, camp.position) for camp in choice.camps] == [
        (SEATS[:3], DEPOSIT),
        (OBJECTORS, WAITLIST),
    ]
    assert (choice.turns, choice.status, len(choice.speeches)) == (3, "divergence", 18)
    said = comment(view, 60_000)
    assert said.startswith("## Multi-Mind · 🟡 Before building: 1 open decision\n")
    assert all(
        words in said for words in (DEPOSIT, WAITLIST, "Scripted advice.", "/multimind decide F1 TEXT")
    )
    written = report(run, view)
    assert (
        f"| Camp A | Camp B |\n|---|---|\n| claude, gpt, gemini | deepseek, glm, kimi |\n| {DEPOSIT} |"
        in written
    )
    assert all(head in written for head in ("**Turn 3 · Camp B**", "| Friction | Status | Conclusion |"))
    assert re.search(rf"\| \*\*F1\*\* \(choice\) \|.*{DEPOSIT}.*{WAITLIST} \| Scripted advice", written)
    assert all(words in panel.asked("synthesis")[0].material for words in (DEPOSIT, WAITLIST))


@pytest.mark.parametrize(("letter", "fix", "wording"), [("A", DEPOSIT, "Pay 10 euros."), ("B", WAITLIST, "")])
@pytest.mark.parametrize(("vote", "priority"), [("major", "P1"), ("critical", "P0")])
def test_seats_concede_with_no_quote_and_the_priority_stays(letter, fix, wording, vote, priority):
    claim = no_shows(vote=vote, backs=dict.fromkeys(SEATS, letter))
    claim.extra["replacement"] = "Pay 10 euros."
    _, run, view, (choice,) = argued(claim)
    (point,) = run.debates[0].points
    assert (choice.turns, choice.status, choice.chosen) == (1, "resolved", letter)
    assert (point.priority, point.fix, point.fix_flaws, point.replacement) == (priority, fix, (), wording)
    assert view.open_decisions == [] and f"The seats chose option {letter}." in report(run, view)


def test_one_seat_that_holds_is_a_divergence():
    (choice,) = argued(no_shows(backs=dict.fromkeys(SEATS[:5], "A")))[3]
    assert (choice.status, [len(camp.seats) for camp in choice.last_camps]) == ("divergence", [5, 1])


def test_a_seat_that_drops_out_has_not_conceded():
    def fault(request):
        return OUT if request.shape == "options" and request.seat == "kimi" else None

    (choice,) = argued(no_shows(offers={"kimi": WAITLIST}), fault=fault)[3]
    assert (choice.status, choice.turns) == ("divergence", 1)


def test_a_halt_among_the_options_leaves_the_verdict():
    _, _, view, (choice,) = argued(
        no_shows(vote="critical"), fault=lambda r: HALT if r.shape == "options" else None
    )
    assert (view.gate.verdict, view.state.undebated(), choice.status) == ("blocked", [], "divergence")


def test_only_confirmers_argue_and_they_learn_no_name_and_no_camps_size():
    panel, *_ = argued(no_shows(votes={"gemini": "unsure"}))
    assert {call.seat for call in panel.asked("options")} == set(SEATS) - {"gemini"}
    last = panel.asked("options", "claude")[-1].task
    assert last.count("Scripted case for B.") == 2 and not any(seat in last for seat in SEATS)


@pytest.mark.parametrize(
    "changes", [{"vote": "minor"}, {"offers": dict.fromkeys(SEATS, WAITLIST)}, {"offers": {"kimi": "None."}}]
)
def test_without_a_split_on_a_p0_or_p1_nothing_is_argued(changes):
    assert argued(no_shows(**changes))[0].asked("options") == []


def test_a_duplicate_whose_proposal_nobody_faulted_does_not_hide_the_choice():
    def objections_only_once(request):
        if request.shape != "ballot":
            return None
        reply = cast.ballot(request.seat, request.prompt)
        return {"votes": [vote | ({"fix_flaw": ""} if vote["id"] == "F2" else {}) for vote in reply["votes"]]}

    claims = no_shows(), no_shows(by=("gpt",), extra={"fix": "Take a deposit when they book."})
    cast = Cast(*claims)
    assert len(argued(*claims, fault=objections_only_once)[3]) == 1


@pytest.mark.parametrize(("splits", "choices"), [(2, 1), (3, 0)])
def test_in_code_a_choice_takes_only_a_free_place(splits, choices):
    files = {"job.py": "".join(f"step_{n}()\n" for n in range(4))}
    claims = [
        Claim(f"Fault {n}", "job.py", f"step_{n}()", vote="minor", votes={"glm": "reject"})
        for n in range(splits)
    ]
    choice = injection(path="job.py", quote="step_3()", offers={"gpt": "Use the query builder instead."})
    assert len(argued(*claims, choice, files=files)[3]) == choices


def test_the_live_tree_shows_the_turn_the_camps_and_the_clock(monkeypatch):
    monkeypatch.setenv("COLUMNS", "150")
    terminal, frames = Terminal(io.StringIO(), Words()), []

    def look(request):
        if request.shape == "options":
            with terminal.console.capture() as frame:
                terminal.console.print(terminal._round)
            frames.append(frame.get())

    panel = ScriptedPanel(Cast(no_shows()))
    panel.cast.fault = look
    run = DebateRunner(revision(BOOKING), panel).run("prd", "Booking", terminal)
    terminal.outcome(run, debated(Cast(no_shows()), BOOKING)[1], None)
    assert re.search(r"Round 3.*0:\d\d", frames[-1]) and "choice, turn 3 of 3" in frames[-1]
    assert f"Camp B (deepseek, glm, kimi) · {WAITLIST}" in frames[-1]
    assert "0 points of consensus · 2 frictions · 1 divergence · 1 action" in terminal.stream.getvalue()


def test_a_prds_prompts_have_no_word_of_code_review():
    vague = no_shows(title="Evening is vague", quote="in the evening", offers={})
    panel, *_ = argued(no_shows(vote="critical", votes={"claude": "major"}), vague)
    assert {call.shape.name for call in panel.calls} == {
        "critique",
        "ballot",
        "argument",
        "options",
        "ranking",
        "synthesis",
    }
    for call in panel.calls:
        assert not re.findall(
            r"(?i)\b(?:tests?|merg\w+|callers?|guards?|code|diff|defects?)\b", prompt_of(call)
        )
    assert "test" in panel.asked("critique")[0].without


def test_a_point_that_becomes_a_p1_only_in_round_3_still_gets_its_options_argued():
    conceding = dict.fromkeys(OBJECTORS, ("major", "A booking is free."))
    offers = dict.fromkeys(SEATS[1:3], WAITLIST)
    _, _, view, (choice,) = argued(
        no_shows(votes=dict.fromkeys(OBJECTORS, "reject"), later=conceding, offers=offers)
    )
    assert [(camp.seats, camp.position) for camp in choice.camps] == [
        (SEATS[:1], DEPOSIT),
        (SEATS[1:3], WAITLIST),
    ]
    assert (view.points[0].point.priority, [one.id for one in view.open_decisions]) == ("P1", ["F1"])
