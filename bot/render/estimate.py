"""What `--dry-run` prints: the forecast calls, tokens and cost."""

from collections.abc import Sequence

from bot.debate.forecast import Forecast, extremes
from bot.i18n import Words
from bot.record.panel import Usage


def estimate(forecasts: Sequence[Forecast], say: Words) -> list[str]:
    def line(name: str, usage: Usage) -> str:
        return say(
            "{name}: {calls} calls, {sent} tokens in, {received} out, cost {cost}",
            name=name,
            calls=usage.calls,
            sent=say.number(usage.input_tokens),
            received=say.number(usage.output_tokens),
            cost=say.money(usage.cost_usd),
        )

    names = dict.fromkeys(seat for forecast in forecasts for seat in forecast.seats)
    seats = {name: Usage.total(one.seats[name] for one in forecasts if name in one.seats) for name in names}
    lines = [say("An estimate for a typical debate. No request was made.")]
    lines += [
        line(name, usage) for name, usage in (*seats.items(), (say("Total"), Usage.total(seats.values())))
    ]
    clean, contested = extremes(forecasts)
    lines += [line(say("If the change is clean"), clean), line(say("If it is contested"), contested)]
    if any(len(forecast.seats) < len(forecast.contested) for forecast in forecasts):
        lines.append(
            say("Three seats read this small change, and all join if it is contested (effort: auto).")
        )
    every_seat = [pair for forecast in forecasts for pair in forecast.contested.items()]
    if unknown := dict.fromkeys(name for name, usage in every_seat if usage.calls and usage.cost_usd is None):
        lines.append(
            say(
                "No price is known for {seats}: that cost is outside the total and max_cost_usd.",
                seats=", ".join(unknown),
            )
        )
    return lines
