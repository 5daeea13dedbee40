"""Findings with one cause become one point, by the ballots' `same_as`."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from bot.debate.tally import count
from bot.record.debate import Known
from bot.record.point import GRAVITY, RANK, Point

Links = Mapping[str, Mapping[str, str]]  # seat -> finding -> the id it is the same as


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
    findings: Sequence[Point], reopened: Sequence[Point], known: Sequence[Known], links: Links
) -> list[Point]:
    """Takes decided findings. An earlier point keeps its id, and never hides a graver new finding."""
    groups = {seat: _Groups(own) for seat, own in links.items()}
    members: dict[tuple[str, str], list[str]] = defaultdict(list)  # (seat, group) -> its leads
    absorbs: dict[str, int] = {}  # lead -> the gravest rank it takes in; in the order of the leads
    points: dict[str, Point] = {}

    def lead(id_: str, rank: int) -> None:
        absorbs[id_] = rank
        for seat, group in groups.items():
            members[seat, group.of(id_)].append(id_)

    for point in reopened:
        points[point.id] = point
        lead(point.id, RANK[point.priority])
    for target in known:
        lead(target.point.id, RANK[target.absorbs])
    for finding in sorted(findings, key=_lead_order):
        backing = Counter(id_ for seat in finding.votes for id_ in members[seat, groups[seat].of(finding.id)])
        fitting = {
            id_
            for id_, ballots in backing.items()
            if 2 * ballots > len(finding.votes) and RANK[finding.priority] >= absorbs[id_]
        }
        joined = next((id_ for id_ in absorbs if id_ in fitting), None) if fitting else None
        if joined is None:
            points[finding.id] = finding
            lead(finding.id, 0)
        elif joined in points:
            point = points[joined]
            finders = tuple(dict.fromkeys(point.finders + finding.finders))
            replacement = point.replacement or (finding.replacement if finding.place == point.place else "")
            points[joined] = point.but(
                finders=finders, twins=(*point.twins, finding.id), replacement=replacement
            )
        else:
            outcome = next(target.point.outcome for target in known if target.point.id == joined)
            points[finding.id] = finding.but(follows=joined, outcome=outcome, priority=None, disputed=False)
    return list(points.values())


def _lead_order(finding: Point) -> tuple[bool, bool, int, int, int]:
    # A twin on older lines must not lead, or it would excuse the one on the changed lines.
    votes = finding.votes
    older = finding.held == "older"
    return finding.place is None, older, -count(votes, "critical"), -count(votes, *GRAVITY), finding.number
