"""One defect at several places is one point, which closes with the last of them."""

import pytest

from tests.cast import SEATS
from tests.making import some_in_a_campaign
from tests.shop import (
    BAD,
    BAD_EXPORT,
    BAD_ORDERS,
    CONCATENATED,
    FIXED_ORDERS,
    GOOD,
    GOOD_EXPORT,
    INJECTED,
    ORDERS,
    injection,
    twin,
)

FIXES = {"shop/orders.py": GOOD, "shop/export.py": GOOD_EXPORT}
REVERTS = {"shop/orders.py": {"shop/orders.py": ORDERS}, "shop/export.py": {"shop/export.py": None}}


@pytest.fixture(params=["together", "later"])
def twins(request, world):
    """The seats find both places, and then find nothing again: only the record can keep the gate shut."""
    if request.param == "together":
        pull = world.open(BAD | BAD_EXPORT, injection(), twin())
    else:
        pull = world.open(BAD | BAD_EXPORT, injection())
        world.cast.claims.append(twin())
        world.say(pull, "/multimind")
    world.cast.claims = [injection(by=()), twin(by=())]
    return pull


def test_all_places_are_shown_as_one_point(world, twins):
    comment, result = world.comment(twins), world.run(twins.event("reopened")).result
    assert "1 point to fix" in comment
    assert all(words in comment for words in (INJECTED, CONCATENATED, "shop/orders.py:2", "shop/export.py:2"))
    assert sorted(one["path"] for one in twins.review_comments) == sorted(FIXES)
    assert sorted(place["path"] for point in result["points"] for place in point["places"]) == sorted(FIXES)
    assert "shop/export.py:2" in world.report(twins).partition("## The full record")[0]


@pytest.mark.parametrize("mend", [FIXES, REVERTS], ids=["fixed", "reverted"])
@pytest.mark.parametrize(
    "order", some_in_a_campaign([sorted(FIXES, reverse=True)], [sorted(FIXES)]), ids=["orders", "export"]
)
def test_it_closes_only_when_every_place_is_mended(world, twins, mend, order):
    blocked_by = world.reason(twins)
    ran = world.push(twins, mend[order[0]])
    assert (world.reason(twins), ran.outputs["p0-count"], len(twins.resolved)) == (blocked_by, "1", 1)
    assert [point["path"] for point in ran.result["points"] if point["blocks"]] == [order[1]]
    world.push(twins, mend[order[1]])
    assert (world.gate(twins), len(twins.resolved)) == ("success", 2)


def test_two_places_in_one_file_share_an_inline_comment_and_close_apart(world):
    second = f"\n\n{BAD_EXPORT['shop/export.py']}"
    pull = world.open({"shop/orders.py": BAD_ORDERS + second}, injection(), twin(path="shop/orders.py"))
    assert (len(pull.review_comments), "Its other places" in world.comment(pull)) == (1, True)
    world.cast.claims = [injection(by=())]
    world.push(pull, {"shop/orders.py": FIXED_ORDERS + second})
    assert world.gate(pull) == "failure"
    assert len(pull.review_comments) - len(pull.resolved) == 1


def test_each_place_is_attacked_and_one_point_needs_no_ranking(world):
    world.open(BAD | BAD_EXPORT, injection(), twin())
    attack = next(call.prompt for call in world.opened.calls if call.shape == "argument")
    assert (attack.count("Your task"), INJECTED in attack, CONCATENATED in attack) == (2, True, True)
    assert world.opened.prompts("ranking") == ""
    assert "1 P0, 0 P1" in world.opened.log


def test_a_challenge_lifts_only_the_places_that_the_panel_gives_up(world, twins):
    world.cast.claims = [injection(later=dict.fromkeys(SEATS, ("reject", INJECTED))), twin()]
    world.say(twins, f"/multimind challenge {world.id_of(twins, 'SQL')} The customer is a number.")
    assert (world.gate(twins), "did not give way" in world.comment(twins)) == ("failure", True)
    assert (INJECTED in world.comment(twins), CONCATENATED in world.comment(twins)) == (False, True)


def test_a_place_that_the_ballot_found_less_grave_stays_so(world):
    pull = world.open(BAD | BAD_EXPORT, injection(), twin(vote="major"))
    world.push(pull, GOOD)
    assert (world.gate(pull), "shop/export.py:2" in world.comment(pull)) == ("success", True)


def test_a_rejected_twin_does_not_reject_a_place_that_all_seats_confirm(world):
    world.settings("fail_on: p1")
    pull = world.open(
        BAD | BAD_EXPORT, injection(vote="reject", votes={"claude": "critical"}), twin(vote="major")
    )
    assert (world.gate(pull), "shop/export.py" in world.comment(pull)) == ("failure", True)


def test_a_guard_at_one_place_does_not_clear_the_other_in_round_3(world):
    guarded = {"shop/orders.py": "from shop.guard import only_digits\n" + BAD_ORDERS}
    lead = injection(votes={"kimi": "reject"}, later=dict.fromkeys(SEATS, ("reject", "import only_digits")))
    pull = world.open(guarded | BAD_EXPORT, lead, twin(votes={"kimi": "major", "glm": "major"}))
    first = world.gate(pull)
    world.cast.claims = [twin()]  # six critical votes on export.py alone
    world.say(pull, "/multimind")
    assert (first, world.gate(pull)) == ("failure", "failure")


def test_a_second_place_does_not_replace_a_first_whose_line_was_edited(world):
    pull = world.open(BAD, injection())
    edited = BAD_ORDERS.replace("SELECT *", "SELECT id")  # still injectable
    world.cast.claims = [injection(by=(), when_changed=None), twin(path="shop/orders.py")]
    world.push(pull, {"shop/orders.py": f"{edited}\n\n{BAD_EXPORT['shop/export.py']}"})
    assert world.gate(pull) == "failure"
    lines = sorted(place.point.line for place in world.state(pull).places if place.status == "open")
    world.cast.claims = [injection(by=())]  # "reject" once the quoted lines have changed
    world.push(pull, {"shop/orders.py": f"{edited}\n\n{GOOD_EXPORT['shop/export.py']}"})
    assert lines == [2, 10], (lines, world.gate(pull))


def test_a_rejected_finding_does_not_move_a_blocker(world, blocked):
    edited = BAD_ORDERS.replace("SELECT *", "SELECT id")
    safe = GOOD_EXPORT["shop/export.py"]
    wrong = twin(path="shop/orders.py", quote=safe.split("\n")[1].strip(), vote="reject")
    world.cast.claims = [injection(by=(), when_changed=None), wrong]
    script = world.cast.ballot

    def ballot(seat, prompt):  # the cast tells twins apart by their file alone
        reply = script(seat, prompt)
        for vote in reply["votes"]:
            vote["stance"] = "confirm" if vote["id"] == "F1" else "reject"
        return reply

    world.cast.ballot = ballot
    world.push(blocked, {"shop/orders.py": f"{edited}\n\n{safe}"})
    assert [place.point.line for place in world.state(blocked).places if place.status == "open"] == [2]
