"""What every round needs: who is still in, how to ask them, and the code that a point rests on."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import TypeVar

from bot.debate import prompts
from bot.debate.looking import Looking
from bot.record.debate import Look, Progress, Unwatched
from bot.record.panel import QUORUM, Call, Follow, Panel, R, Seat
from bot.record.point import Point
from bot.record.subject import Change, Lookup, Part, Passage, Place, Subject
from bot.replies import Critique, LookupRequest, Ranking
from bot.settings import Settings
from bot.text import clip, tokens

T = TypeVar("T")
# The code that a call of rounds 2 and 3 brings, in tokens. A seat that needs more looks it up.
MIN_PASSAGE_TOKENS = 1800
POINT_TOKENS = 200
SUPPORT_TOKENS = 130
BLIND_POINT_TOKENS = 1500  # where seats cannot look, code guesses at definitions and callers for them


@dataclass(frozen=True)
class SubjectCall(Call[R]):
    """A call with the subject's files, for a route whose grammar can hold quotes to their lines."""

    files: Sequence[Change] = field(default=(), compare=False, repr=False)


@dataclass
class DebateContext:
    subject: Subject
    panel: Panel
    lookup: Lookup
    settings: Settings
    today: date
    progress: Progress = field(default_factory=Unwatched)
    cut: bool = False  # a call went unanswered because the panel was halted
    # By mode, part size and chosen files. The estimate and the debate share it, and split the subject once.
    splits: dict[object, list[Part]] = field(default_factory=dict)
    looks: list[Look] = field(default_factory=list)
    resting: Collection[str] = ()  # see `effort.py`
    critiques: dict[tuple[int, str], Critique] = field(default_factory=dict)  # by part and seat

    def active(self) -> list[Seat]:
        return [seat for seat in self.panel.seats() if seat.status == "active"]

    def seats(self) -> list[Seat]:
        """Lists the seats that take part."""
        return [seat for seat in self.active() if seat.id not in self.resting]

    def ids(self) -> list[str]:
        return [seat.id for seat in self.seats()]

    @property
    def can_go_on(self) -> bool:
        return not self.cut and len(self.seats()) >= QUORUM

    @cached_property
    def window(self) -> int:
        """Every seat reads the same text, so the smallest window counts."""
        return min((seat.window for seat in self.active()), default=Seat.model_fields["window"].default)

    @cached_property
    def has_repository(self) -> bool:
        """Whether the seats get to see more than the subject."""
        settings = self.settings
        return bool(settings.first_look_tokens or settings.lookup_turns) and self.lookup.has_repository()

    def lookup_turns(self, round_: int) -> int:
        turns = self.settings.lookup_turns if self.has_repository else 0
        return turns if round_ == 1 else min(turns, 1)

    def call(
        self,
        seat: Seat,
        shape: type[R],
        material: str,
        task: str,
        ids: Sequence[str] = (),
        *,
        without: Collection[str] = (),
        reused: int = 0,
    ) -> Call[R]:
        language = self.settings.language
        system = prompts.system(seat, self.subject, self.today, language, judges=shape is not Ranking)
        left_out = frozenset(without if self.has_repository else {*without, "support"})
        files = self.subject.files
        return SubjectCall(
            seat.id, shape, system, material, task, tuple(ids), without=left_out, reused=reused, files=files
        )

    def investigate(self, round_: int, calls: Sequence[Call[R]]) -> list[tuple[Call[R], R]]:
        """As `ask`, and each seat may look things up before it answers."""

        def watch(seat: str, requests: Sequence[LookupRequest]) -> None:
            short = [one.model_copy(update={"target": clip(one.target, 200)}) for one in requests]
            self.looks += [Look(seat=seat, round=round_, request=one) for one in short]
            self.progress.looked(seat, short)

        looking = Looking(self.lookup, self.panel, self.window, self.lookup_turns(round_), watch)
        return self._answered(calls, [looking.opened(call) for call in calls], looking.follow)

    def ask(self, calls: Sequence[Call[R]]) -> list[tuple[Call[R], R]]:
        """The calls that were answered, in the order given."""
        return self._answered(calls, calls, None)

    def _answered(
        self, calls: Sequence[Call[R]], sent: Sequence[Call[R]], follow: Follow[R] | None
    ) -> list[tuple[Call[R], R]]:
        if not calls:
            return []
        self.progress.asked([call.seat for call in calls])
        replies = self.panel.ask(sent, lambda call, ok: self.progress.answered(call.seat, ok), follow)
        active = self.ids()
        pairs = list(zip(calls, replies, strict=True))
        self.cut |= any(reply is None and call.seat in active for call, reply in pairs)
        return [(call, reply) for call, reply in pairs if reply is not None]

    def passages(self, points: Sequence[Point], support: Sequence[Place], beside: str) -> Sequence[Passage]:
        """The code around these points and supporting lines, in the room that the other text leaves."""
        wanted = [(p.path, p.line, f"{p.title} {p.detail} {p.place.text if p.place else ''}") for p in points]
        wanted += [(place.path, place.line, place.text) for place in support]
        room = self.window - self.overhead - tokens(beside)
        return self.lookup.passages(wanted, max(min(self.passage_tokens(len(points), len(support)), room), 0))

    def passage_tokens(self, points: int, support: int) -> int:
        # Whether a requirement is missing shows only in the whole document.
        can_ask = self.lookup_turns(2) and self.subject.mode == "review"
        each = POINT_TOKENS if can_ask else BLIND_POINT_TOKENS
        return max(each * points + SUPPORT_TOKENS * support, MIN_PASSAGE_TOKENS if points else 0)

    @cached_property
    def overhead(self) -> int:
        """The system prompt, and slack for fences and headings."""
        systems = (prompts.system(s, self.subject, self.today, self.settings.language) for s in self.active())
        return max(map(tokens, systems), default=0) + 200

    def batches(self, items: Sequence[T], text: Callable[[T], str], most: int) -> Iterator[list[T]]:
        """Groups whose texts fill at most a third of the window, which leaves room for their code."""
        batch: list[T] = []
        size = 0
        for item in items:
            cost = tokens(text(item))
            if batch and (len(batch) == most or size + cost > self.window // 3):
                yield batch
                batch, size = [], 0
            batch.append(item)
            size += cost
        if batch:
            yield batch


def plain_id(text: str | None) -> str:
    return (text or "").strip().lstrip("#").upper()
