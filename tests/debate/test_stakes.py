"""What is debated, ranked, merged and summed up follows what is at stake."""

import re

import pytest

from bot.render.brief import brief
from bot.render.comment import comment
from bot.render.report import report
from tests.cast import SEATS, Cast, Claim, ScriptedPanel, prompt_of
from tests.shop import BAD, BAD_ORDERS, BAD_REFUNDS, INJECTED, PRD, debated, injection, overpay
from tests.tools import ROOT

STEPS = {"job.py": "".join(f"step_{n}()\n" for n in range(6))}
DELIBERATE = "Refunds may now exceed the payment, for goodwill credits."
FLAW = "Escaping by hand misses backslashes; bind the value."


def step(n, positions):
    votes = dict(zip(SEATS, positions.split(), strict=True))
    return Claim(f"Fault {n}", "job.py", f"step_{n}()", by=(SEATS[n],), vote="major", votes=votes)


def argued(*claims, files=None):
    panel = ScriptedPanel(Cast(*claims))
    run, view = debated(None, files, panel)
    return panel, run, view


def turns_by_title(run):
    (debate,) = run.debates
    titles = {point.id: point.title for point in debate.points}
    return {titles[friction.id]: friction.turns for friction in debate.frictions}


def test_a_major_split_comes_before_closer_minor_ones_which_get_one_turn():
    minors = [step(n, "minor minor minor reject reject reject") for n in range(3)]
    turns = turns_by_title(
        argued(*minors, step(3, "major major reject unsure unsure unsure"), files=STEPS)[1]
    )
    assert turns.pop("Fault 3") == 3
    assert list(turns.values()) == [1, 1]


def test_a_grave_point_on_which_the_rest_are_unsure_is_debated_and_can_block():
    claim = step(0, "critical critical unsure unsure unsure unsure")
    claim.later = dict.fromkeys(SEATS, ("critical", "step_0()"))
    _, run, view = argued(claim, step(1, "minor minor minor reject reject reject"), files=STEPS)
    assert [camp.side for camp in run.debates[0].frictions[0].camps] == ["confirm", "unsure"]
    assert view.gate.verdict == "blocked"


def test_round_4_shows_severities_and_offers_no_rejected_point():
    claims = step(0, "reject " * 6), step(1, "critical major major major minor reject"), step(2, "minor " * 6)
    material = argued(*claims, files=STEPS)[0].asked("ranking")[0].material
    assert "Fault 0" not in material
    assert [material.partition(f"Fault {n}")[2].partition("Severity: ")[2][:5] for n in (1, 2)] == [
        "major",
        "minor",
    ]


def test_a_twins_other_harm_and_other_fix_reach_the_record_and_the_brief():
    leak = injection(extra={"detail": "Anybody can read all orders.", "fix": "Bind the customer."})
    wipe = injection(
        by=("gpt",), extra={"detail": "A stacked statement drops tables.", "fix": "Use the query builder."}
    )
    cast = Cast(leak, wipe, injection(by=("kimi",), extra=leak.extra))
    run, view = debated(cast)
    (point,) = run.debates[0].points
    assert len(point.variants) == 1
    for text in (report(run, view), brief(view, "review")):
        assert all(words in " ".join(text.split()) for words in (*leak.extra.values(), *wipe.extra.values()))


def test_a_fix_that_a_voter_faults_is_not_suggested_and_the_objection_goes_with_it():
    said = {"gpt": {"fix_flaw": FLAW}, "kimi": {"fix_flaw": "None."}}
    panel, run, view = argued(injection(extra={"replacement": "    return escape(customer)"}, in_vote=said))
    assert "return escape(customer)" in panel.asked("ballot")[0].task
    (point,) = run.debates[0].points
    assert (point.replacement, point.fix_flaws) == ("", (FLAW,))
    for text in (
        comment(view, 60_000),
        report(run, view),
        brief(view, "review"),
        panel.asked("synthesis")[0].material,
    ):
        assert FLAW in text


def test_a_twins_sound_fix_takes_the_place_of_a_faulted_one():
    cast = Cast(injection(extra={"fix": "Escape it."}), injection(by=("gpt",), extra={"fix": "Bind it."}))

    def fault_the_lead(request):
        if request.shape != "ballot":
            return None
        votes = cast.ballot(request.seat, request.prompt)["votes"]
        for vote in votes:
            escapes = "Escape it." in request.prompt.partition(f"## {vote['id']}\n")[2].partition("## F")[0]
            vote |= {"fix_flaw": FLAW} if escapes else {"severity": "major"}
        return {"votes": votes}

    cast.fault = fault_the_lead
    (point,) = debated(cast)[0].debates[0].points
    assert (point.priority, point.fix, point.fix_flaws) == ("P0", "Bind it.", ())


def test_the_others_read_the_assigned_case_and_not_the_attackers_agreement():
    said = {"assigned_case": "Only staff reach this.", "argument": "Still, I agree."}
    panel, _, _ = argued(injection(in_argument={"deepseek": said}))
    task = panel.asked("argument", "claude")[0].task
    assert "Only staff reach this." in task and "I agree" not in task


def test_the_rapporteur_sees_the_change_and_who_shares_a_risk():
    (call,) = argued(injection(vote="minor"))[0].asked("synthesis")
    assert INJECTED in call.material
    assert [f"Seat {letter}: Scripted risk" in call.material for letter in "AF"] == [True, True]
    assert "tech lead" in call.task
    (call,) = argued(files={"docs/prd.md": PRD})[0].asked("synthesis")
    assert "A gift card never expires." in call.material
    assert "product manager" in call.task and "tech lead" not in prompt_of(call)


def test_a_change_of_line_ends_lets_no_old_defect_block():
    run, view = debated(Cast(injection()), {"shop/orders.py": BAD_ORDERS.replace("\n", "\r\n")}, base=BAD)
    (point,) = run.debates[0].points
    assert (view.priority(point), view.gate.verdict) == ("P1, older than this change", "pass")


def test_the_ranking_sees_a_twins_other_harm_and_the_ballot_every_changed_file():
    wipe = injection(by=("gpt",), extra={"detail": "A stacked statement drops tables."})
    leak = injection(extra={"detail": "Anybody can read all orders."})
    panel, _, _ = argued(leak, wipe, injection(title="Another"), files=BAD | {"shop/quiet.py": "x = 1\n"})
    ranking = prompt_of(panel.asked("ranking")[0])
    assert "drops tables" in ranking and "read all orders" in ranking
    assert "shop/quiet.py (added)" in prompt_of(panel.asked("ballot")[0])


def test_what_a_voter_found_by_looking_reaches_the_rapporteur():
    support = [{"path": "shop/refunds.py", "line": 4, "quote": "gateway.send(order.card, amount)"}]
    found = {"reason": "Refunds trust the same rows.", "support": support}
    panel, _, _ = argued(
        injection(in_vote={"glm": found}, in_argument={"glm": {"argument": found["reason"]}})
    )
    assert "looked further: Refunds trust the same rows." in prompt_of(panel.asked("synthesis")[0])


def test_every_seat_that_judges_gets_the_severities_that_the_manual_gives():
    panel, _, _ = argued(injection())
    manual = (ROOT / "docs/protocol.md").read_text()
    rows = re.findall(r"(?m)^\| (critical|major|minor) \| (.*) \|$", manual)
    for shape in ("critique", "ballot", "argument", "synthesis"):
        told = re.findall(r"(?m)^\d\. (\w+): (.*)$", panel.asked(shape)[0].system)
        assert [severity for severity, _ in told] == ["critical", "minor", "critical", "major"]
        for (severity, documented), (same, prompted) in zip(rows, told, strict=True):
            assert severity == same
            assert set(re.findall(r"\w{4,}", documented.lower())) <= set(re.findall(r"\w+", prompted.lower()))


@pytest.mark.parametrize(("description", "verdict"), [(DELIBERATE, "pass"), ("Tidies up.", "blocked")])
def test_a_description_that_calls_a_break_deliberate_lets_a_seat_change_its_vote(description, verdict):
    claim = overpay(later=dict.fromkeys(SEATS, ("reject", DELIBERATE)))
    _, view = debated(Cast(claim), {"shop/refunds.py": BAD_REFUNDS}, description=description)
    assert view.gate.verdict == verdict
