"""Findings with one cause become one point, by the ballots' `same_as`."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from bot.debate import options
from bot.debate.evidence import MAX_POINT_SUPPORT, distinct
from bot.debate.tally import count, decide
from bot.record.debate import EarlierPoint, Relation
from bot.record.point import GRAVITY, Point, Rewording, Variant

Links = Mapping[str, Mapping[str, str]]  # seat -> finding -> the id it is the same as
MAX_VARIANTS = 2


class _Groups:
    """One ballot's links, followed in both directions."""

    def __init__(self, links: Mapping[str, str]) -> None:
        self._parent: dict[str, str] = {}
        for one, other in links.items():
            if (root := self.of(one)) != self.of(other):
                self._parent[root] = self.of(other)

    def of(self, id_: str) -> str:
        while id_ in self._parent:
            id_ = self._parent[id_]
        return id_


def merge(
    findings: Sequence[Point], reopened: Sequence[Point], known: Sequence[EarlierPoint], links: Links
) -> list[Point]:
    """Takes decided findings. An earlier point keeps its id, and never hides a graver or a further place."""
    merger = _Merger(reopened, known, links)
    for finding in sorted(findings, key=_lead_order):
        merger.add(finding)
    return list(merger.points.values())


def relation_to_open(point: Point, twin: Point) -> Relation:
    """What a new finding is to an open point that the seats call the same."""
    if twin.blocking_rank < point.blocking_rank:
        return "apart"
    return "place" if twin.priority and _is_a_further_place(twin, point) else "repeat"


def _is_a_further_place(twin: Point, point: Point) -> bool:
    """In code each place is mended by itself. A document's flaw is one point, wherever it is quoted."""
    return not twin.is_at(point) and not (point.mode == "prd" and not point.secret)


class _Merger:
    def __init__(self, reopened: Sequence[Point], known: Sequence[EarlierPoint], links: Links) -> None:
        self.points = {point.id: point for point in reopened}
        self._reopened = set(self.points)
        self._known = {one.point.id: one for one in known}
        self._groups = {seat: _Groups(own) for seat, own in links.items()}
        self._leads: dict[tuple[str, str], list[str]] = defaultdict(list)  # by seat and group
        self._order: dict[str, int] = {}
        self._earlier: dict[str, list[str]] = defaultdict(list)  # the places of each earlier point
        for id_ in (*self.points, *self._known):
            self._lead(id_)
            self._earlier[self._point(id_).lead].append(id_)

    def add(self, finding: Point) -> None:
        relations = {id_: self._relation(id_, finding) for id_ in self._named_as_twin(finding)}
        repeated = [id_ for id_, relation in relations.items() if relation == "repeat"]
        if not repeated:
            self.points[finding.id] = self._on_its_own(finding, relations)
            self._lead(finding.id)
            return
        first = self._point(min(repeated, key=lambda id_: not finding.is_at(self._point(id_))))
        if first.id in self.points:
            self.points[first.id] = _joined(first, finding)
        else:
            self.points[finding.id] = finding.but(
                follows=first.lead, outcome=first.outcome, priority=None, disputed=False
            )

    def _on_its_own(self, finding: Point, relations: Mapping[str, Relation]) -> Point:
        """A further place keeps its own votes, and faces round 3 itself: a guard may cover only one."""
        if "reopens" in relations.values():  # the point is not new, however old its lines are
            finding = decide(finding.but(exemption=None))
        joined = (id_ for id_, relation in relations.items() if relation != "apart")
        return finding.but(place_of=next((self._point(id_).lead for id_ in joined), None))

    def _lead(self, id_: str) -> None:
        self._order[id_] = len(self._order)
        for seat, groups in self._groups.items():
            self._leads[seat, groups.of(id_)].append(id_)

    def _point(self, id_: str) -> Point:
        return self.points.get(id_) or self._known[id_].point

    def _named_as_twin(self, finding: Point) -> list[str]:
        """The leads that a majority of its voters link it with, the earliest first."""
        ballots = Counter(
            id_ for seat in finding.votes for id_ in self._leads[seat, self._groups[seat].of(finding.id)]
        )
        named = {id_ for id_, n in ballots.items() if 2 * n > len(finding.votes)}
        # To name one place of an earlier point is to name that point, with all its places.
        named |= {place for id_ in named for place in self._earlier.get(self._point(id_).lead, ())}
        return sorted(named, key=self._order.__getitem__)

    def _relation(self, id_: str, finding: Point) -> Relation:
        if id_ in self._known:
            return self._known[id_].relation(finding)
        point = self.points[id_]
        if id_ in self._reopened:
            return relation_to_open(point, finding)
        return (
            "place"
            if finding.priority and finding.place and _is_a_further_place(finding, point)
            else "repeat"
        )


def _joined(point: Point, twin: Point) -> Point:
    place = twin.place
    if point.stale and place and twin.priority and twin.is_at(point):  # it shows the lines as they are now
        point = point.but(place=place, line=place.line, stale=False, replacement="")
    if twin.priority:
        point = _with_words_of(point, twin)
    if point.mode == "prd" and twin.priority and place and not twin.is_at(point):
        point = point.but(support=(*point.support, place.but(exact=False)))
    mends_alike = place == point.place and not point.fix_flaws and not twin.fix_flaws
    return point.but(
        support=distinct((*point.support, *twin.support), point.place)[:MAX_POINT_SUPPORT],
        finders=tuple(dict.fromkeys(point.finders + twin.finders)),
        twins=(*point.twins, twin.id),
        replacement=point.replacement or (twin.replacement if mends_alike else ""),
    )


def _with_words_of(point: Point, twin: Point) -> Point:
    """Takes a fix that nobody faults over one that somebody does, and keeps the twins that add the most."""
    # In a document, a split over the proposal is a choice for round 3 to argue.
    is_a_choice = point.mode == "prd" and options.camps(point, point.confirmers)
    if point.fix_flaws and twin.fix and not twin.fix_flaws and twin.fix != point.fix and not is_a_choice:
        point = point.but(fix=twin.fix, fix_flaws=(), replacement="", rewordings=twin.rewordings)
        if point.mode == "prd" and twin.place and twin.replacement and twin.place != point.place:
            elsewhere = Rewording(old=twin.place.text, new=twin.replacement)
            point = point.but(rewordings=(elsewhere, *twin.rewordings))
    fix = "" if twin.fix_flaws or twin.fix == point.fix else twin.fix
    variants = [*point.variants, Variant(id=twin.id, detail=twin.detail, fix=fix)]
    said, kept = _words(f"{point.title} {point.detail} {point.fix}"), []

    def news(variant: Variant) -> set[str]:
        return _words(f"{variant.detail} {variant.fix}") - said

    for _ in range(MAX_VARIANTS):
        best = max(variants, key=lambda variant: len(news(variant)))
        if news(best):
            kept.append(best)
            said |= news(best)
    return point.but(variants=tuple(kept))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _lead_order(finding: Point) -> tuple[object, ...]:
    """Verified findings lead, the gravest first. One on older lines would excuse its twin, so it does not."""
    older = finding.exemption == "older"
    votes = -count(finding.votes, "critical"), -count(finding.votes, *GRAVITY)
    return finding.place is None, older, finding.blocking_rank, votes, finding.number
