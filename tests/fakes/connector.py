"""Scripted models for the command line. The panel is the real one, and only HTTP is left out."""

import contextlib
import json

from bot.providers.attempt import RawReply, Tokens
from bot.providers.connectors import Connectors
from tests.servers.models import ModelServer, Request


class ScriptedConnector:
    def __init__(self, server, route):
        self._server, self._route = server, route

    async def send(self, attempt):
        route, call = self._route, attempt.call
        prompt = f"{call.system}\n\n{attempt.text}"
        request = Request(route.protocol, "", {}, {}, route.name, route.seat, call.shape.name, prompt)
        self._server.requests.append(request)
        reply = self._server.script(request)
        assert isinstance(reply, dict), "A fault needs HTTP: mark this test as a journey."
        text = json.dumps(reply)
        return RawReply(text, (route.name,), Tokens(len(prompt) // 4, len(text) // 4))


@contextlib.contextmanager
def scripted_models(script, monkeypatch, request):
    """Sets one key, and gives the stand-in. Only a child process or a `journey` reaches it over HTTP."""
    with ModelServer(script) as server:
        for name, value in server.environ().items():
            monkeypatch.setenv(name, value)
        if not request.node.get_closest_marker("journey"):
            monkeypatch.setattr(Connectors, "_make", lambda _, route: ScriptedConnector(server, route))
        yield server
