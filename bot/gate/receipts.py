"""A copy of a decision, kept in the bot's reply to it, for when another run overwrites the comment."""

import hashlib
import re

from bot.gate import delivery
from bot.gate.decisions import is_recorded, without_overflow
from bot.gate.packing import PACKED, Scrub, pack, unpack
from bot.gate.state import State
from bot.gate.tracked import Decision, TrackedPlace
from bot.gate.verdict import count_unrecorded
from bot.gate.votes import is_covered
from bot.record.base import Record

VERSION = 1
_LINE = re.compile(rf"^<!-- multimind:receipt {VERSION} ({PACKED}) -->", re.MULTILINE)


class Receipt(Record):
    """A decision, with what it did and the state that it did it to."""

    decision: Decision
    key: str = ""  # of that state; one that was started afresh has another
    digest: str = ""
    debates: int = 0
    places: tuple[TrackedPlace, ...] = ()  # as the decision left them
    waived_files: tuple[str, ...] = ()


def receipt_line(state: State, comment: int, scrub: Scrub) -> str:
    """Writes the hidden line for the reply to that command, if the state holds its decision."""
    decision = next((one for one in state.decisions if one.comment == comment), None)
    if decision is None:
        return ""
    if decision.kind == "challenge":
        places = [place for place in state.places if place.point.lead == decision.id]
    else:
        places = [place for place in state.places if place.waiver and place.waiver.comment == comment]
    receipt = Receipt(
        decision=decision,
        key=state.key,
        digest=state.digest,
        debates=state.debates,
        places=tuple(places),
        waived_files=state.waived_files if decision.files else (),
    )
    return f"<!-- multimind:receipt {VERSION} {pack(receipt, scrub)} -->"


def seal(line: str) -> str:
    """Returns the hash that a status carries to vouch for that line."""
    return hashlib.sha256(line.encode()).hexdigest()[:24]


def receipt_in(reply: str, seals: set[str]) -> Receipt | None:
    """Reads the receipt in a reply, if one of these seals vouches for it."""
    found = _LINE.search(reply)
    return Receipt.model_validate(unpack(found[1])) if found and seal(found[0]) in seals else None


def replay(state: State, receipt: Receipt) -> State:
    """Puts a lost decision back on the record, and gives it its effect where that still holds."""
    decision = receipt.decision
    if is_recorded(state, decision.comment) or receipt.key != state.key:
        return state
    if decision.kind == "override" and decision.head != state.authors_head:
        return state
    later = (one for one in state.decisions if one.comment > decision.comment and one.kind != "decide")
    if decision.kind != "decide" and not any(one.id == decision.id != "" for one in later):
        state = _with_effect(state, receipt)
    decisions = sorted((*state.decisions, decision), key=lambda one: one.comment)
    return delivery.add_change(state.but(decisions=tuple(decisions)))


def _with_effect(state: State, receipt: Receipt) -> State:
    decision, same_diff = receipt.decision, receipt.digest == state.digest
    if decision.kind == "override":
        return state.but(override=decision)
    if decision.kind == "unwaive":
        point = state.point(decision.id)
        return state.with_places(
            place.reopened() for place in (point.places_that_are("waived") if point else ())
        )
    if decision.files:
        return state.but(waived_files=tuple(dict.fromkeys((*state.waived_files, *receipt.waived_files))))
    if not decision.id:
        is_as_seen = same_diff and count_unrecorded(state) <= decision.unrecorded
        return without_overflow(state) if is_as_seen else state
    pairs = [(now, then) for then in receipt.places if (now := state.place(then.id))]
    if decision.kind == "waive":
        places = [now.but(status="waived", waiver=decision) for now, then in pairs if _stands(now, then)]
    elif same_diff and receipt.debates == state.debates:
        places = [then for now, then in pairs if not now.waiver]
    else:  # a later debate has voted again
        places = []
    return state.with_places(places).with_outdated_summary(places[0].point.mode) if places else state


def _stands(now: TrackedPlace, waived: TrackedPlace) -> bool:
    """Tells whether the place is still open on the waived lines, with no new copy, and is no graver."""
    if now.status != "open" or now.point.path != waived.point.path or not is_covered(waived, now.point):
        return False
    if now.file_digest == waived.file_digest != "":
        return True
    same_lines = bool(now.anchor) and now.anchor == waived.anchor and not now.point.stale
    return same_lines and now.copies <= waived.copies
