"""All that a pull request's report is made from. The report carries it, so it outlasts the comment's room."""

import hashlib
import re

from bot.gate.packing import PACKED, Scrub, pack, unpack
from bot.gate.proofs import with_texts
from bot.gate.state import DebateEntry, State
from bot.gate.tracked import Decision, TrackedPlace
from bot.gate.verdict import blocks
from bot.record.base import Mode, Record
from bot.record.debate import Debate, Hearing
from bot.record.proof import Proof
from bot.record.run import Run
from bot.settings import Settings

VERSION = 1
_LAST_LINE = re.compile(rf"<!-- multimind:dossier (\d{{1,4}}) ({PACKED}) -->")


class Dossier(Record):
    debates: tuple[DebateEntry, ...] = ()  # every one; the rounds only of those that the report still shows
    hearings: tuple[Hearing, ...] = ()  # since the last of those
    decisions: tuple[Decision, ...] = ()
    blockers: tuple[TrackedPlace, ...] = ()  # every place that has blocked, in its fullest words
    lesser: tuple[TrackedPlace, ...] = ()  # the other open ones
    proofs: dict[str, Proof] = {}  # every test, by the id of its point  # noqa: RUF012
    inherited: str = ""  # a report that had no dossier, until a debate of every mode has replaced it
    text_hash: str = ""  # of the words above it, as they were written; the first reports have none

    @property
    def runs(self) -> list[Run]:
        return [one.run for one in self.debates if one.run]

    def shown(self, mode: Mode) -> tuple[Run, Debate] | None:
        """Finds the debate whose rounds the report shows for this mode."""
        return next(((run, one) for run in self.runs for one in run.debates if one.mode == mode), None)


def read_dossier(report: str) -> Dossier:
    found = _LAST_LINE.fullmatch(report.rstrip().rpartition("\n")[2])
    try:
        if found and int(found[1]) == VERSION:
            return Dossier.model_validate(unpack(found[2]))
    except ValueError:
        pass
    return Dossier(inherited=report)


def with_dossier(report: str, dossier: Dossier, scrub: Scrub) -> str:
    packed = pack(dossier.but(text_hash=hash_of_report(report)), scrub)
    return f"{report}\n<!-- multimind:dossier {VERSION} {packed} -->\n"


def is_as_written(file: str) -> bool:
    """Tells whether the file's own dossier shows that nobody has edited it."""
    report = file.removesuffix("\n").rpartition("\n")[0]
    return read_dossier(file).text_hash == hash_of_report(report)


def holds_an_unfixed_finding(dossier: Dossier, state: State) -> bool:
    """Tells whether the report describes a defect that may still be in the code, even a waived one."""
    places = {place.id: place for place in (*dossier.blockers, *dossier.lesser, *state.places)}
    debated = (point for run in dossier.runs for debate in run.debates for point in debate.points)
    return (
        bool(dossier.inherited)
        or not all(map(_is_fixed, places.values()))
        or any((point.follows or point.id) not in places for point in debated)
    )


def is_outdated_by_a_relapse(dossier: Dossier, state: State) -> bool:
    """Tells whether an earlier report describes a finding whose fix has since been taken back."""
    debated = (point.id for run in dossier.runs for debate in run.debates for point in debate.points)
    described = {*debated, *(place.id for place in dossier.blockers)}
    return any(place.id in described and not _is_fixed(place) for place in state.places)


def _is_fixed(place: TrackedPlace) -> bool:
    """Tells whether the defect is gone. Lines that the change never touched outlast their file's diff."""
    lines = place.point.place
    return place.status == "fixed" or (place.status == "gone" and lines is not None and lines.touched)


def hash_of_report(report: str) -> str:
    return hashlib.sha256(report.encode(errors="replace")).hexdigest()[:20]


def updated(dossier: Dossier, state: State, settings: Settings) -> Dossier:
    """Adds to the dossier all that the state owes to the report."""
    for entry in state.delivery.debates:
        dossier = _with_debate(dossier, entry, state)
    hearings = {one.key: one for one in (*dossier.hearings, *state.delivery.hearings)}
    decisions = {one.comment: one for one in dossier.decisions}
    for decision in (*state.decisions, *(place.waiver for place in state.places if place.waiver)):
        decisions.setdefault(decision.comment, decision)  # as first recorded, before any cut for room
    places = _places(dossier, state, settings)
    has_blocked = {place.id for place in dossier.blockers}
    has_blocked |= {one.id for one in places if blocks(one.point, settings) and one.status != "rejected"}
    lesser = (one for one in places if one.status == "open" and one.point.stands)
    replaced = bool(dossier.runs) and all(map(dossier.shown, state.modes))
    return dossier.but(
        hearings=tuple(hearings.values()),
        decisions=tuple(decision for _, decision in sorted(decisions.items())),
        blockers=tuple(place for place in places if place.id in has_blocked),
        lesser=tuple(place for place in lesser if place.id not in has_blocked),
        proofs=dossier.proofs | with_texts(state.proofs, dossier.proofs),
        inherited="" if replaced else dossier.inherited,
    )


def _places(dossier: Dossier, state: State, settings: Settings) -> list[TrackedPlace]:
    """Lists the places of the state, and those that it has had no room for."""
    known = {place.id: place for place in (*dossier.blockers, *dossier.lesser)}
    for run in filter(None, (entry.run for entry in state.delivery.debates)):
        for debate in run.debates:
            known = {id_: one for id_, one in known.items() if not _is_replaced(one, debate, settings)}
            new = (point for point in debate.points if point.stands and point.id not in known)
            known |= {point.id: TrackedPlace(point=point, commit=run.commit) for point in new}
    recorded = {place.id: _in_full(place, known.get(place.id), dossier) for place in state.places}
    return [
        *recorded.values(),
        *(p for p in known.values() if p.id not in recorded and _counts(p, state, settings)),
    ]


def _is_replaced(place: TrackedPlace, debate: Debate, settings: Settings) -> bool:
    """Tells whether a new finding at its lines replaces it. Any new reading replaces a lesser point."""
    if place.status != "open" or debate.invalid_reasons:
        return False
    if blocks(place.point, settings):
        return any(new.id != place.id and new.priority and new.is_at(place.point) for new in debate.points)
    return place.point.path in debate.paths


def _counts(place: TrackedPlace, state: State, settings: Settings) -> bool:
    """Tells whether a place that the state lacks is still worth showing."""
    result = state.result(place.point.mode)
    if place.status != "open":
        return True
    return bool(result.unrecorded if blocks(place.point, settings) else result.forgotten)


def _with_debate(dossier: Dossier, entry: DebateEntry, state: State) -> Dossier:
    """Adds a debate. The rounds behind a verdict never give way to a debate that holds less."""

    def replaces(debate: Debate) -> bool:
        if dossier.shown(debate.mode) is None and not dossier.inherited:
            return True
        return not debate.asked_nothing and not (debate.invalid_reasons and state.is_debated(debate.mode))

    entry = entry.but(rounds_lost=entry.run is None)
    modes = {debate.mode for debate in (entry.run.debates if entry.run else ()) if replaces(debate)}
    others: set[Mode] = {"review", "prd"}
    earlier = (_only(one, others - modes) for one in dossier.debates if one.summary != entry.summary)
    return dossier.but(
        debates=(*earlier, _only(entry, modes)),
        hearings=tuple(one for one in dossier.hearings if one.point.mode not in modes),
    )


def _only(entry: DebateEntry, modes: set[Mode]) -> DebateEntry:
    debates = tuple(debate for debate in (entry.run.debates if entry.run else ()) if debate.mode in modes)
    return entry.but(run=entry.run.but(debates=debates) if entry.run and debates else None)


def _in_full(place: TrackedPlace, before: TrackedPlace | None, dossier: Dossier) -> TrackedPlace:
    """Gives a place its fullest words, since the state cuts them when room is short."""
    debated = (one for run in dossier.runs for debate in run.debates for one in debate.findings)
    versions = [place.point, *(one for one in debated if one.id == place.id)]
    if before:
        versions.append(before.point)
    fullest = max(versions, key=lambda point: len(point.detail) + len(point.fix))
    point = place.point.but(title=fullest.title, detail=fullest.detail, fix=fullest.fix)
    if point.place and not point.place.text and fullest.place:
        point = point.but(place=point.place.but(text=fullest.place.text))
    return place.but(point=point)
