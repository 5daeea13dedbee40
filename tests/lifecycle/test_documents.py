"""What a pull request does with PRDs that are moved, exported, ticked off or cut into shards."""

import pytest

from tests.cast import Claim

PATH, DRAFT = "docs/prd/cards.md", "drafts/cards.md"
FILLER = "".join(f"Line {number}.\n" for number in range(12))
TEXT = f"# Cards\n\n- [x] Buy one.\n- [ ] Send one.\n{FILLER}- [ ] Print one.\n"
EDITED = TEXT.replace("Send one.\n", "Send one.\n- [ ] A card never expires.\n")
PDF = b"%PDF-1.7\n\0\1"


def expiry(**changes):
    support = [{"path": PATH, "line": 3, "quote": "Buy one."}]
    values = {"quote": "A card never expires.", "extra": {"support": support}}
    return Claim(**{"title": "Cards never expire", "path": PATH} | values | changes)


def tick(text, words):
    return text.replace(f"[ ] {words}", f"[x] {words}")


@pytest.mark.parametrize("on_base", [{}, {PATH: TEXT}])
@pytest.mark.parametrize("is_waived", [True, False])
def test_a_tick_costs_no_debate_and_changes_no_verdict(world, on_base, is_waived):
    world.github.commit("main", on_base | {"notes.md": "Notes.\n"})
    pull, text = world.open({PATH: EDITED}, expiry()), EDITED
    assert world.state(pull).places[0].supporting_files
    if is_waived:
        world.say(pull, "/multimind waive F1 The law says so.")
    for words in ("A card", "Send", "Print"):
        text = tick(text, words)
        assert world.push(pull, {PATH: text}).calls == []
        assert world.gate(pull) == ("success" if is_waived else "failure")
    assert world.push(pull, {PATH: text.replace("never", "seldom")}).calls


def test_a_pull_request_that_only_ticks_is_not_debated(world):
    world.github.commit("main", {PATH: TEXT})
    pull = world.open({PATH: tick(TEXT, "Send")})
    assert (world.opened.calls, world.gate(pull)) == ([], "success")


def test_a_blocker_goes_when_only_ticks_are_left_of_the_edit(world):
    world.github.commit("main", {PATH: TEXT})
    pull = world.open({PATH: EDITED}, expiry())
    world.push(pull, {PATH: tick(TEXT, "Send")})
    assert world.gate(pull) == "success"


def test_a_draft_that_moves_among_the_prds_is_debated_as_new(world):
    world.github.commit("main", {DRAFT: EDITED})
    pull = world.open({DRAFT: None, PATH: EDITED}, expiry())
    assert world.reason(pull).startswith("Blocked by F1.")


def test_a_prd_that_moves_to_where_a_program_obeys_it_is_read_as_code(world):
    world.settings("fail_on: {prd: never}\n")
    world.github.commit("main", {"docs/prd/open.txt": "0.0.0.0/0\n"})
    claim = Claim("Open to all", "config/prd/allowed-ips.txt", "0.0.0.0/0")
    pull = world.open({"docs/prd/open.txt": None, claim.path: "0.0.0.0/0\n"}, claim)
    assert world.gate(pull) == "failure"


@pytest.mark.parametrize(
    ("export", "gate"),
    [("PRD.pdf", "success"), ("export/prd.docx", "success"), ("b/PRD.pdf", "error"), ("PRD-2.pdf", "error")],
)
def test_only_the_export_of_a_readable_prd_is_set_aside(world, export, gate):
    assert world.gate(world.open({"PRD.md": TEXT, export: PDF})) == gate


@pytest.mark.parametrize(("export", "gate"), [("PRD.pdf", "success"), ("PRD.docx", "error")])
def test_a_word_file_that_changes_alone_is_no_export(world, export, gate):
    world.github.commit("main", {"PRD.md": TEXT})
    assert world.gate(world.open({export: PDF})) == gate


@pytest.mark.parametrize("name", ["plans/cards/", "plans/cards/index.md"])
def test_a_command_may_name_a_folder_or_an_index(world, name):
    shards = {"plans/cards/index.md": "- [Rules](rules.md)\n", "plans/cards/rules.md": "It never expires.\n"}
    world.github.commit("main", shards)
    pull = world.open({"a.py": "x = 1\n"})
    assert "It never expires." in world.say(pull, f"/multimind prd {name}").prompts("critique")
