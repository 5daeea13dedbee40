"""Round 2: every seat votes on every finding, and code picks the points to debate."""

from collections.abc import Mapping, Sequence

from bot.debate import evidence, prompts
from bot.debate.context import DebateContext, plain_id
from bot.debate.merge import Links
from bot.diff.listing import listing
from bot.record.debate import DebatePlan, EarlierPoint
from bot.record.panel import Call, Seat
from bot.record.point import Point
from bot.record.subject import Subject
from bot.replies import Ballot, BallotVote
from bot.text import clip

BATCH = 20
LISTING_TOKENS = 400
MAX_FIX_CHARS = {"review": 400, "prd": prompts.MAX_CHARS}
MAX_FLAWS = 2
Cast = Mapping[str, Mapping[str, BallotVote]]  # seat -> finding -> its vote


def is_older(point: Point, plan: DebatePlan, subject: Subject) -> bool:
    """Whether a new finding quotes lines that the pull request leaves alone."""
    if point.place is None or point.place.touched or point.number < plan.first_id:
        return False
    # In code, a line beside an edit may be broken by it. A file whose line ends alone changed has no edit.
    hunks = [
        hunk for file in subject.files if file.path == point.path and not file.note for hunk in file.hunks
    ]
    return point.mode == "prd" or (
        bool(hunks) and all(line.kind == " " for one in hunks for line in one.lines)
    )


class _Paper:
    def __init__(
        self,
        context: DebateContext,
        plan: DebatePlan,
        findings: Sequence[Point],
        known: Sequence[EarlierPoint],
    ) -> None:
        self.context, self.plan, self.findings, self.known = context, plan, findings, known

    def card(self, point: Point) -> str:
        marks = [prompts.note("earlier")] if point.number < self.plan.first_id else []
        marks += [prompts.note("older")] if is_older(point, self.plan, self.context.subject) else []
        fix = prompts.joined(
            *(clip(words, MAX_FIX_CHARS[point.mode]) for words in (point.fix, point.replacement))
        )
        rows = [
            prompts.card(point, self.context.window, marks),
            prompts.fence(prompts.note("proposed_fix", point.mode), fix),
        ]
        return "\n".join(row for row in rows if row)

    def calls(self, seats: Sequence[Seat], findings: Sequence[Point]) -> list[Call[Ballot]]:
        calls: list[Call[Ballot]] = []
        # Neighbours share a batch, and so their code; the ids stay shuffled.
        in_order = sorted(findings, key=lambda point: (point.path, point.line, point.number))
        for batch in self.context.batches(in_order, self.card, BATCH):
            batch.sort(key=lambda point: point.number)
            fields = self._further_fields(batch)
            task, ids = self._task(batch, fields), [point.id for point in batch]
            material = self._material(batch, task)
            without = [name for name, wanted in fields.items() if not wanted]
            calls += [self.context.call(seat, Ballot, material, task, ids, without=without) for seat in seats]
        return calls

    def _further_fields(self, batch: Sequence[Point]) -> dict[str, bool]:
        """The fields of a vote that only some findings call for, and whether one of these does."""
        return {
            "stands_without_rule": any(point.rule_missing for point in batch),
            "caused_by_change": any(is_older(point, self.plan, self.context.subject) for point in batch),
            "fixed_by_change": any(point.number < self.plan.first_id for point in batch),
        }

    def _material(self, batch: Sequence[Point], task: str) -> str:
        context = self.context
        background = prompts.background_of(context.subject, batch, context.window)
        support = evidence.distinct(
            place for point in batch for place in (*point.support, *point.support_gone)
        )
        files = prompts.fence(prompts.note("changed_files"), listing(context.subject, LISTING_TOKENS))
        found = context.passages(batch, support, background + files + task)
        return prompts.joined(background, files, prompts.passages("The cited passages", found))

    def _task(self, batch: Sequence[Point], fields: Mapping[str, bool]) -> str:
        ids, paths = [point.id for point in batch], {point.path for point in batch}
        others = [(known.point, f" ({known.note})") for known in self.known]
        others += [(point, "") for point in self.findings if point.id not in ids]
        others.sort(key=lambda other: other[0].path not in paths)  # likely twins survive a cut
        index = "\n".join(prompts.headline(point) + " ".join(note.split("\n")) for point, note in others)
        index = prompts.fence("Other findings", prompts.shortened(index, self.context.window // 8))
        mode = self.context.subject.mode
        notes = "".join(prompts.note(name, mode) for name, wanted in fields.items() if wanted)
        return prompts.prompt(
            "ballot",
            mode,
            findings=prompts.joined(*map(self.card, batch)),
            others=index and prompts.note("others", index=index),
            support=prompts.note("support_vote") if self.context.has_repository else "",
            notes=notes,
            ids=", ".join(ids),
        )


def ballot(
    context: DebateContext, plan: DebatePlan, findings: Sequence[Point], known: Sequence[EarlierPoint]
) -> tuple[list[Point], Links]:
    """The findings with their votes, and each seat's `same_as` links."""
    paper = _Paper(context, plan, findings, known)
    cast: dict[str, dict[str, BallotVote]] = {seat: {} for seat in context.ids()}

    def collect(calls: Sequence[Call[Ballot]]) -> None:
        for call, reply in context.investigate(2, calls):
            for vote in reply.votes:
                if (id_ := plain_id(vote.id)) in call.ids:
                    cast[call.seat].setdefault(id_, vote)

    collect(paper.calls(context.seats(), findings))
    if context.can_go_on:
        missing = [(seat, [f for f in findings if f.id not in cast[seat.id]]) for seat in context.seats()]
        collect([call for seat, left_out in missing for call in paper.calls([seat], left_out)])
    ids = {point.id for point in findings} | {target.point.id for target in known}
    links = {
        seat: {id_: plain_id(vote.same_as) for id_, vote in votes.items() if plain_id(vote.same_as) in ids}
        for seat, votes in cast.items()
    }
    return [_with_votes(context, finding, plan, cast) for finding in findings], links


def _with_votes(context: DebateContext, finding: Point, plan: DebatePlan, cast: Cast) -> Point:
    own = {seat: votes[finding.id] for seat, votes in cast.items() if finding.id in votes}
    finding = finding.but(
        votes={seat: evidence.vote_of(context, finding, vote) for seat, vote in own.items()}
    )
    if flaws := dict.fromkeys(vote.fix_flaw for vote in finding.votes.values() if vote.fix_flaw):
        finding = finding.but(fix_flaws=tuple(sorted(flaws, key=len, reverse=True)[:MAX_FLAWS]))
    if finding.number < plan.first_id:
        against = [vote for vote in own.values() if vote.stance == "reject"]
        return finding.but(mended=2 * sum(vote.fixed_by_change for vote in against) > len(against))
    caused = 2 * sum(vote.caused_by_change for vote in own.values()) > len(own)
    return (
        finding.but(exemption="older") if is_older(finding, plan, context.subject) and not caused else finding
    )
