"""`multimind doctor`: who can take a seat, by which route, until when, and what is missing."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime
from typing import TextIO

from bot.commands.proving import checked_sandbox, try_the_commands, what_is_missing
from bot.commands.setup import set_up
from bot.commands.trial_call import TrialCall, trial_call
from bot.i18n import Words
from bot.providers.advice import ways_to_add_seats
from bot.providers.panel import LivePanel, open_panel
from bot.providers.route import Route
from bot.providers.signals import halt_on_signals
from bot.record.panel import QUORUM, Seat, Usage, notes_on
from bot.render.plain import log_line
from bot.settings import Settings


def main(arguments: Namespace) -> int:
    setup = set_up(arguments)
    if sandbox := checked_sandbox(arguments, setup):
        return 0 if try_the_commands(setup, sandbox) else 3
    status = doctor(setup.settings, setup.environ, local=arguments.local, call=arguments.call, out=sys.stdout)
    print("", *map(log_line, what_is_missing(setup)), sep="\n")
    return status


def doctor(
    settings: Settings,
    environ: Mapping[str, str],
    *,
    local: str | None,
    call: bool,
    out: TextIO,
    today: date | None = None,
) -> int:
    """Makes no request unless `call` is set."""
    say, today = settings.say, today or datetime.now(UTC).date()
    with open_panel(settings, environ, local=local, today=today) as panel:
        cut_off = panel.check_connections()
        trial = _called(panel, settings, today) if call else TrialCall()
        seats, halt = panel.seats(), panel.halted()
    working = set(trial.seconds) if call else {seat.id for seat in seats if seat.status == "active"}
    lines = [say("Panel: {name}", name=settings.panel if local is None else "--local"), ""]
    for seat in seats:
        route = panel.routes.get(seat.id)
        lines.append(_heading(seat, _state(seat, seat.id in working, call, say), say))
        if seat.id in trial.seconds:
            lines += [f"    {line}" for line in _measures(seat, trial, say)]
        lines += [f"    {note}" for note in _notes(seat, route, today, say)]
    lines += ["", *notes_on(seats)]
    if halt:
        lines.append(halt)
    lines += _summary(seats, len(working), call, say)
    if len(working) < QUORUM and not (cut_off and len(panel.routes) >= QUORUM):  # no key would help then
        lines += ["", say("Ways to add seats:"), *(f"  - {way}" for way in ways_to_add_seats(seats, say))]
    print(panel.scrub("\n".join(lines)), file=out)
    return 0 if len(working) >= QUORUM else 3


def _called(panel: LivePanel, settings: Settings, today: date) -> TrialCall:
    with halt_on_signals(panel, settings.say):
        panel.prepare()
        return trial_call(panel, settings.language, today)


def _measures(seat: Seat, trial: TrialCall, say: Words) -> Iterator[str]:
    usage = seat.usage
    yield say(
        "{seconds} s · requests: {calls} · tokens: {input} in, {output} out · cost: {cost}",
        seconds=say.number(trial.seconds[seat.id], 1),
        calls=usage.calls,
        input=say.number(usage.input_tokens),
        output=say.number(usage.output_tokens),
        cost=say.money(usage.cost_usd),
    )
    if seat.id not in trial.lookers:
        yield say("It answered without a look-up, so that step is untested.")


def _state(seat: Seat, working: bool, called: bool, say: Words) -> str:
    if working:
        return say("answered") if called else say("configured")
    return say("out") if seat.status == "out" else say("not reached")


def _heading(seat: Seat, state: str, say: Words) -> str:
    model = say("{model} via {route}", model=seat.model, route=seat.route) if seat.route else seat.model
    return f"{seat.emoji} {seat.id:<9} {state:<11} {model}"


def _notes(seat: Seat, route: Route | None, today: date, say: Words) -> Iterator[str]:
    if seat.reason:
        yield seat.reason
    if route is None or seat.status == "out":
        return
    if day := route.listing.ends or route.listing.due:
        if day > today:
            yield say("This model is due to end here on {day}.", day=day)
        else:
            yield say("This model was due to end here on {day}, and may be gone.", day=day)
    if route.can_upgrade:
        yield say("`panel: current` seats its successor, {model}.", model=route.model.successor)
    if seat.price is None:
        yield say("Its price is unknown. Set seats.{seat}.price to have it estimated.", seat=seat.id)
    elif seat.price.input or seat.price.output:
        yield say(
            "A million tokens cost {input} in and {output} out.",
            input=say.money(seat.price.input),
            output=say.money(seat.price.output),
        )


def _summary(seats: list[Seat], working: int, called: bool, say: Words) -> Iterator[str]:
    counts = {"working": working, "seats": len(seats), "quorum": QUORUM}
    if called:
        yield say("Seats that answered: {working} of {seats}. A debate needs {quorum}.", **counts)
        if cost := Usage.total(seat.usage for seat in seats).cost_usd:
            yield say("This check cost {cost}.", cost=say.money(cost))
    else:
        yield say("Seats configured: {working} of {seats}. A debate needs {quorum}.", **counts)
        if working:
            yield say("No request was made. multimind doctor --call tries each seat with a small one.")
