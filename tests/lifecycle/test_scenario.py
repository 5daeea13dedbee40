import pytest

from tests.shop import BAD_ORDERS, BAD_REFUNDS, FIXED_ORDERS, injection, overpay


@pytest.mark.journey
def test_a_whole_pull_request_merges_exactly_when_it_should(world):
    github = world.github
    pull = github.open_pull({"shop/orders.py": BAD_ORDERS, "shop/refunds.py": BAD_REFUNDS})
    assert not pull.can_merge()

    world.cast.claims = [injection(), overpay()]
    seen = []
    world.during("ballot", lambda: seen.append((world.gate(pull), pull.can_merge())))
    opened = world.run(pull.event("opened"))
    sql, refund = world.id_of(pull, "SQL"), world.id_of(pull, "Refund")
    assert seen == [("pending", False)]
    assert (opened.exit, opened.outputs["p0-count"], world.gate(pull), pull.can_merge()) == (
        0,
        "2",
        "failure",
        False,
    )
    assert (len(pull.reviews), len(pull.review_comments)) == (1, 2)

    unrelated = world.push(pull, {"README.md": "# The shop\n"})
    assert "The shop" in unrelated.prompts("critique")
    assert "db.query" not in unrelated.prompts("critique")
    assert "0 new, 0 fixed, 2 still open" in world.comment(pull)
    assert (len(pull.reviews), pull.can_merge()) == (1, False)

    challenge = world.say(pull, f"/multimind challenge {refund} The gateway caps it.")
    assert {call.shape for call in challenge.calls} == {"argument"}
    assert "The gateway caps it." in challenge.prompts()
    assert "did not give way" in world.comment(pull)
    assert not pull.can_merge()

    world.push(pull, {"shop/orders.py": FIXED_ORDERS})
    assert f"✅ **{sql}**" in world.comment(pull)
    assert (len(pull.resolved), world.reason(pull).startswith(f"Blocked by {refund}."), pull.can_merge()) == (
        1,
        True,
        False,
    )

    waiver = world.say(pull, f"/multimind waive {refund} Finance accepts this until March.")
    assert (waiver.calls, waiver.exit, len(pull.resolved), pull.can_merge()) == ([], 0, 2, True)
    assert "**Waived** by `colleague`: Finance accepts this until March." in world.comment(pull)
    assert f"`colleague` waived {refund}: Finance accepts this until March." in world.report(pull)

    github.commit("main", {"CHANGES.md": "Elsewhere.\n"})
    pull.rebase()
    assert not pull.can_merge()
    rebased = world.run(pull.event("synchronize"))
    assert (rebased.calls, pull.can_merge()) == ([], True)
    assert "carried to" in world.comment(pull)

    queued = pull.enqueue()
    assert not pull.can_merge(queued.sha)
    assert world.run(queued).calls == []
    assert pull.can_merge(queued.sha)

    pull.merge()
    # The report describes a waived defect, so it is not merged.
    assert not [path for path in github.ls("main") if path.startswith("docs/debates/")] and world.report(pull)
    assert len(world.ours(pull)) == 1
