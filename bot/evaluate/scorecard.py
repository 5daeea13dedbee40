"""The scores as a table for people and as JSON for programs."""

from collections.abc import Sequence
from typing import Any

from bot.evaluate.intervals import Share
from bot.evaluate.runner import CaseRun
from bot.evaluate.scoring import Row
from bot.evaluate.stages import Measured, everything_said
from bot.i18n import Words, phrase
from bot.record.panel import Usage
from bot.render.plain import log_line

_STAGES = {
    "seat": phrase("{name} alone"),
    "union": phrase("plain union"),
    "ballot": phrase("after the ballot"),
    "debate": phrase("after the debate"),
}


def table(rows: Sequence[Row], say: Words, names: Sequence[str] = ()) -> list[str]:
    """Writes a Markdown table that is aligned for a terminal. `names` replace those of the rows' stages."""
    names = names or [_name(row, say) for row in rows]
    head = [say("reviewer"), say("precision"), say("recall"), "F1"]
    body = [
        [name, *(_share(s, say) for s in (row.precision, row.recall, row.f1))]
        for name, row in zip(names, rows, strict=True)
    ]
    if rows[0].stage == "recorded":
        head.append(say("cases"))
        body = [[*cells, say.number(len(row.cases))] for cells, row in zip(body, rows, strict=True)]
    else:
        head += [say("clean blocked"), say("faulty blocked"), say("cost a case")]
        for cells, row in zip(body, rows, strict=True):
            cost = row.usage.cost_usd
            cells += [_share(row.blocked(clean), say) for clean in (True, False)]
            cells.append(say.money(cost / len(row.cases) if cost else cost))
    widths = [max(map(len, column)) for column in zip(head, *body, strict=True)]
    lines = (head, ["-" * width for width in widths], *body)
    legend = say("In percent, with 95% intervals that allow for clustering by case.")
    return [*("| " + " | ".join(map(str.ljust, cells, widths)) + " |" for cells in lines), "", legend]


def heading(measured: Sequence[Measured], total: int, say: Words) -> str:
    cases = [each.trial.case for each in measured]
    return say(
        "Cases scored: {n} of {total}. Clean: {clean}. Known defects: {defects}.",
        n=len(cases),
        total=total,
        clean=sum(not case.defects for case in cases),
        defects=sum(len(case.defects) for case in cases),
    )


def caveats(measured: Sequence[Measured], say: Words) -> list[str]:
    seats = [seat for each in measured for seat in each.outcome.run.seats if seat.usage.calls]
    lines = []
    for clean, words in ((False, say("Faulty cases")), (True, say("Clean cases"))):
        cases = (each for each in measured if clean != bool(each.trial.case.defects))
        if proofs := [proof for each in cases for proof in each.outcome.proofs.values()]:
            proved = sum(proof.is_proved for proof in proofs)
            lines.append(
                say(
                    "{cases}: a test proved {n} of {total} P0s and P1s.",
                    cases=words,
                    n=proved,
                    total=len(proofs),
                )
            )
    if dropped := dict.fromkeys(seat.id for seat in seats if seat.status == "out"):
        lines.append(say("Some debates lost a seat after round 1: {seats}.", seats=", ".join(dropped)))
    if unpriced := dict.fromkeys(seat.id for seat in seats if seat.usage.cost_usd is None):
        lines.append(say("The costs leave out {seats}, whose price is unknown.", seats=", ".join(unpriced)))
    if judged := [each.judgement.usage for each in measured if each.judgement and each.judgement.usage.calls]:
        lines.append(say("Judging cost {cost} more.", cost=say.money(Usage.total(judged).cost_usd)))
    return lines


def row_values(row: Row) -> dict[str, Any]:
    shares = {"precision": row.precision, "recall": row.recall, "f1": row.f1}
    shares |= {"clean_blocked": row.blocked(clean=True), "faulty_blocked": row.blocked(clean=False)}
    return {
        "stage": row.stage,
        "name": row.name,
        "cases": len(row.cases),
        **{
            key: sum(getattr(each, key) for each in row.cases.values())
            for key in ("defects", "found", "unmatched")
        },
        **{key: value._asdict() if value else None for key, value in shares.items()},
        "usage": None if row.stage == "recorded" else row.usage.model_dump(),
    }


def case_values(case_run: CaseRun) -> dict[str, Any]:
    values: dict[str, Any] = {"id": case_run.trial.case.id, "defects": len(case_run.trial.case.defects)}
    if not (measured := case_run.measured):
        return values | {
            "status": "incomplete" if case_run.problem else "pending",
            "reason": case_run.problem or None,
        }
    debates, counts = measured.outcome.run.debates, measured.counts("debate")
    points = {point.id: point for debate in debates for point in debate.points}
    proofs = measured.outcome.proofs
    findings = [
        finding.model_dump(include={"id", "title", "path", "line", "severity", "finders"})
        | {
            "defects": sorted(measured.matches(finding)),
            "proof": proofs[finding.id].result if finding.id in proofs else None,
            "ballot_priority": points[finding.id].ballot_priority if finding.id in points else None,
            "priority": points[finding.id].priority if finding.id in points else None,
        }
        for finding in everything_said(debates)
    ]
    verdict = "blocked" if counts.blocked else "pass"
    return values | {"status": "scored", "verdict": verdict, "found": counts.found, "findings": findings}


def _name(row: Row, say: Words) -> str:
    return say(_STAGES[row.stage], name=row.name) if row.stage in _STAGES else log_line(row.name)


def _share(share: Share | None, say: Words) -> str:
    if share is None:
        return "-"
    return f"{say.number(100 * share.value, 1):>5} ({100 * share.low:.0f}-{100 * share.high:.0f})"
