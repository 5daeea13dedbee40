"""Reads the words of a command such as `waive` or `decide` into a decision, or refuses them."""

import re

from bot.gate.decisions import RefusalError
from bot.gate.state import State
from bot.gate.tracked import Decision, DecisionKind
from bot.lifecycle.request import Request

PLACEHOLDERS = ("REASON", "RAISON", "ARGUMENT", "TEXT", "TEXTE")  # pasted from our own hint
OVERFLOW = "overflow"
MAX_PATTERN = 300
_SECOND_COMMAND = re.compile(r"^\s*/multimind\b", re.IGNORECASE | re.MULTILINE)
_SECOND_ID = re.compile(r"(?:and |et |& )?(F\d+)\b\W*", re.IGNORECASE)
_OPTION = re.compile(r"(?:option |camp )?\**([AB])\**\s*(?:[.:,;—–]\s*|-\s+|\n|\Z)", re.IGNORECASE)
_TARGET = re.compile(r"""(?:`([^`\n]+)`|"([^"\n]+)"|(\S+?))[:,;]?(?:\s+(.*)|\Z)""", re.DOTALL)


def read_override(request: Request, head: str) -> Decision:
    decision = _decision("override", request, head)
    if not _is_a_reason(request.words):
        raise RefusalError("An override needs a reason for the record: /multimind override REASON.")
    return decision


def read_waiver(request: Request, head: str, state: State) -> Decision:
    """Reads what a waiver is for. With neither an id nor files, it is for the overflow."""
    decision = _decision("waive", request, head)
    if not request.id:
        return _waiver_without_an_id(decision, state)
    if not _is_a_reason(request.words):
        raise _incomplete_waiver()
    return _of_one_point(decision, state)


def read_unwaiver(request: Request, head: str, state: State) -> Decision:
    decision = _decision("unwaive", request, head)
    if not (request.id and _is_a_reason(request.words)):
        raise RefusalError("Name the point, and give a reason for the record: /multimind unwaive F3 REASON.")
    return _of_one_point(decision, state)


def read_challenge(request: Request, head: str, state: State) -> Decision:
    decision = _decision("challenge", request, head)
    if not (request.id and _is_a_reason(request.words)):
        raise RefusalError(
            "A challenge needs a point's id and your argument: /multimind challenge F3 ARGUMENT."
        )
    return _of_one_point(decision, state)


def read_decision(request: Request, head: str, state: State) -> Decision:
    """Reads a `decide`, whose words may start with the letter of an option."""
    decision = _decision("decide", request, head)
    if not (request.id and _is_a_reason(request.words)):
        raise RefusalError("A decision needs a point's id and what you decide: /multimind decide F3 TEXT.")
    if option := _OPTION.match(request.words):
        return decision.but(option="A" if option[1] in "Aa" else "B", reason=request.words[option.end() :])
    return _of_one_point(decision, state)


def _decision(kind: DecisionKind, request: Request, head: str) -> Decision:
    if _SECOND_COMMAND.search(request.words):
        raise _two_commands()
    event = request.event
    return Decision(
        kind=kind, by=event.author, reason=request.words, head=head, comment=event.comment, id=request.id
    )


def _waiver_without_an_id(decision: Decision, state: State) -> Decision:
    found = _TARGET.match(decision.reason)
    if not found or not _is_a_reason(found[4] or ""):
        raise _incomplete_waiver()
    target, decision = found[1] or found[2] or found[3], decision.but(reason=found[4])
    if target.lower() == OVERFLOW:
        return decision
    unread = any(one.unread or (one.failure and one.failure.unread) for one in state.results.values())
    if not unread or state.wait == "settings":
        raise _incomplete_waiver()
    return decision.but(files=target.removeprefix("./")[:MAX_PATTERN])


def _is_a_reason(words: str) -> bool:
    return any(map(str.isalnum, words)) and words not in PLACEHOLDERS


def _of_one_point(decision: Decision, state: State) -> Decision:
    """Refuses a second id. A reason may well start with `f32`, so that must be a point, or stand alone."""
    if second := _SECOND_ID.match(decision.reason):
        other = second[1].upper()
        if second[0] == decision.reason or (other != decision.id and state.point(other)):
            raise _two_commands()
    return decision


def _incomplete_waiver() -> RefusalError:
    return RefusalError(
        "A waiver needs a point's id and a reason for the record: /multimind waive F3 REASON."
    )


def _two_commands() -> RefusalError:
    return RefusalError("A comment takes one command, for one point. Write one comment for each.")
