"""One pull request's page of the ledger: what its runs cost, and what became of its P0s. It holds no code."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from bot.gate.state import Charge, State
from bot.gate.tracked import TrackedPoint
from bot.record.base import Record

Fate = Literal["open", "fixed", "waived", "withdrawn"]
Standing = Literal["open", "merged", "closed"]


class JobRecord(Record):
    runs: tuple[Charge, ...] = ()
    p0: dict[str, Fate] = {}  # noqa: RUF012
    # The points, of any priority, that a test proved and the seats did not give up.
    proved: tuple[str, ...] = ()
    fixed_p1: tuple[str, ...] = ()
    report: str = ""  # the web address of its latest version


class Entry(Record):
    number: int = Field(ge=1, le=10**9)
    standing: Standing = "open"
    jobs: dict[str, JobRecord] = {}  # by name; an unnamed job has ""  # noqa: RUF012

    @property
    def runs(self) -> list[Charge]:
        return [run for job in self.jobs.values() for run in job.runs]

    def ending(self, fate: Fate) -> str:
        """Says what became of a P0, given what became of its pull request."""
        left_open = {"open": "open", "merged": "merged_over", "closed": "abandoned"}[self.standing]
        return left_open if fate == "open" else fate


def updated(entry: Entry, job: str, state: State, charges: Sequence[Charge] = (), report: str = "") -> Entry:
    """Adds all that the state knows. It adds nothing twice, so any run can make up for a failed write."""
    before = entry.jobs.get(job, JobRecord())
    runs = {run.id: run for run in (*before.runs, *charges, *state.spending.charges)}
    if not runs:
        return entry
    p0 = dict(before.p0)
    raised = {*p0, *(id_ for run in runs.values() for id_ in run.p0)}
    p0 |= {id_: "open" for id_ in raised if id_ not in p0}
    p0 |= {point.id: _fate(point) for point in state.points if point.id in raised or _is_open_p0(point)}
    proved = {*before.proved, *(id_ for id_, proof in state.proofs.items() if proof.is_proved)}
    proved -= {point.id for point in state.points if point.status in ("rejected", "withdrawn")}
    fixed_p1 = set(before.fixed_p1).difference(point.id for point in state.points)
    fixed_p1 |= {one.id for one in state.points if one.point.priority == "P1" and _fate(one) == "fixed"}
    record = JobRecord(
        runs=tuple(sorted(runs.values(), key=lambda run: run.at)),
        p0=dict(sorted(p0.items())),
        proved=tuple(sorted(proved)),
        fixed_p1=tuple(sorted(fixed_p1.difference(p0))),
        report=report or before.report,
    )
    return entry.but(jobs=entry.jobs | {job: record})


def _is_open_p0(point: TrackedPoint) -> bool:
    return point.status == "open" and point.point.priority == "P0" and not point.point.exemption


def _fate(point: TrackedPoint) -> Fate:
    """Says what became of a P0. One that the panel rated lower, or gave up in a challenge, was withdrawn."""
    if point.status == "open" and point.point.priority == "P0":
        return "open"
    if point.status in ("waived", "ignored"):  # people let it go, and no vote said whether it was right
        return "waived"
    return "fixed" if point.status in ("fixed", "gone") else "withdrawn"
