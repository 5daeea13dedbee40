"""A limit on the whole of a download. A client's own time-outs start again with every byte."""

import socket
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

Trace = Callable[[str, Mapping[str, Any]], None]


@contextmanager
def hanging_up_after(seconds: float) -> Iterator[Trace]:
    """Gives a `trace` extension for httpx, which cuts the request's connections when the time is up."""
    end = time.monotonic() + seconds
    with ExitStack() as cleanup:

        def trace(event: str, details: Mapping[str, Any]) -> None:
            if event.endswith(".connect_tcp.complete"):
                # A copy, because TLS takes the original over.
                connection = cleanup.enter_context(details["return_value"].get_extra_info("socket").dup())
                timer = threading.Timer(end - time.monotonic(), _hang_up, [connection])
                timer.daemon = True
                timer.start()
                cleanup.callback(timer.join)
                cleanup.callback(timer.cancel)

        yield trace


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):  # the other side was first
        connection.shutdown(socket.SHUT_RDWR)
