"""`multimind action`: the container's entry point. An event that is none of ours imports little."""

import gc
import os
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Mapping
from typing import TextIO

from bot.errors import ExplainedError, UserError
from bot.forge.github.events import CommandEvent, Event, Push, read_event
from bot.forge.github.runner import Runner
from bot.i18n import Words

COLLECT_AFTER = 200_000  # new objects: more than the imports make


def main(arguments: Namespace) -> int:
    # As process 1 of a container, Python would ignore SIGTERM.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    flags = {name: getattr(arguments, name) for name in ("config", "panel", "language", "local")}
    # Most of a short run is imports, which make many objects and no garbage.
    gc.set_threshold(COLLECT_AFTER)
    status = run(os.environ, sys.stdout, flags)
    gc.freeze()  # spares the interpreter a last search through all of them
    return status


def run(
    environ: Mapping[str, str],
    out: TextIO,
    flags: Mapping[str, str | None] = {},
    sleep: Callable[[float], None] = time.sleep,
) -> int:
    runner = Runner(environ, out)
    say = Words(flags.get("language") or "en")
    try:
        event = read_event(environ)
        runner.mask_keys()
        if event is None or _is_for_another_job(event, runner.input("name").lower()):
            print(say("This event asks nothing of Multi-Mind."), file=out)
            return 0
        if isinstance(event, Push | CommandEvent) and event.powerless:
            words = say(
                "A run for a fork has no keys and cannot write. To have this pull request debated, "
                "somebody with write access comments `/multimind` in its conversation."
            )
            runner.annotate("notice", words)
            runner.summarise(words)
            runner.outputs({"verdict": "incomplete", "p0-count": "0"})
            return 0
        if not runner.environ["GITHUB_TOKEN"]:
            raise UserError("There is no GitHub token. Leave the input github-token out, or give it one.")
        from bot.lifecycle.dispatch import handle

        status = handle(runner, event, flags, sleep)
        if status == 0 and "GITHUB_OUTPUT" in runner.unwritten:  # a later step must not read that as a pass
            return UserError.exit_status
        return status
    except ExplainedError as error:
        runner.annotate("error", error.words(say))
        return error.exit_status


def _is_for_another_job(event: Event, name: str) -> bool:
    """A real command is not dropped here: if no job has that name, one of them must say so."""
    if not isinstance(event, CommandEvent):
        return False
    return event.command.job not in ("", name) and event.command.verb in ("help", "unknown")
