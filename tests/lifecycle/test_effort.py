"""What a push and a small change cost: who reads, what they read, and which points get a vote."""

import pytest

from bot.gate.codec import Codec
from tests.cast import SEATS, Claim
from tests.shop import BAD, BAD_ORDERS, GOOD, OTHER, PRD, injection

BUG = "return total / count"


def module(count=60, **edits):
    """Functions of five lines. `f7="text"` replaces the last line of that one."""
    body = "def f{n}(total, count):\n    log({n})\n    {last}\n\n\n"
    return {
        "shop/big.py": "".join(body.format(n=n, last=edits.get(f"f{n}", f"return {n}")) for n in range(count))
    }


def division(**changes):
    return Claim("Divides by zero", "shop/big.py", BUG, **changes)


def readers(ran):
    return [call.seat for call in ran.calls if call.shape == "critique"]


def subject(ran):
    return next(call.prompt for call in ran.calls if call.shape == "critique").partition("The subject:")[2]


@pytest.fixture
def auto(world):
    world.settings("effort: auto\n")
    return world


@pytest.mark.journey
def test_after_a_push_the_seats_read_what_changed_and_the_fix_passes(world):
    pull = world.open(module(f30=BUG), division())
    ran = world.push(pull, module(f30="return total / (count or 1)"))
    assert f"-     {BUG}" in subject(ran) and "def f30(" in subject(ran)
    assert "def f3(" not in ran.prompts("critique") and "def f50(" not in ran.prompts("critique")
    assert world.gate(pull) == "success"


def test_a_defect_that_a_push_adds_to_a_file_that_was_read_blocks(world):
    pull = world.open(module(), division())
    world.push(pull, module(f30=BUG))
    assert (world.gate(pull), world.state(pull).points[0].point.line) == ("failure", 153)


def test_a_line_that_a_push_only_deletes_is_shown(world):
    pull = world.open(module())
    ran = world.push(pull, {path: text.replace("    log(30)\n", "") for path, text in module().items()})
    assert "-     log(30)" in subject(ran) and "def f3(" not in subject(ran)


def test_a_hunk_that_a_push_takes_back_has_the_file_read_whole(world):
    world.github.commit("main", module())
    edits = {f"f{n}": "return None" for n in range(0, 60, 5)}
    pull = world.open(module(**edits))
    assert "def f55(" in subject(world.push(pull, module(**edits | {"f5": "return 5"})))


def test_the_whole_diff_is_read_when_the_merge_base_moved_or_a_person_asks(world):
    pull = world.open(module())
    world.github.commit("main", OTHER)
    pull.rebase()
    assert "def f3(" in subject(world.push(pull, module(f30="return 1")))
    pull.push(module(f30="return 2"))
    assert "def f3(" in subject(world.say(pull, "/multimind"))


@pytest.mark.journey
def test_the_whole_diff_is_read_when_the_earlier_commit_is_gone(world):
    pull = world.open(module())
    (ours,), state = world.ours(pull), world.state(pull)
    lost = state.with_result("review", state.result("review").but(read_at="1" * 40))
    ours["body"] = Codec(pull.number).header(lost) + "\nWords."
    assert "def f3(" in subject(world.push(pull, module(f30="return 1")))


def test_a_blocker_gets_no_vote_unless_a_seat_says_that_the_push_bears_on_it(world):
    claim = division()
    pull = world.open(module(f30=BUG), claim)
    world.cast.sees_a_bearing, claim.vote = (), "reject"
    ran = world.push(pull, module(f30=BUG, f50="return 1"))
    assert ({call.shape for call in ran.calls}, world.gate(pull)) == ({"critique"}, "failure")
    assert "Divides by zero" in ran.prompts("critique")
    assert world.run(pull.event("synchronize")).calls == []
    world.cast.sees_a_bearing = ("kimi",)
    world.push(pull, module(f30=BUG, f50="return 2"))
    assert world.gate(pull) == "success"


@pytest.mark.parametrize("command", ["/multimind", "/multimind challenge F1 The caller checks it."])
def test_a_person_can_get_a_vote_on_a_blocker_that_the_seats_passed_over(world, command):
    claim, later = division(), dict.fromkeys(SEATS, ("reject", "def f30(total, count):"))
    pull = world.open(module(f30=BUG), claim)
    world.cast.sees_a_bearing = ()
    world.push(pull, OTHER)
    claim.vote, claim.by, claim.later = "reject", (), later
    world.say(pull, command)
    assert world.gate(pull) == "success"


def test_a_blocker_whose_support_changed_gets_a_vote_unasked(world):
    support = [{"path": "README.md", "line": 1, "quote": "# Shop counts may be zero"}]
    world.github.commit("main", {"README.md": "# Shop counts may be zero\n"})
    pull = world.open(module(f30=BUG), division(extra={"support": support}))
    world.cast.sees_a_bearing = ()
    assert "Divides by zero" in world.push(pull, OTHER).prompts("ballot")


def test_by_default_all_seats_read_a_small_change(world):
    world.open(GOOD)
    assert sorted(readers(world.opened)) == sorted(SEATS)


def test_three_seats_read_a_small_change_and_the_comment_names_them(auto):
    pull = auto.open(GOOD)
    assert (len(auto.opened.calls), auto.gate(pull)) == (3, "success")
    names = ", ".join(seat for seat in SEATS if seat in readers(auto.opened))
    assert f"{names} read this small change" in auto.comment(pull) and f"only {names} read" in auto.report(
        pull
    )
    assert sorted(readers(auto.say(pull, "/multimind"))) == sorted(SEATS)
    assert "6 of 6 seats" in auto.comment(pull)


def test_the_three_take_turns(auto):
    seen = set()
    for n in range(8):
        auto.open({"shop/version.py": f"VERSION = {n}\n"})
        seen |= set(readers(auto.opened))
    assert seen == set(SEATS)


@pytest.mark.parametrize(
    "files",
    [
        module(21),
        {"shop/data.py": "x = [" + "1, " * 9000 + "]\n"},
        {"shop/auth/token.py": "x = 1\n"},
        {"src/PaymentService.java": "class A {}\n"},
        {"db/migrations/0007.py": "x = 1\n"},
        {".github/workflows/ci.yml": "on: push\n"},
        {"docs/prd.md": PRD},
    ],
)
def test_all_seats_read_a_large_change_a_critical_path_and_a_prd(auto, files):
    auto.open(files)
    assert sorted(readers(auto.opened)) == sorted(SEATS)


def test_the_limit_and_the_critical_paths_are_the_teams(world):
    world.settings("effort: auto\nsmall_change_lines: 105\ncritical_paths: [README.md]\n")
    world.open(module(21) | {"shop/auth.py": ""})
    assert len(readers(world.opened)) == 3
    world.open(OTHER)
    assert len(readers(world.opened)) == 6


def test_small_pushes_add_up_until_all_seats_read_them(auto):
    pull = auto.open(module(30))
    assert [len(readers(auto.push(pull, module(n)))) for n in (40, 50)] == [3, 3]
    ran = auto.push(pull, module(51))
    assert len(readers(ran)) == 6 and "def f31(" in subject(ran) and "def f3(" not in subject(ran)
    assert len(readers(auto.push(pull, module(52)))) == 3


@pytest.mark.parametrize("vote", ["critical", "major"])
def test_a_grave_finding_brings_all_seats_before_the_ballot_and_none_reads_twice(auto, vote):
    pull = auto.open(BAD, injection(by=SEATS, vote=vote))
    assert [call.shape for call in auto.opened.calls[:7]] == ["critique"] * 6 + ["ballot"]
    assert sorted(readers(auto.opened)) == sorted(SEATS)
    assert len(auto.state(pull).points[0].point.votes) == 6 and "6 of 6 seats" in auto.comment(pull)


def test_three_seats_settle_a_minor_finding_but_never_raise_it_alone(auto):
    pull = auto.open(BAD, injection(by=SEATS, vote="minor"))
    assert (len(readers(auto.opened)), len(auto.state(pull).points[0].point.votes)) == (3, 3)
    auto.cast.claims = [injection(by=SEATS, extra={"severity": "minor"})]
    pull = auto.open({"shop/orders.py": BAD_ORDERS + "x = 1\n"})
    assert (auto.gate(pull), len(auto.state(pull).points[0].point.votes)) == ("failure", 6)


def test_the_others_join_when_a_reader_drops_out(auto):
    first = []

    def fault(request):
        first.append(request.seat)
        return "No JSON." if request.seat == first[0] else None

    auto.cast.fault = fault
    pull = auto.open(GOOD)
    assert (set(readers(auto.opened)), auto.gate(pull)) == (set(SEATS), "success")
    assert "5 of 6 seats" in auto.comment(pull)


def test_only_all_seats_lift_a_blocker_or_a_p1(auto):
    for vote in ("critical", "major"):
        auto.cast.claims = [injection(by=SEATS, vote=vote)]
        pull = auto.open(BAD)
        ran = auto.push(pull, GOOD)
        assert len(readers(ran)) == len([call for call in ran.calls if call.shape == "ballot"]) == 6
        assert auto.state(pull).points[0].status == "fixed"


def test_a_blocker_that_all_seats_call_fixed_needs_no_round_3(world):
    pull = world.open(BAD, injection(fixed_by_change=True))
    assert {call.shape for call in world.push(pull, GOOD).calls} == {"critique", "ballot"}


def test_the_rapporteur_is_told_a_fixed_point_from_a_wrong_one(world):
    pull = world.open(BAD, injection(fixed_by_change=True), division(vote="major"))
    ran = world.push(pull, GOOD | module(f30=BUG))
    assert ran.prompts("synthesis").count("a push has since fixed it") == 1


def test_a_push_of_code_gets_no_vote_on_a_blocker_in_an_unchanged_prd(world):
    pull = world.open({"docs/prd.md": PRD}, Claim("No end", "docs/prd.md", "never expires"))
    assert ({call.shape for call in world.push(pull, GOOD).calls}, world.gate(pull)) == (
        {"critique"},
        "failure",
    )
    assert world.say(pull, "/multimind challenge F1 The law demands it.").calls
