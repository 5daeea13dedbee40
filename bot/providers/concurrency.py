"""Limits the calls that are with one service at once, and adapts when it says that is too many."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class ConcurrencyLimit:
    def __init__(self, maximum: int) -> None:
        self._maximum = maximum
        self._allowed = float(maximum)
        self._running = 0
        self._slot_freed = asyncio.Event()
        self.next_success = asyncio.Event()  # set, and replaced, when a call has been answered

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        while self._running >= int(self._allowed):
            await self._slot_freed.wait()
        self._running += 1
        try:
            yield
        finally:
            self._running -= 1
            self._slot_freed.set()  # this wakes every call that waits now, even once it is cleared
            self._slot_freed.clear()

    def lower(self) -> None:
        """Lowers the limit to the number of calls that the service accepted. The refused call is running."""
        self._allowed = min(self._allowed, max(self._running - 1, 1))

    def record_success(self) -> None:
        """Raises the limit by one for each limit's worth of successes, as later rounds may cost less."""
        self._allowed = min(self._allowed + 1 / int(self._allowed), self._maximum)
        success, self.next_success = self.next_success, asyncio.Event()
        success.set()
