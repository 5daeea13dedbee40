"""`multimind eval`."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from bot import data
from bot.assist import proving
from bot.commands.mining import mine
from bot.commands.proving import checked_sandbox
from bot.commands.saving import FailedWrites, check_folder, check_json, rescue, save_json, show
from bot.commands.setup import Setup, read_file, set_up
from bot.errors import UserError
from bot.evaluate import scorecard
from bot.evaluate.benchmark import recorded_rows
from bot.evaluate.casefile import check_ids, parse_cases, parse_recorded
from bot.evaluate.cases import Case
from bot.evaluate.comparison import compare, looks_up, with_lookups, without_lookups
from bot.evaluate.debater import CaseDebater, Opener, opener_of
from bot.evaluate.judge import find_judge
from bot.evaluate.progress import Tracker
from bot.evaluate.runner import CaseRun, Runner, plan
from bot.evaluate.stages import rows
from bot.evaluate.store import SCHEMA_VERSION, Store, conditions
from bot.evaluate.trials import Reader
from bot.gate.apply_debate import apply_run
from bot.gate.state import State
from bot.pipeline import DebateRunner, commit_of
from bot.proof.sandbox import Sandbox
from bot.providers.advice import ways_to_add_seats
from bot.providers.services import OPENROUTER
from bot.record.panel import Seat, Usage, has_quorum
from bot.record.proof import Proof
from bot.record.run import Run
from bot.render.log import Log
from bot.render.plain import log_line
from bot.settings import Settings

FOLDER = ".multimind/eval"
SHIPPED = Path(data.__file__).parent / "cases" / "cases.yml"
UNFINISHED = 3


def main(arguments: Namespace) -> int:
    setup = set_up(arguments)
    _check_flags(arguments)
    if arguments.recorded:
        return _recorded(arguments, setup)
    opposite = _opposite(setup.settings, arguments.no_lookups)
    if arguments.no_lookups:
        setup = replace(setup, settings=without_lookups(setup.settings))
    out = Path(arguments.out) if arguments.out else setup.root / FOLDER
    check_folder(out, "--out")
    chosen, labels = _chosen_cases(arguments, setup, out)
    cases = [(c.without_places() if arguments.judge_all else c, at) for c, at in chosen[: arguments.limit]]
    unplaced = next((case for case, _ in cases if case.needs_judge), None)
    if unplaced and not (arguments.judge or arguments.from_git):
        raise UserError(
            "Case {id} has a defect with no place, so a model must match the findings to it. "
            "Name one with --judge SEAT or --judge MODEL, or give each defect its place with at.",
            id=unplaced.id,
        )
    settings, environ = setup.settings, setup.environ
    seats = _seats(opener_of(settings, environ, arguments.local))
    if not has_quorum(seats):
        setup.display.seated(seats)
        for line in ways_to_add_seats(seats, settings.say):
            setup.display.line(line)
        environ = environ | {OPENROUTER.key_variable: "supposed"}
        seats = _seats(opener_of(settings, environ, arguments.local))
        if not (arguments.dry_run and has_quorum(seats)):
            return UNFINISHED
        setup.display.line(settings.say("The estimate supposes an OpenRouter key."))
    opener = opener_of(settings, environ, arguments.local)
    store = Store(out, conditions(settings, seats, arguments.prove))
    judge_name = _judge_name(arguments, [case for case, _ in cases], seats, setup)
    judge = find_judge(judge_name, seats, settings, environ, opener) if judge_name else None
    if pulls := sum(1 for case, _ in cases if case.pr):
        setup.display.line(
            settings.say.count(pulls, "Reading {n} pull request…", "Reading {n} pull requests…")
        )
    reader = Reader(setup.root, settings, setup.environ, read_file, arguments.prove)
    with opener(0) as panel:
        case_runs = [plan(reader.trial(case, folder), store, panel, judge) for case, folder in cases]
    setup.display.seated(seats)
    values: dict[str, Any] = {"folder": store.folder.as_posix(), "conditions": store.conditions}
    values |= {"labels": labels, "judge": judge.seat.model if judge else None}
    paid_seats = [*seats, judge.seat] if judge else seats
    estimate = _estimate(case_runs, paid_seats, store, setup)
    if arguments.dry_run:
        values |= {
            "dry_run": True,
            "usage": Usage.total(case_run.estimate for case_run in case_runs).model_dump(),
        }
        values["cases"] = [
            {"id": case_run.trial.case.id, "usage": case_run.estimate.model_dump()} for case_run in case_runs
        ]
        return _publish(arguments, setup, list(map(log_line, estimate)), values).conclude(setup.display, 0)
    for line in estimate:
        setup.display.line(line)
    opposite_store = Store(out, conditions(opposite, seats, arguments.prove))
    return _run(arguments, setup, case_runs, store, opposite_store, opener, values)


def _run(
    arguments: Namespace,
    setup: Setup,
    case_runs: Sequence[CaseRun],
    store: Store,
    opposite: Store,
    opener: Opener,
    values: dict[str, Any],
) -> int:
    say, sandbox = setup.settings.say, checked_sandbox(arguments, setup)
    prove = partial(_proofs, sandbox, setup) if sandbox else None
    store.begin()
    scored = sum(1 for case_run in case_runs if case_run.measured)
    tracker = Tracker(setup.display, scored, len(case_runs))
    with closing(CaseDebater(opener, arguments.local is not None, say, prove)) as debater:
        runner = Runner(setup.settings, store, debater, tracker)
        try:
            stopped = runner.run(case_runs)
        except KeyboardInterrupt:  # between two debates
            stopped = say("Stopped.")
    measured = [each for case_run in case_runs if (each := case_run.measured)]
    scores = rows(measured, [seat["id"] for seat in store.conditions["seats"]]) if measured else []
    lines = [scorecard.heading(measured, len(case_runs), say)]
    lines += ["", *scorecard.table(scores, say)] if scores else []
    comparison = compare(case_runs, opposite, looks_up(setup.settings))
    lines += ["", *comparison.lines(say)] if comparison else []
    notes = [say("Labels: {labels}.", labels=labels) for labels in values["labels"]]
    notes += scorecard.caveats(measured, say)
    spent = say.money(runner.spent.cost_usd if runner.spent.calls else 0)
    notes.append(say("This run cost {cost}. The debates are in {folder}.", cost=spent, folder=store.folder))
    if unfinished := len(measured) < len(case_runs):
        if stopped:
            notes.append(stopped)
        notes.append(say("To go on, run the same command again: it does only the cases that are not scored."))
    values |= {"complete": not unfinished, "usage": runner.spent.model_dump()}
    values |= {
        "scores": list(map(scorecard.row_values, scores)),
        "cases": list(map(scorecard.case_values, case_runs)),
        "comparison": comparison.values() if comparison else None,
    }
    failed = _publish(arguments, setup, [*lines, *map(log_line, notes)], values)
    if unsaved := runner.unsaved:
        failed.add(rescue(unsaved.path, unsaved.data, unsaved.cause, "--out"))
    return failed.conclude(setup.display, UNFINISHED if unfinished else 0)


def _proofs(sandbox: Sandbox, setup: Setup, runner: DebateRunner, run: Run) -> dict[str, Proof]:
    """Tests a case's points. The scores stay those of the debate, and the proofs are counted beside them."""
    state = apply_run(State(), run, commit_of(runner.revision))
    return proving.prove(runner, state, run, sandbox, Log(io.StringIO(), setup.settings.say))[0].proofs


def _opposite(settings: Settings, no_lookups: bool) -> Settings:
    """Returns the settings of the run that this one is compared with."""
    return without_lookups(settings) if looks_up(settings) and not no_lookups else with_lookups(settings)


def _check_flags(arguments: Namespace) -> None:
    check_json(arguments.json)
    if arguments.local and arguments.local.endswith((".yml", ".yaml", ".json", ".jsonl")):
        raise UserError("--local took {name} as its model. Put --local after the file.", name=arguments.local)
    if arguments.limit is not None and arguments.limit < 1:
        raise UserError("--limit needs a number of at least 1.")
    if arguments.from_git and arguments.cases:
        raise UserError("Give either files of cases or --from-git, not both.")
    if arguments.grep and not arguments.from_git:
        raise UserError("--grep needs --from-git.")
    if arguments.reversed and not arguments.from_git:
        raise UserError("--reversed needs --from-git.")
    if arguments.recorded and not arguments.cases:
        raise UserError("--recorded needs a file of recorded findings.")
    if arguments.judge_all and not arguments.judge:
        raise UserError("--judge-all needs --judge SEAT or --judge MODEL.")


def _chosen_cases(arguments: Namespace, setup: Setup, out: Path) -> tuple[list[tuple[Case, Path]], list[str]]:
    """Returns each case with the folder of its file, and who labelled the cases."""
    if arguments.from_git:
        mined, labels = mine(arguments, setup, out)
        return [(case, out) for case in mined], [labels]
    files = [
        (parse_cases(read_file(name), name), Path(name).parent) for name in arguments.cases or [str(SHIPPED)]
    ]
    cases = [(case, folder) for file, folder in files for case in file.cases]
    check_ids([case.id for case, _ in cases])
    return cases, list(dict.fromkeys(file.labels for file, _ in files if file.labels))


def _judge_name(
    arguments: Namespace, cases: Sequence[Case], seats: Sequence[Seat], setup: Setup
) -> str | None:
    """Mined cases get a judge unasked: dropping those with no place would drop the bugs that a diff hides."""
    if arguments.judge:
        return str(arguments.judge)
    if not any(case.needs_judge for case in cases):
        return None
    seat = next(seat.id for seat in seats if seat.status == "active")
    setup.display.line(
        setup.settings.say(
            "{seat} matches the defects that have no place. Name another judge with --judge.", seat=seat
        )
    )
    return seat


def _recorded(arguments: Namespace, setup: Setup) -> int:
    entries = [entry for name in arguments.cases for entry in parse_recorded(read_file(name), name)]
    check_ids([entry.id for entry in entries])
    if not (scores := recorded_rows(entries[: arguments.limit])):
        raise UserError("No case within --limit has a recorded review. Raise it.")
    values = {"complete": True, "scores": list(map(scorecard.row_values, scores))}
    lines = scorecard.table(scores, setup.settings.say)
    return _publish(arguments, setup, lines, values).conclude(setup.display, 0)


def _estimate(case_runs: Sequence[CaseRun], seats: Sequence[Seat], store: Store, setup: Setup) -> list[str]:
    say, cap = setup.settings.say, setup.settings.max_cost_usd
    left = [case_run.estimate for case_run in case_runs if not case_run.measured]
    total = Usage.total(left)
    lines = [
        say(
            "Cases to run: {left} of {total}. Estimate: {calls} calls, {sent} tokens in, {received} out, "
            "cost {cost}.",
            left=len(left),
            total=len(case_runs),
            calls=say.number(total.calls),
            sent=say.number(total.input_tokens),
            received=say.number(total.output_tokens),
            cost=say.money(total.cost_usd if left else 0),
        )
    ]
    if unknown := dict.fromkeys(seat.id for seat in seats if seat.status == "active" and not seat.price):
        lines.append(
            say(
                "No price is known for {seats}: that cost is outside the total and max_cost_usd.",
                seats=", ".join(unknown),
            )
        )
    if (total.cost_usd or 0) > cap:
        lines.append(
            say(
                "That is over max_cost_usd, {cap}, so a run stops before the last case. "
                "Raise it, or run the same command again to go on.",
                cap=say.money(cap),
            )
        )
    if store.others() and not store.folder.exists():
        lines.append(
            say("The saved debates are of another panel, other settings or other prompts, and are not used.")
        )
    return lines


def _seats(opener: Opener) -> list[Seat]:
    with opener(0) as panel:
        return panel.seats()


def _publish(
    arguments: Namespace, setup: Setup, lines: Sequence[str], values: dict[str, Any]
) -> FailedWrites:
    """Prints the lines and writes the JSON, each whatever becomes of the other."""
    failed = FailedWrites()
    with failed.held_back():
        show("\n".join(lines), setup.display.stream if arguments.json == "-" else sys.stdout)
    if arguments.json:
        text = json.dumps({"schema_version": SCHEMA_VERSION, **values}, indent=1) + "\n"
        with failed.held_back():
            save_json(arguments.json, text)
    return failed
