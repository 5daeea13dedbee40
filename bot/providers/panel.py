"""Sends the debate's calls to live seats, under one deadline and one budget."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime
from typing import Any

from bot.errors import ExplainedError, UserError
from bot.providers.attempt import ServiceText, Tokens, TryError
from bot.providers.concurrency import ConcurrencyLimit
from bot.providers.connectors import Connectors
from bot.providers.environment import keys_in, without_keys
from bot.providers.local.connector import LocalConnector, require_runtime
from bot.providers.local.model import find_local_model
from bot.providers.retries import SeatCaller, Sleep
from bot.providers.route import Route
from bot.providers.seating import SeatRoute, seat_local, seat_panel
from bot.record.panel import Call, Follow, R, Seat
from bot.settings import Settings
from bot.text import clip

QUOTED_CHARS = 240
LOOKING_SHARE = 0.5  # of the time and of the money; the rest is kept for answers
WAITING_SHARE = 0.5  # of the time that is left: beyond it, losing a seat beats losing the debate
GRACE_SECONDS = 0.5  # for a cancelled call to end its child process


@contextlib.contextmanager
def open_panel(
    settings: Settings,
    environ: Mapping[str, str],
    *,
    local: str | None = None,
    spent_usd: float = 0.0,
    in_action: bool = False,
    today: date | None = None,
    sleep: Sleep = asyncio.sleep,
) -> Iterator["LivePanel"]:
    """Picks the routes and starts the deadline. It makes no request and loads no model."""
    connector = None
    if local is None:
        seat_routes = seat_panel(settings, environ, today or datetime.now(UTC).date(), in_action)
    else:
        require_runtime()
        model = find_local_model(local, environ)
        seat_routes = seat_local(settings, model)
        seats = {p.seat.id: (p.seat.persona, p.route.max_text_chars) for p in seat_routes if p.route}
        connector = LocalConnector(model, seats, environ)
    panel = LivePanel(
        settings, seat_routes, Connectors(environ, connector), keys_in(environ), spent_usd, sleep
    )
    with contextlib.closing(panel):
        yield panel


class LivePanel:
    def __init__(
        self,
        settings: Settings,
        seat_routes: Sequence[SeatRoute],
        connectors: Connectors,
        keys: Sequence[str],
        spent_usd: float,
        sleep: Sleep,
    ) -> None:
        self.interrupted = False
        self.routes = {seat_route.seat.id: seat_route.route for seat_route in seat_routes if seat_route.route}
        self._settings = settings
        self._connectors = connectors
        self._keys = keys
        self._spent_before = spent_usd
        self._seats = {seat_route.seat.id: seat_route.seat for seat_route in seat_routes}
        limits = _concurrency_limits(list(self.routes.values()))
        self._callers = {
            seat: SeatCaller(route, connectors, limits[route.limit_group], sleep, self.scrub, self._max_wait)
            for seat, route in self.routes.items()
        }
        self._loop = asyncio.new_event_loop()
        self._running: dict[asyncio.Task[None], str] = {}  # with each one's seat
        self._ending: set[asyncio.Task[None]] = set()
        self._pending: dict[int, Call[Any]] = {}  # the calls that are about to be paid for
        self._halt_reason: str | None = None
        self._started = time.monotonic()

    def seats(self) -> list[Seat]:
        return [
            seat.but(usage=caller.usage, notes=tuple(self._notes(caller)))
            if (caller := self._callers.get(name))
            else seat
            for name, seat in self._seats.items()
        ]

    def prepare(self) -> None:
        """Loads the local model, if there is one, showing its download on standard error.

        The deadline starts afresh. Without this, the first call loads the model in silence.
        """
        if not (local := self._connectors.local) or self._halt_reason:
            return
        try:
            self._run([("", local.load(show_download=True))], seconds=None)
        except TryError as failure:
            raise UserError("{problem}", problem=self._explained(failure)) from None
        self._started = time.monotonic()

    def check_connections(self) -> bool:
        """Removes the seats that a proxy or certificate setting cuts off, and says if there were any."""
        any_removed = False
        for seat, route in self.routes.items():
            try:
                self._connectors.of(route)
            except TryError as failure:
                self._remove_seat(seat, failure)
                any_removed = True
        return any_removed

    def ask(
        self, calls: Sequence[Call[R]], done: Callable[[Call[R], bool], None], follow: Follow[R] | None = None
    ) -> list[R | None]:
        replies: list[R | None] = [None] * len(calls)
        unanswered = dict(enumerate(calls))

        async def answer(index: int, call: Call[R]) -> None:
            try:
                replies[index] = await self._ask_with_follow_ups(index, call, follow)
            except TryError as failure:
                self._remove_seat(call.seat, failure)
            done(unanswered.pop(index), replies[index] is not None)

        live = {
            index: call for index, call in unanswered.items() if self._seats[call.seat].status == "active"
        }
        self._pending = dict(live)
        if live and not self.halted():
            self._check_budget()
        if live and not self.halted():
            self._run([(call.seat, answer(index, call)) for index, call in live.items()], self.seconds_left())
        for call in unanswered.values():
            done(call, False)
        return replies

    def is_pressed(self) -> bool:
        settings = self._settings
        late = self.seconds_left() < settings.deadline_minutes * 60 * (1 - LOOKING_SHARE)
        allowance = settings.max_cost_usd - self._spent_before
        return late or self._spent() + self._pending_usd() > max(allowance, 0) * LOOKING_SHARE

    def halted(self) -> str | None:
        if not self._halt_reason and self.seconds_left() <= 0:
            self._deadline_passed()
        return self._halt_reason

    def halt(self, reason: str) -> None:
        """Ends the calls in flight and lets no other start. Safe from a signal handler or another thread."""
        if self._halt_reason:
            return
        self._halt_reason = reason
        with contextlib.suppress(RuntimeError):  # the panel is closed
            self._loop.call_soon_threadsafe(self._cancel)

    def scrub(self, text: str) -> str:
        return without_keys(text, self._keys)

    def close(self) -> None:
        try:
            self._loop.run_until_complete(self._connectors.close())
            self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        finally:
            self._loop.close()

    async def _ask_with_follow_ups(self, index: int, call: Call[R], follow: Follow[R] | None) -> R | None:
        """Returns the last reply of a conversation, or None when the panel halts between two turns."""
        try:
            while True:
                reply = await self._callers[call.seat].ask(call)
                if not (following := follow and follow(call, reply)):
                    return reply
                self._pending[index] = call = following
                self._check_budget()
                if self.halted():
                    return None
        finally:
            del self._pending[index]

    def _run(self, work: Sequence[tuple[str, Coroutine[Any, Any, None]]], seconds: float | None) -> None:
        self._running = {self._loop.create_task(job): seat for seat, job in work}
        self._ending = set()
        timer = None if seconds is None else self._loop.call_later(seconds, self._deadline_passed)
        try:
            self._loop.run_until_complete(asyncio.wait(self._running, return_when=asyncio.FIRST_EXCEPTION))
        finally:
            if timer:
                timer.cancel()
            self._cancel()
            self._loop.run_until_complete(asyncio.wait(self._running))
        errors = [task.exception() for task in self._running if not task.cancelled()]
        if error := next(filter(None, errors), None):
            raise error

    def _cancel(self, seat: str | None = None) -> None:
        for task, owner in self._running.items():
            if seat in (None, owner) and task not in self._ending:
                self._ending.add(task)
                self._end(task)

    def _end(self, task: asyncio.Task[None]) -> None:
        """Cancels a task until it ends, because a cancellation is lost if it lands as a connection opens."""
        if task.cancel():
            self._loop.call_later(GRACE_SECONDS, self._end, task)

    def _remove_seat(self, seat: str, failure: TryError) -> None:
        if self._seats[seat].status == "active":
            self._seats[seat] = self._seats[seat].but(status="out", reason=self._explained(failure))
            self._cancel(seat)

    def _notes(self, caller: SeatCaller) -> Iterator[str]:
        say = self._settings.say
        if caller.last_limit:
            yield say("Calls had to wait. {cause}", cause=self._explained(caller.last_limit))
        if caller.abandoned and caller.usage.cost_usd:
            yield say(
                "The cost of {seat} includes an estimate for abandoned tries: {n}.",
                seat=caller.route.seat,
                n=caller.abandoned,
            )

    def _explained(self, failure: TryError) -> str:
        values = {
            k: self._printable(v) if isinstance(v, ServiceText) else v for k, v in failure.values.items()
        }
        return self.scrub(ExplainedError(failure.template, **values).words(self._settings.say))

    def _printable(self, text: str) -> str:
        """Makes one short, printable line. Keys go first, since a shortened key could not be found."""
        printable = "".join(c if c.isprintable() else " " for c in self.scrub(text)[: QUOTED_CHARS * 10])
        return clip(" ".join(printable.split()).rstrip("."), QUOTED_CHARS)

    def seconds_left(self) -> float:
        return self._started + self._settings.deadline_minutes * 60 - time.monotonic()

    def _max_wait(self) -> float:
        return self.seconds_left() * WAITING_SHARE

    def _deadline_passed(self) -> None:
        self.halt(
            self._settings.say(
                "The deadline of {minutes} min passed. Raise deadline_minutes to allow more time.",
                minutes=f"{self._settings.deadline_minutes:g}",
            )
        )

    def _spent(self) -> float:
        return sum(caller.usage.cost_usd or 0 for caller in self._callers.values())

    def _pending_usd(self) -> float:
        return sum(self.routes[call.seat].cost(_expected(call)) or 0 for call in self._pending.values())

    def _check_budget(self) -> None:
        say, cap = self._settings.say, self._settings.max_cost_usd
        spent, estimate = self._spent_before + self._spent(), self._pending_usd()
        # OpenRouter bills even a model that has no listed price; other unpriced calls are outside the cap.
        charged = estimate or any(self._callers[call.seat].usage.cost_usd for call in self._pending.values())
        if charged and spent + estimate > cap:
            self.halt(
                say(
                    "The next calls would cost about {estimate}, on top of {spent} spent, and max_cost_usd "
                    "is {cap}. Raise max_cost_usd to go on.",
                    estimate=say.money(estimate),
                    spent=say.money(spent),
                    cap=say.money(cap),
                )
            )


def _expected(call: Call[R]) -> Tokens:
    written = call.size if call.reused and not call.added else 0
    return Tokens(call.size, call.shape.typical_tokens, cache_write=written)


def _concurrency_limits(routes: Sequence[Route]) -> dict[str, ConcurrencyLimit]:
    """Makes one limit for each group. A configured one beats the default, and the lowest holds."""
    ordered = sorted(routes, key=lambda route: (route.parallel_is_configured, -route.parallel))
    return {route.limit_group: ConcurrencyLimit(route.parallel) for route in ordered}
