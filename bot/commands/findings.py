"""`multimind findings`: the open points of a pull request or of a saved result. It calls no model."""

import sys
from argparse import Namespace
from pathlib import Path

from bot.assist.saved import parse_memory
from bot.code.worktree import repository_at
from bot.commands.debate import EXIT_STATUS
from bot.commands.saving import check_json, save_json, show
from bot.commands.setup import Setup, read_file, set_up
from bot.errors import UserError
from bot.gate.memory import Memory
from bot.gate.scope import Scope, file_of_job
from bot.render.brief import fix_brief
from bot.render.plain import log_text
from bot.render.result import memory_of, result
from bot.render.status import headline, obstacles
from bot.render.view import View
from bot.settings import DEFAULT_PATH, Settings, parse_settings


def main(arguments: Namespace) -> int:
    setup = set_up(arguments)
    _check_target(arguments)
    if arguments.result:
        saved = parse_memory(read_file(arguments.result), arguments.result)
        view = View(saved.memory.state, setup.settings.model_copy(update={"fail_on": saved.memory.fail_on}))
        name, report, memory = arguments.result, saved.report, saved.memory
    else:
        name, view, memory = _of_a_pull_request(arguments, setup)
        report = view.state.report.path if view.state.report.commits else ""
    if arguments.json:
        save_json(arguments.json, result(None, view, report or None, memory=memory, only_open=True))
    if arguments.json != "-":
        show(log_text(_as_text(name, view)), sys.stdout)
    return EXIT_STATUS[view.gate.verdict]


def _check_target(arguments: Namespace) -> None:
    """Keeps `findings --json RESULT` from writing over the result that it was meant to read."""
    check_json(arguments.json)
    if arguments.json in (None, "-") or arguments.pr or not Path(arguments.json).is_file():
        return
    if not arguments.result or Path(arguments.result).resolve() == Path(arguments.json).resolve():
        raise UserError(
            "--json would write over {name}. To read it, put it before --json. Or else name a new file.",
            name=arguments.json,
        )


def _of_a_pull_request(arguments: Namespace, setup: Setup) -> tuple[str, View, Memory]:
    from bot.commands.pull_state import pull_of_this_branch, recorded_state
    from bot.forge.errors import as_bad_input
    from bot.forge.github.address import open_pull

    job = Scope.of(arguments.name or "").name
    path = file_of_job(DEFAULT_PATH, job)
    with as_bad_input():
        forge, number = (
            open_pull(arguments.pr, setup.environ)
            if arguments.pr
            else pull_of_this_branch(repository_at(setup.root), setup.environ)
        )
        pull, name = forge.pull(number), f"{forge.name}#{number}"
        state, rules = recorded_state(forge, pull, job), forge.file(path, f"refs/heads/{pull.base}")
    if state is None:
        raise UserError(
            "{name} has no debate on record. Comment /multimind there, or add --name for a named job.",
            name=name,
        )
    fail_on = (parse_settings(rules, path) if rules else Settings()).fail_on
    view = View(state, setup.settings.model_copy(update={"fail_on": fail_on}), job=job)
    return name, view, memory_of(view, pull.head)


def _as_text(name: str, view: View) -> str:
    say, state = view.say, view.state
    lines = [f"{name} · {headline(view)}", *obstacles(view)]
    if state.undebated():
        lines.append(say("The latest commit has had no debate, so these points may be out of date."))
    if left_out := view.gate.unrecorded + sum(state.result(mode).forgotten for mode in state.results):
        lines.append(say("The comment had no room for {n} more, which are in the report.", n=left_out))
    if view.waived:
        lines.append(say("Waived, and left out: {ids}.", ids=", ".join(one.id for one in view.waived)))
    return "\n".join([*lines, "", fix_brief(view, view.left_to_do) or say("No point is open.")])
