"""The grammar that holds a tiny model to real lines and ids."""

from bot.debate.context import SubjectCall
from bot.providers.attempt import Attempt
from bot.providers.local.connector import ROOMY, TINY, grammar
from bot.providers.local.grounding import MAX_LINES, citations
from bot.record.subject import Change, Hunk, Line
from bot.replies import Ballot, Critique, Synthesis


def file_of(*texts, path="shop/é.py"):
    lines = tuple(Line(text[0], number, text[1:]) for number, text in enumerate(texts, 1))
    return Change(path, "modified", (Hunk(lines),))


def fields(shape, files=(), material="", ids=()):
    call = SubjectCall("gpt", shape, "", material, "", ids, without=frozenset({"lookups"}), files=files)
    return grammar(Attempt(call), TINY)["properties"]


def places(choices):
    return {tuple(one["properties"][name]["const"] for name in ("path", "line", "quote")) for one in choices}


def test_a_finding_can_quote_only_a_changed_line_that_was_shown():
    odd = 'say("a\\b",\t“é”)'
    files = [
        file_of(" kept = 1", f"+  {odd}", "-gone = 2", "+}", "+unshown = 3"),
        file_of("+kept = 1", path="b.c"),
    ]
    choices = fields(Critique, files, f"shop/é.py kept = 1 {odd} gone = 2 }}")["weaknesses"]["items"]["anyOf"]
    changed = {("shop/é.py", 2, odd), ("shop/é.py", 3, "gone = 2")}
    assert places(choices) == changed
    finding = choices[0]["properties"]
    assert finding["rule"] == finding["replacement"] == {"const": ""}
    assert places(finding["support"]["items"]["anyOf"]) == {*changed, ("shop/é.py", 1, "kept = 1")}


def test_no_finding_is_the_same_as_itself_and_no_divergence_is_invented():
    votes = fields(Ballot, ids=("F1", "F2"))["votes"]["prefixItems"]
    assert [vote["properties"]["same_as"]["enum"] for vote in votes] == [["", "F2"], ["", "F1"]]
    assert fields(Synthesis)["divergences"]["maxItems"] == 0


def test_a_model_with_room_finds_its_own_quotes():
    question = Attempt(SubjectCall("gpt", Critique, "", "shop/é.py a = 1", "", files=[file_of("+a = 1")]))
    assert grammar(question, ROOMY) == question.schema(ROOMY)


def test_a_long_subject_offers_its_changed_lines_first_and_a_paragraph_its_opening():
    texts = [*(f" a = {n}" for n in range(MAX_LINES)), "+" + "many words " * 50]
    offered = citations([file_of(*texts)], "shop/é.py" + "\n".join(texts))
    assert (len(offered), offered[0].quote) == (MAX_LINES, " ".join(["many words"] * 18))
