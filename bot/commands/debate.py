"""`multimind review` and `multimind prd`."""

import json
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from bot.assist.proving import prove
from bot.commands.proving import checked_sandbox
from bot.commands.question import somebody_is_there
from bot.commands.saving import FailedWrites, check_folder, check_json, save_json, save_new, save_over, show
from bot.commands.setup import Setup, set_up
from bot.commands.since import continued, earlier_report, read_earlier
from bot.commands.some_paths import paths_in_project
from bot.commands.sources import Source, read_source
from bot.debate.forecast import extremes
from bot.errors import UserError
from bot.gate.apply_debate import apply_run
from bot.gate.arrival import HeadUpdate, move_and_clear_wait
from bot.gate.dossier import hash_of_report
from bot.gate.memory import Memory, after_a_run
from bot.gate.plan import modes_to_debate
from bot.gate.state import State
from bot.pipeline import Plans, commit_of, open_runner, plans_for
from bot.providers.advice import ways_to_add_seats
from bot.providers.services import OPENROUTER
from bot.record.panel import Usage
from bot.record.run import Run
from bot.render.estimate import estimate
from bot.render.plain import log_line
from bot.render.report import file_name, full_report
from bot.render.result import SCHEMA_VERSION, result
from bot.render.view import View
from bot.settings.model import REPORT_DIR
from bot.subject.revision import Revision

EXIT_STATUS = {"pass": 0, "blocked": 1, "incomplete": 3}


def main(arguments: Namespace) -> int:
    setup = set_up(arguments)
    if arguments.local and arguments.local.endswith((".diff", ".patch", ".md")):
        raise UserError("--local took {name} as its model. Put --local after the file.", name=arguments.local)
    folder = Path(arguments.out) if arguments.out else _relative(setup.root / setup.settings.report_dir)
    arguments.path = paths_in_project(arguments.path, setup.root)
    earlier = read_earlier(arguments, setup)
    for target in _result_files(arguments):
        check_json(target)
    sandbox, source = checked_sandbox(arguments, setup), read_source(arguments, setup)
    if sandbox and (arguments.pr or not source.revision.merge_base):
        raise UserError("--prove needs the work tree or commits. Apply the diff, and review the work tree.")
    memory = earlier.memory if earlier else Memory(state=State(), fail_on=setup.settings.fail_on)
    revision = continued(source.revision, memory, arguments.since) if earlier else source.revision
    revision.proves = sandbox is not None
    commit = commit_of(revision, since=memory.state.places_commit if memory.state.places else "")
    state = move_and_clear_wait(memory.state.but(override=None, wait=None), HeadUpdate(commit))
    plans = plans_for(state, revision, modes_to_debate(state, revision.settings))
    if arguments.dry_run:
        return _dry_run(arguments, setup, revision, plans)
    check_folder(folder, "--out")
    display, settings = setup.display, revision.settings
    if earlier and not (plans or sandbox):
        display.line(settings.say("Nothing is new to the seats, so none is asked."))
    with open_runner(revision, setup.environ, plans, local=arguments.local) as runner:
        scrub = runner.panel.scrub
        with closing(display):
            run = runner.run(source.name, source.topic, display)
            state = apply_run(state, run, commit) if plans or not earlier else state
            if sandbox:
                state, run = prove(runner, state, run, sandbox, display)
        memory = after_a_run(memory, state, run, revision).but(selection=source.selection)
        view, path, failed = View(memory.state, settings), None, FailedWrites()
        if memory.dossier.debates and (run.worth_a_report or earlier):
            text = scrub(full_report(memory.dossier, view))
            with failed.held_back():
                old = earlier and earlier_report(earlier, folder, setup, moved=bool(arguments.out))
                name = _report_name(arguments, setup, run, source)
                path = (save_over(old, text) if old else save_new(folder, name, text)).as_posix()
                memory = memory.but(dossier=memory.dossier.but(text_hash=hash_of_report(text)))
        is_carried_over = earlier and not (plans or run.usage.calls)
        written = result(None if is_carried_over else run, view, path, scrub, memory)
        for target in _result_files(arguments):
            with failed.held_back():
                save_json(target, written)
        display.outcome(run, view, path)
        status = failed.conclude(display, EXIT_STATUS[view.gate.verdict])
    if path and not runner.panel.interrupted and somebody_is_there():
        from bot.commands.next_step import offer

        offer(arguments, setup, revision, run, path, written)
    return status


def _result_files(arguments: Namespace) -> list[str]:
    """Lists where the result goes. That of --since is updated, unless --json names another file."""
    is_kept = (
        arguments.json not in (None, "-") or arguments.dry_run or not Path(arguments.since or "").is_file()
    )
    return list(filter(None, [arguments.json, None if is_kept else arguments.since]))


def _report_name(arguments: Namespace, setup: Setup, run: Run, source: Source) -> str:
    # Among a team's own documents, the next review must know it for a report by its name.
    is_shared = not arguments.out and setup.settings.report_dir != REPORT_DIR
    return file_name(run.started, run.topic, source.number, "debate" if is_shared else "")


def _dry_run(arguments: Namespace, setup: Setup, revision: Revision, plans: Plans) -> int:
    display, settings, say = setup.display, revision.settings, revision.settings.say
    # The price is worth knowing before there is a key, so the second try supposes one.
    for environ in (setup.environ, setup.environ | {OPENROUTER.key_variable: "supposed"}):
        with open_runner(revision, environ, plans, local=arguments.local) as runner:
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
