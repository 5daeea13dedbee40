"""The same cases with and without look-ups, from the saved debates of the two runs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.evaluate import scorecard
from bot.evaluate.runner import CaseRun
from bot.evaluate.scoring import Row
from bot.evaluate.store import Store
from bot.i18n import Words
from bot.render.plain import log_line
from bot.settings import Settings

_OFF = {"first_look_tokens": 0, "lookup_turns": 0}


def looks_up(settings: Settings) -> bool:
    return bool(settings.first_look_tokens or settings.lookup_turns)


def without_lookups(settings: Settings) -> Settings:
    return settings.model_copy(update=_OFF)


def with_lookups(settings: Settings) -> Settings:
    """Turns look-ups on with their default amounts, unless the settings already have them on."""
    return (
        settings
        if looks_up(settings)
        else settings.model_copy(update={name: getattr(Settings(), name) for name in _OFF})
    )


@dataclass(frozen=True)
class Comparison:
    on: Row
    off: Row

    def lines(self, say: Words) -> list[str]:
        lines = [say("Cases scored both with and without look-ups: {n}.", n=len(self.on.cases)), ""]
        names = [say("with look-ups"), say("without look-ups")]
        lines += scorecard.table([self.on, self.off], say, names)
        if gained := _found_more(self.on, self.off):
            lines.append(say("More was found with look-ups in: {cases}.", cases=log_line(", ".join(gained))))
        if lost := _found_more(self.off, self.on):
            lines.append(say("More was found without look-ups in: {cases}.", cases=log_line(", ".join(lost))))
        return lines

    def values(self) -> dict[str, Any]:
        pairs = {"with_lookups": (self.on, self.off), "without_lookups": (self.off, self.on)}
        return {
            name: scorecard.row_values(row) | {"found_more": _found_more(row, other)}
            for name, (row, other) in pairs.items()
        }


def compare(case_runs: Sequence[CaseRun], other: Store, these_look_up: bool) -> Comparison | None:
    """Only cases that both runs scored count, so that neither has the easier ones."""
    these, those = {}, {}
    for case_run in case_runs:
        case = case_run.trial.case
        twin = replace(case_run, outcome=other.load_valid(case.id, case_run.trial.key))
        if case_run.measured and twin.measured:
            these[case.id], those[case.id] = (
                case_run.measured.counts("debate"),
                twin.measured.counts("debate"),
            )
    if not these:
        return None
    on, off = (these, those) if these_look_up else (those, these)
    return Comparison(Row("debate", "with_lookups", on), Row("debate", "without_lookups", off))


def _found_more(row: Row, other: Row) -> list[str]:
    return [id_ for id_, counts in row.cases.items() if counts.found > other.cases[id_].found]
