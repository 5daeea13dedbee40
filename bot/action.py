"""`multimind action`: the container's entry point, which builds the clients and passes them in."""

import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import TextIO

from bot.errors import ExplainedError, UserError
from bot.forge.github.address import DEFAULT_API
from bot.forge.github.api import Api
from bot.forge.github.events import read_event
from bot.forge.github.forge import GitHubForge
from bot.forge.github.runner import ActionsRunner
from bot.forge.model import CommandEvent, Push
from bot.forge.protocol import Forge
from bot.i18n import Words
from bot.lifecycle.dispatch import handle
from bot.lifecycle.inputs import Inputs
from bot.pipeline import OpenPanel
from bot.providers.panel import open_panel


def main(arguments: Namespace) -> int:
    # As process 1 of a container, Python would ignore SIGTERM.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    flags = {name: getattr(arguments, name) for name in ("config", "panel", "language", "local")}
    return run(os.environ, sys.stdout, flags)


def connect(runner: ActionsRunner) -> Forge:
    environ = runner.environ
    api = Api(environ.get("GITHUB_API_URL") or DEFAULT_API, environ["GITHUB_TOKEN"])
    return GitHubForge(api, environ["GITHUB_REPOSITORY"], runner.scrub)


def run(
    environ: Mapping[str, str],
    out: TextIO,
    flags: Mapping[str, str | None] = {},
    connect: Callable[[ActionsRunner], Forge] = connect,
    open_panel: OpenPanel = open_panel,
) -> int:
    runner = ActionsRunner(environ, out)
    say = Words(flags.get("language") or "en")
    try:
        event = read_event(environ)
        runner.mask_keys()
        if event is None:
            print(say("This event asks nothing of Multi-Mind."), file=out)
            return 0
        if isinstance(event, Push | CommandEvent) and event.read_only:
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
        status = handle(connect(runner), runner, open_panel, _inputs(runner, flags), event)
        if status == 0 and "GITHUB_OUTPUT" in runner.unwritten:  # a later step must not read that as a pass
            return UserError.exit_status
        return status
    except ExplainedError as error:
        runner.annotate("error", error.words(say))
        return error.exit_status


def _inputs(runner: ActionsRunner, flags: Mapping[str, str | None]) -> Inputs:
    names = (one.name for one in fields(Inputs) if one.name != "local")
    values = {name: flags.get(name) or runner.input(name.replace("_", "-")) for name in names}
    return Inputs(**values, local=flags.get("local")).as_the_plan_says()
