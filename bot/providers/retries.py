"""Sends one seat's calls with three tries each, within its route's limits, and counts every try."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_after_attempt

from bot.providers import failures
from bot.providers.attempt import OUTPUT_CAP, Attempt, RawReply, Retry, StreamProgress, Tokens, TryError
from bot.providers.concurrency import ConcurrencyLimit
from bot.providers.connectors import Connectors
from bot.providers.route import Route
from bot.providers.validation import read_reply
from bot.record.panel import Call, R, Usage
from bot.text import tokens

WAITS = (3, 5)
LONGEST_WAIT = 60
IDLE_SECONDS = 120  # between two events, once the model has begun to write
SETTLE_SECONDS = 3  # for OpenRouter to release what a finished call held
# An abandoned call is billed, and no bill comes. Much of its thinking is never shown, so it goes by the time.
TOKENS_A_SECOND = 50
UNANSWERED_SECONDS = 10  # a call that is ended sooner, with nothing back, may never have reached a model
Sleep = Callable[[float], Awaitable[None]]


@dataclass
class SeatCaller:
    route: Route
    connectors: Connectors
    concurrency: ConcurrencyLimit
    sleep: Sleep
    scrub: Callable[[str], str]
    max_wait: Callable[[], float]  # the seconds that one call may still wait for a limit to lift
    usage: Usage = field(default_factory=Usage)
    last_limit: TryError | None = None  # the last limit that a call waited for
    abandoned: int = 0  # tries whose tokens are estimates
    _paused: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def ask(self, call: Call[R]) -> R:
        """Returns the first valid reply, or raises the last try's `TryError`."""
        material, task, *added = map(self.scrub, call.texts)
        attempt = Attempt(replace(call, material=material, task=task, added=tuple(added)))
        max_wait = self.max_wait()

        async def send_within_limits() -> RawReply:
            """Sends one try. A limit that says when it lifts is waited out, and does not use up the try."""
            nonlocal max_wait
            while True:
                try:
                    return await self._send(attempt)
                except TryError as limit:
                    wait = max(limit.wait, WAITS[0])
                    if not limit.is_a_limit or wait > min(max_wait, self.max_wait()):
                        raise
                    self.last_limit = limit
                    if limit.retry is Retry.AFTER_OTHER_CALLS:
                        max_wait -= await self._wait_for_other_calls(wait)
                    else:
                        max_wait -= await self._wait_for_rate_limit(wait)

        async def one_try() -> R:
            nonlocal attempt
            try:
                raw = await send_within_limits()
                attempt = replace(attempt, reason_less=attempt.reason_less or raw.cut_off)
                reply = read_reply(raw, call.shape, self.route, self.scrub)
                if reply.only_asks and "lookups" in call.without:  # it must not pass for a clean review
                    raise failures.wrong_shape(self.route, "lookups: there are no more; give your answer")
                return reply
            except TryError as failure:
                reason_less = attempt.reason_less or failure.too_slow
                note = failure.note or attempt.note
                attempt = replace(attempt, note=note, reason_less=reason_less, is_a_retry=True)
                raise

        retrying = AsyncRetrying(
            stop=stop_after_attempt(len(WAITS) + 1),
            retry=retry_if_exception(
                lambda error: isinstance(error, TryError) and error.retry is not Retry.NEVER
            ),
            wait=_wait,
            sleep=self._sleep_between_tries,
            reraise=True,
        )
        reply: R = await retrying(one_try)
        return reply

    async def _send(self, attempt: Attempt) -> RawReply:
        async with self._paused:
            pass
        async with self.concurrency.slot():
            self._count(Tokens(), calls=1)
            try:
                raw = await self._send_with_timeout(attempt)
                if raw.failure and raw.failure.is_a_limit:
                    raise raw.failure
            except TryError as failure:
                if failure.retry is Retry.AFTER_OTHER_CALLS:
                    self.concurrency.lower()
                raise
            self.concurrency.record_success()
            return raw

    async def _send_with_timeout(self, attempt: Attempt) -> RawReply:
        """Sends under the route's time-out, which is extended for as long as the model keeps writing."""
        route, connector = self.route, self.connectors.of(self.route)
        now = asyncio.get_running_loop().time
        started = time.monotonic()
        last = now() + max(route.stream_timeout, route.timeout)
        timeout = asyncio.timeout(route.timeout)

        def extend_timeout() -> None:
            if not timeout.expired():
                timeout.reschedule(min(now() + IDLE_SECONDS, last))

        progress = StreamProgress(extend_timeout)
        try:
            async with timeout:
                raw = await connector.send(replace(attempt, progress=progress))
        except TimeoutError:
            self._count_abandoned(attempt, progress, time.monotonic() - started)
            if progress.tokens and timeout.when() != last:
                raise failures.stalled(route, IDLE_SECONDS) from None
            seconds = max(route.stream_timeout, route.timeout) if progress.tokens else route.timeout
            raise failures.timed_out(route, seconds) from None
        except (TryError, asyncio.CancelledError) as error:
            seconds = time.monotonic() - started
            if progress.begun or (not isinstance(error, TryError) and seconds > UNANSWERED_SECONDS):
                self._count_abandoned(attempt, progress, seconds)
            raise
        used = raw.tokens
        if (raw.text or progress.tokens) and not (used.input and used.output) and used.billed_usd is None:
            # A server that reports no usage must not slip under the budget.
            output = used.output or max(tokens(raw.text), progress.tokens)
            used = replace(used, input=used.input or attempt.size, output=output)
        self._count(used)
        return raw

    def _count_abandoned(self, attempt: Attempt, progress: StreamProgress, seconds: float) -> None:
        unseen = min(int(seconds * TOKENS_A_SECOND), self.route.output_cap or OUTPUT_CAP)
        self.abandoned += 1
        self._count(Tokens(attempt.size, max(progress.tokens, unseen)))

    def _count(self, used: Tokens, calls: int = 0) -> None:
        cost = self.route.cost(used)
        more = Usage(calls=calls, input_tokens=used.input, output_tokens=used.output, cost_usd=cost)
        self.usage = Usage.total((self.usage, more))

    async def _wait_for_rate_limit(self, seconds: float) -> float:
        """Pauses all of this seat's calls together. The other seats go on."""
        shared = self._paused.locked()
        async with self._paused:
            if not shared:
                await self.sleep(seconds)
        return seconds

    async def _wait_for_other_calls(self, seconds: float) -> float:
        """Waits for the stated time or until another call ends, whose reserved credit is then free."""
        success = asyncio.ensure_future(self.concurrency.next_success.wait())
        stated = asyncio.ensure_future(self.sleep(seconds))
        try:
            await asyncio.wait((success, stated), return_when=asyncio.FIRST_COMPLETED)
            if stated.done():
                return seconds
        finally:
            success.cancel()
            stated.cancel()
        await self.sleep(SETTLE_SECONDS)
        return SETTLE_SECONDS

    async def _sleep_between_tries(self, seconds: float) -> None:
        if seconds:
            await self.sleep(float(seconds))


def _wait(state: RetryCallState) -> float:
    failure = state.outcome.exception() if state.outcome else None
    if (
        not isinstance(failure, TryError)
        or failure.retry is Retry.AT_ONCE
        or state.attempt_number > len(WAITS)
    ):
        return 0
    return min(max(WAITS[state.attempt_number - 1], failure.wait), LONGEST_WAIT)
