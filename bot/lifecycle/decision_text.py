"""Reads the words of `waive`, `override` or `challenge` into a decision, or refuses them."""

import re
from collections.abc import Callable

from bot.forge.github.events import CommandEvent
from bot.gate.decisions import RefusalError
from bot.gate.state import State
from bot.gate.tracked import Decision
from bot.secrets.detect import mask

PLACEHOLDERS = ("REASON", "RAISON", "ARGUMENT")  # pasted from our own hint
OVERFLOW = "overflow"
MAX_PATTERN = 300
_SECOND_COMMAND = re.compile(r"^\s*/multimind\b", re.IGNORECASE | re.MULTILINE)
_SECOND_ID = re.compile(r"(?:and |et |& )?(F\d+)\b\W*", re.IGNORECASE)
_TARGET = re.compile(r"""(?:`([^`\n]+)`|"([^"\n]+)"|(\S+?))[:,;]?(?:\s+(.*)|\Z)""", re.DOTALL)


def read_decision(
    event: CommandEvent, head: str, state: State, thread_id: str, scrub: Callable[[str], str]
) -> Decision:
    """A waiver with neither an id nor files is for the overflow."""
    command = event.command
    if _SECOND_COMMAND.search(command.words):
        raise _two_commands()
    words, id_ = mask(scrub(command.words)), command.id or thread_id
    decision = Decision(kind="waive", by=event.author, reason=words, head=head, comment=event.comment)
    if command.verb == "override":
        if not _is_a_reason(words):
            raise RefusalError("An override needs a reason for the record: /multimind override REASON.")
        return decision.but(kind="override")
    if command.verb == "waive" and not id_:
        return _waiver_without_an_id(decision, state)
    if command.verb == "waive" and not _is_a_reason(words):
        raise _incomplete_waiver()
    if not (id_ and _is_a_reason(words)):
        raise RefusalError(
            "A challenge needs a point's id and your argument: /multimind challenge F3 ARGUMENT."
        )
    if _names_a_second_point(words, id_, state):
        raise _two_commands()
    return decision.but(kind="waive" if command.verb == "waive" else "challenge", id=id_)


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


def _names_a_second_point(words: str, id_: str, state: State) -> bool:
    """A reason may well start with `f32` or `F5`, so it takes a point of that id, or nothing after it."""
    second = _SECOND_ID.match(words)
    if second is None:
        return False
    other = second[1].upper()
    return second[0] == words or (other != id_ and state.point(other) is not None)


def _incomplete_waiver() -> RefusalError:
    return RefusalError(
        "A waiver needs a point's id and a reason for the record: /multimind waive F3 REASON."
    )


def _two_commands() -> RefusalError:
    return RefusalError("A comment takes one command, for one point. Write one comment for each.")
