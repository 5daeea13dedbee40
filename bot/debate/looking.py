"""A seat's look-ups: while it asks, code appends the results to its call and asks again.

Look-ups are a field of the reply, because only half of the models take tools together with a schema, and
programs and local models take none. A call's text only grows, under one schema, as caches go by prefix.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.debate import prompts
from bot.record.panel import Call, Panel, R
from bot.record.subject import Lookup, Passage
from bot.replies import LookingReply, LookupRequest
from bot.text import clip, tokens

FIELDS = frozenset({"lookups", "notes"})
PER_TURN = 8
RESULT_TOKENS = 3000  # of a request that does not say where it ends
TURN_TOKENS = 12_000
MIN_TURN_TOKENS = 1500  # with less room than this, a turn shows too little to be worth its call
MAX_NOTES = 2000
_SLACK_TOKENS = 1000  # for the notes, the headings and a note on a misfit reply


@dataclass
class Looking:
    lookup: Lookup
    panel: Panel
    window: int
    turns: int  # of each call
    watch: Callable[[str, Sequence[LookupRequest]], None]

    def opened(self, call: Call[R]) -> Call[R]:
        """The call with an offer of look-ups, or without their fields where there can be none."""
        if not self._may_look(call):
            return replace(call, without=call.without | FIELDS)
        offer = prompts.prompt("lookups", most=PER_TURN, turns=self._turns_left(call))
        return replace(call, task=prompts.joined(call.task, offer))

    def follow(self, call: Call[R], reply: R) -> Call[R] | None:
        if not isinstance(reply, LookingReply) or not reply.lookups or "lookups" in call.without:
            return None
        if call.added and call.added[-1].endswith(prompts.note("last_turn")):
            return self._insisting(call) if reply.only_asks else None
        requests = list(dict.fromkeys(reply.lookups))[:PER_TURN]
        self.watch(call.seat, requests)
        notes = prompts.fence("Your notes", clip(reply.notes, MAX_NOTES))
        results = prompts.passages("What you asked to see", self._results(call, requests))
        block = prompts.joined(notes, results)
        grown = replace(call, added=(*call.added, block))
        if self._may_look(grown):
            block = prompts.joined(block, prompts.note("look_again", turns=self._turns_left(grown)))
            return replace(call, added=(*call.added, block), reused=len(grown.texts))
        return replace(call, added=(*call.added, prompts.joined(block, prompts.note("last_turn"))))

    def _insisting(self, call: Call[R]) -> Call[R]:
        """A seat that still only asks has reviewed nothing, so it gets a schema that cannot ask."""
        return replace(call, added=(*call.added, prompts.note("no_more")), without=call.without | FIELDS)

    def _results(self, call: Call[R], requests: Sequence[LookupRequest]) -> list[Passage]:
        # Half of the room is left for each further turn.
        room = self._room(call) // (1 if self._turns_left(call) == 1 else 2)
        room = min(TURN_TOKENS, room)
        results = {one: self.lookup.answer(one, min(_most_tokens(one), room)) for one in requests}
        # Short results stay whole, and long ones share what those leave.
        for done, request in enumerate(sorted(requests, key=lambda one: _size(results[one]))):
            share = room // (len(requests) - done)
            if _size(results[request]) > share:
                results[request] = self.lookup.answer(request, share)
            room -= _size(results[request])
        return list(results.values())

    def _may_look(self, call: Call[R]) -> bool:
        has_room = self._room(call) >= MIN_TURN_TOKENS
        return self._turns_left(call) > 0 and has_room and not self.panel.is_pressed()

    def _turns_left(self, call: Call[R]) -> int:
        return self.turns - len(call.added)

    def _room(self, call: Call[R]) -> int:
        return self.window - call.size - _SLACK_TOKENS


def _most_tokens(request: LookupRequest) -> int:
    if request.kind == "symbol":
        return TURN_TOKENS // 2
    return TURN_TOKENS if request.last > 0 else RESULT_TOKENS


def _size(result: Passage) -> int:
    return tokens(result.heading) + tokens(result.text)
