"""HTTP on loopback, and the faults that a test injects."""

import contextlib
import gzip
import json
import re
import socket
import socketserver
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Reply:
    body: object = None  # bytes go out as they are, anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)


class RefusedError(Exception):
    def __init__(self, status, message, errors=None, headers=None):
        body = {
            "message": message,
            "documentation_url": "https://docs.github.com/rest",
            "status": str(status),
        }
        self.reply = Reply(body | ({"errors": errors} if errors else {}), status, dict(headers or {}))


@dataclass
class Request:
    method: str
    path: str
    body: object = None
    status: int | None = None  # None when the connection was dropped
    query: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict, repr=False)
    text: str = field(default="", repr=False)
    reply: Reply | None = field(default=None, repr=False)
    arrived: float = field(default_factory=time.monotonic, repr=False, compare=False)

    def __iter__(self):
        return iter((self.method, self.path, self.body, self.status))


@dataclass
class Fault:
    method: str
    path: str
    body: str = ""
    times: int | None = 1
    skip: int = 0
    before: Callable | None = None
    status: int | None = None
    headers: dict | None = None
    message: str = ""
    drop: bool = False
    took_effect: bool = False
    fired: int = 0

    def takes(self, request):
        if self.fired == self.times or not (
            re.fullmatch(self.method, request.method)
            and re.search(self.path, request.path)
            and re.search(self.body, request.text)
        ):
            return False
        if self.skip:
            self.skip -= 1
            return False
        self.fired += 1
        return True


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, answer):
        """`answer` turns a Request into a Reply, or into None to drop the connection."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.connections, self.crashes = answer, set(), []
        self._stopping = False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def stop(self):
        self._stopping = True
        with socket.create_connection(self.server_address):  # wakes the loop, which does not poll
            self._thread.join()
        for connection in list(self.connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.server_close()

    def _serve(self):
        while not self._stopping:
            self.handle_request()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections.add(self.connection)
        with contextlib.suppress(ConnectionError):
            super().handle()
        self.server.connections.discard(self.connection)

    def respond(self):
        address, data = urlsplit(self.path), self._body()
        request = Request(
            self.command,
            address.path,
            query=dict(parse_qsl(address.query, keep_blank_values=True)),
            headers={name.lower(): value for name, value in self.headers.items()},
            text=data.decode(),
        )
        try:
            reply = self.server.answer(request)
        except BaseException as error:  # raised again when the test leaves the `with`
            self.server.crashes.append(error)
            reply = RefusedError(500, repr(error)).reply
        if reply is None:
            self.close_connection = True
            return
        data = reply.body
        if not isinstance(data, bytes):
            data = b"" if data is None else json.dumps(data).encode()
        self.send_response_only(reply.status)
        headers = {"Content-Type": "application/json; charset=utf-8", "Content-Length": len(data)}
        for name, value in (headers | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def _body(self):
        """git compresses a long request, and sends a very long one in chunks."""
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        while self.headers.get("Transfer-Encoding") == "chunked":
            size = int(self.rfile.readline(), 16)
            data += self.rfile.read(size + 2)[:-2]
            if not size:
                break
        return gzip.decompress(data) if self.headers.get("Content-Encoding") == "gzip" else data

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = respond  # noqa: N815
