"""Sends the three local seats' calls, one at a time, to the process that runs the model."""

import asyncio
import importlib.util
import json
import re
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bot.debate.context import SubjectCall
from bot.errors import UserError
from bot.providers import processes
from bot.providers.attempt import Attempt, RawReply, Retry, ServiceText, Tokens, TryError
from bot.providers.json_values import count_at, text_at
from bot.providers.local.grounding import citations, grounded
from bot.providers.local.model import LocalModel
from bot.providers.schema import Bounds, Schema
from bot.replies import Critique, Synthesis

TINY_BYTES = 350_000_000  # weights under this size fill any room with noise, at a CPU's pace
TINY, ROOMY = Bounds(chars=48), Bounds(chars=700)
_RUNTIME_VARIABLES = ("HF_", "RAYON_", "PYTHON")
_ROUND = re.compile(r"^Round \d of \d: [^.]*\. ")


def require_runtime() -> None:
    if not all(importlib.util.find_spec(module) for module in ("mistralrs", "huggingface_hub")):
        raise UserError("--local needs the extra local. In Multi-Mind's folder, run: pip install '.[local]'")


class LocalConnector:
    def __init__(
        self, model: LocalModel, seats: Mapping[str, tuple[str, int | None]], environ: Mapping[str, str]
    ) -> None:
        """Takes each seat's persona and its `max_text_chars` in `seats`."""
        self._model = model
        self._seats = seats
        passed_on = {name: value for name, value in environ.items() if name.startswith(_RUNTIME_VARIABLES)}
        self._environ = processes.basic_environment(environ) | passed_on | {"RUST_LOG": "off"}
        self._worker: asyncio.subprocess.Process | None = None
        self._bounds = ROOMY
        self._unloadable: TryError | None = None

    async def load(self, show_download: bool = False) -> None:
        if self._unloadable:
            raise self._unloadable
        if self._worker:
            return
        model, script = self._model, str(Path(__file__).with_name("worker.py"))
        command = [sys.executable, "-P", script, model.source, model.gguf, "disk" if model.on_disk else "hub"]
        stderr = None if show_download else subprocess.DEVNULL
        self._worker = await processes.start(command, self._environ, stderr=stderr)
        ready = await self._exchange(b"")
        if "error" in ready:
            await self.close()
            self._unloadable = TryError(
                "{model} could not be loaded ({detail}). Check the name after --local, the network and the "
                "free memory.",
                retry=Retry.NEVER,
                model=model.name,
                detail=_cause(ready),
            )
            raise self._unloadable
        self._bounds = TINY if count_at(ready, "size") < TINY_BYTES else ROOMY

    async def send(self, attempt: Attempt) -> RawReply:
        await self.load()
        call = attempt.call
        persona, chars = self._seats[call.seat]
        bounds = Bounds(chars) if chars else self._bounds
        request = {"messages": messages(attempt, persona, bounds.terse), "schema": grammar(attempt, bounds)}
        reply = await self._exchange(json.dumps(request, ensure_ascii=False).encode(errors="replace") + b"\n")
        if "error" in reply:
            raise TryError(
                "{model} failed ({detail}). Try a smaller change, or another model.",
                model=self._model.name,
                detail=_cause(reply),
            )
        tokens = Tokens(count_at(reply, "input"), count_at(reply, "output"))
        return RawReply(text_at(reply, "text"), tokens=tokens, cut_off=reply["finish"] == "length")

    async def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            await processes.end(worker)

    async def _exchange(self, request: bytes) -> dict[str, Any]:
        worker = self._worker
        assert worker and worker.stdin and worker.stdout
        try:
            worker.stdin.write(request)
            reply: dict[str, Any] = json.loads(await worker.stdout.readline())
        except asyncio.CancelledError:
            await self.close()  # the only way to stop it writing
            raise
        except (OSError, ValueError):
            await self.close()
            return {"error": f"exit status {worker.returncode}"}
        return reply


def grammar(attempt: Attempt, bounds: Bounds) -> Schema:
    """Builds the reply's schema, in which only a tiny model is held to real lines.

    A model with room to write finds its own quotes, so that a false one shows a false claim.
    """
    call, schema = attempt.call, attempt.schema(bounds)
    if not (bounds.terse and isinstance(call, SubjectCall)):
        return schema
    return grounded(schema, citations(call.files, attempt.text), call.ids)


def messages(attempt: Attempt, persona: str, terse: bool = False) -> list[dict[str, str]]:
    """Builds the chat. The persona goes last, so that the three seats share one cached prefix."""
    paragraphs = attempt.call.system.split("\n\n")
    about_persona = [paragraph for paragraph in paragraphs if persona in paragraph][:1]
    shared = [paragraph for paragraph in paragraphs if paragraph not in about_persona]
    call, text = attempt.call, attempt.text
    # A tiny model writes about what it read last. Where the task holds the findings, that must be the task.
    if terse and call.shape in (Critique, Synthesis):
        task = _ROUND.sub("", call.task)  # or it opens with the next round's heading
        text = "\n\n".join(filter(None, (task, call.material, *call.added, attempt.note)))
    return [
        {"role": "system", "content": "\n\n".join(shared)},
        {"role": "user", "content": "\n\n".join([text, *about_persona])},
    ]


def _cause(reply: dict[str, Any]) -> ServiceText:
    """Returns the error without the stack trace that mistral.rs appends."""
    return ServiceText(text_at(reply, "error").partition("\n   0: ")[0])
