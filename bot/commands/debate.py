"""`multimind review` and `multimind prd`."""

import json
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from bot.assist.proving import prove
from bot.commands.proving import checked_sandbox
from bot.commands.question import somebody_is_there
from bot.commands.saving import FailedWrites, check_folder, check_json, save_json, save_new, show
from bot.commands.setup import Setup, set_up
from bot.commands.sources import Source, read_source
from bot.debate.forecast import extremes
from bot.errors import UserError
from bot.gate.apply_debate import apply_run
from bot.gate.state import State
from bot.pipeline import commit_of, open_runner
from bot.providers.advice import ways_to_add_seats
from bot.providers.services import OPENROUTER
from bot.record.panel import Usage
from bot.render.estimate import estimate
from bot.render.plain import log_line
from bot.render.report import file_name, report
from bot.render.result import SCHEMA_VERSION, result
from bot.render.view import View
from bot.settings.model import REPORT_DIR

EXIT_STATUS = {"pass": 0, "blocked": 1, "incomplete": 3}


def main(arguments: Namespace) -> int:
    setup = set_up(arguments)
    if arguments.local and arguments.local.endswith((".diff", ".patch", ".md")):
        raise UserError("--local took {name} as its model. Put --local after the file.", name=arguments.local)
    folder = Path(arguments.out) if arguments.out else _relative(setup.root / setup.settings.report_dir)
    check_json(arguments.json)
    sandbox, source = checked_sandbox(arguments, setup), read_source(arguments, setup)
    if sandbox and not source.revision.merge_base:
        raise UserError("--prove needs the work tree or commits. Apply the diff, and review the work tree.")
    source.revision.proves = sandbox is not None
    if arguments.dry_run:
        return _dry_run(arguments, setup, source)
    check_folder(folder, "--out")
    revision, display = source.revision, setup.display
    settings = revision.settings
    with open_runner(revision, setup.environ, local=arguments.local) as runner:
        panel = runner.panel
        with closing(display):
            run = runner.run(source.name, source.topic, display)
            state = apply_run(State(), run, commit_of(revision))
            if sandbox:
                state, run = prove(runner, state, run, sandbox, display)
        view = View(state, settings)
        path, failed = None, FailedWrites()
        if run.worth_a_report:
            # Among a team's own documents, the next review must know it for a report by its name.
            is_shared = not arguments.out and setup.settings.report_dir != REPORT_DIR
            name = file_name(run.started, run.topic, source.number, "debate" if is_shared else "")
            with failed.held_back():
                path = save_new(folder, name, panel.scrub(report(run, view))).as_posix()
        if arguments.json:
            with failed.held_back():
                save_json(arguments.json, panel.scrub(result(run, view, path)))
        display.outcome(run, view, path)
        status = failed.conclude(display, EXIT_STATUS[view.gate.verdict])
    if path and not panel.interrupted and somebody_is_there():
        from bot.commands.next_step import offer

        offer(arguments, setup, revision, run, path, result(run, view, path))
    return status


def _dry_run(arguments: Namespace, setup: Setup, source: Source) -> int:
    revision, display = source.revision, setup.display
    settings, say = revision.settings, revision.settings.say
    # The price is worth knowing before there is a key, so the second try supposes one.
    for environ in (setup.environ, setup.environ | {OPENROUTER.key_variable: "supposed"}):
        with open_runner(revision, environ, local=arguments.local) as runner:
            forecasts, seats, enough = runner.forecasts(), runner.panel.seats(), runner.has_quorum
            savings = runner.savings
        if enough:
            break
        if environ is setup.environ:
            for line in (*ways_to_add_seats(seats, say), say("The estimate supposes an OpenRouter key.")):
                display.line(line)
    display.seated(seats)
    total = Usage.total(forecast.total for forecast in forecasts)
    clean, contested = extremes(forecasts)
    lines = [*estimate(forecasts, say), *savings]
    if (total.cost_usd or 0) > settings.max_cost_usd:
        lines.append(
            say(
                "That is over max_cost_usd, {cap}, so the debate would not start.",
                cap=say.money(settings.max_cost_usd),
            )
        )
    elif (contested.cost_usd or 0) > settings.max_cost_usd:
        lines.append(say("Near max_cost_usd the seats stop looking things up, and at it the debate stops."))
    failed = FailedWrites()
    with failed.held_back():
        show("\n".join(map(log_line, lines)), display.stream if arguments.json == "-" else sys.stdout)
    if arguments.json:
        values = {"schema_version": SCHEMA_VERSION, "dry_run": True, "usage": total.model_dump()}
        values["range"] = {"clean": clean.model_dump(), "contested": contested.model_dump()}
        values["seats"] = [
            seat.model_dump(include={"id", "model", "route", "status", "reason"}) for seat in seats
        ]
        with failed.held_back():
            save_json(arguments.json, json.dumps(values, indent=1) + "\n")
    return failed.conclude(display, 0 if enough else EXIT_STATUS["incomplete"])


def _relative(path: Path) -> Path:
    return path.relative_to(Path.cwd().resolve()) if path.is_relative_to(Path.cwd().resolve()) else path
