"""Nine checks on a debate, computed from its record."""

from collections import Counter

from bot.i18n import phrase
from bot.record.debate import Debate
from bot.record.panel import QUORUM

PASS_MARK = 8


def checklist(debate: Debate, written: bool = True) -> list[tuple[str, bool]]:
    """Each check's untranslated name, and whether it is met. "There was none" meets a check."""
    critiques = Counter(reading.seat for reading in debate.readings)
    every_critique = all(critiques[seat] == debate.parts for seat in debate.finishers)
    accounted = {id_ for point in debate.points for id_ in (point.id, *point.twins)}
    divergences = [friction for friction in debate.frictions if friction.status == "divergence"]
    decided = debate.rounds >= 3
    return [
        (phrase("At least three seats"), len(debate.finishers) >= QUORUM),
        (phrase("Five rounds"), debate.rounds == 5),
        (phrase("Every critique recorded"), debate.rounds >= 1 and every_critique),
        (phrase("Frictions identified"), debate.rounds >= 2),
        (
            phrase("Debates held"),
            decided and all(one.speeches for one in debate.frictions if one.kind != "choice"),
        ),
        (phrase("Consensus identified"), decided and all(f.id in accounted for f in debate.findings)),
        (phrase("Divergences recorded"), decided and all(friction.last_camps for friction in divergences)),
        (phrase("Actions listed"), decided),
        (phrase("Report written"), written),
    ]
