"""The panel that a run opens, with the real seats and prices, and a script in place of the model services."""

from contextlib import contextmanager
from types import SimpleNamespace

from bot.providers.panel import open_panel
from bot.record.panel import Usage
from bot.text import tokens
from tests.cast import converse, prompt_of
from tests.servers.models import ModelServer

OUTPUT_TOKENS = 150


class FakeModels:
    """What all runs share: the script, and the calls so far."""

    url = "http://127.0.0.1:9"
    environ = ModelServer.environ

    def __init__(self, script):
        self.script, self.requests, self.panel = script, [], None

    @contextmanager
    def open_panel(self, settings, environ, **options):
        with open_panel(settings, environ, **options) as real:
            seats = real.seats()
        self.panel = FakePanel(self, seats)
        yield self.panel


class FakePanel:
    """A script's fault of any kind puts the seat out. Deadlines, tries and caps are the real panel's job."""

    def __init__(self, models, seats):
        self._models, self._seats = models, {seat.id: seat for seat in seats}
        self._usage = {seat.id: [] for seat in seats}
        self._halted, self.interrupted = None, False

    def seats(self):
        return list(self._seats.values())

    def prepare(self):
        pass

    def halted(self):
        return self._halted

    def halt(self, reason):
        self._halted = self._halted or reason

    def interrupt(self):
        """Does what a signal does to the real panel."""
        self.interrupted = True
        self.halt("The run was cancelled.")

    def seconds_left(self):
        return 600

    def is_pressed(self):
        return False

    def ask(self, calls, done, follow=None):
        replies = [converse(self._answer, call, follow) for call in calls]
        for name in {call.seat for call in calls}:
            self._seats[name] = self._seats[name].but(usage=Usage.total(self._usage[name]))
        for call, reply in zip(calls, replies, strict=True):
            done(call, reply is not None)
        return replies

    def _answer(self, call):
        seat = self._seats[call.seat]
        if self._halted or seat.status == "out":
            return None
        request = SimpleNamespace(
            seat=seat.id, model=seat.model, shape=call.shape.name, prompt=prompt_of(call), response=None
        )
        self._models.requests.append(request)
        reply = self._models.script(request)
        if not isinstance(reply, dict):
            self._usage[seat.id].append(Usage(calls=1, cost_usd=0))
            self._seats[seat.id] = seat.but(status="out", reason="The service did not accept the key.")
            return None
        size = tokens(request.prompt)
        cost = seat.price.of(size, OUTPUT_TOKENS) if seat.price else None
        self._usage[seat.id].append(
            Usage(calls=1, input_tokens=size, output_tokens=OUTPUT_TOKENS, cost_usd=cost)
        )
        request.response = reply
        return call.shape.model_validate(reply)
