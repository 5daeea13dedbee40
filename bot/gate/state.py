"""What a pull request remembers between runs. A command-line run uses the same, starting empty."""

import hashlib
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from bot.gate.tracked import Decision, TrackedPlace, TrackedPoint
from bot.record.base import Mode, Record
from bot.record.debate import Friction, Hearing
from bot.record.proof import Proof
from bot.record.run import Run, RunSummary
from bot.record.subject import NotRead
from bot.replies import Risk

# Why this head has no debate yet. `stopped`, `lost` and `settings` are faults; the rest are choices.
Wait = Literal["debating", "draft", "command", "budget", "month", "skip", "stopped", "lost", "settings"]
ChargeKind = Literal["debate", "challenge", "answer", "fix", "proof"]
SeatId = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]*$")]


def path_key(path: str) -> str:
    """Returns a short hash that stands in for a path where the state has no room for it."""
    return hashlib.sha256(path.encode(errors="surrogatepass")).hexdigest()[:6]


class Failure(Record):
    """Says why the last debate on this head was not valid."""

    reasons: tuple[str, ...]
    over_cap: bool = False  # it was never tried, as it would have cost too much
    unread: bool = False  # it would have left files unread in any case


class ModeResult(Record):
    """The code or the PRDs of a pull request, as last debated."""

    digest: str = ""  # of the diff that the last valid debate read
    read: tuple[str, ...] | None = ()  # the digests of its files; None while there is no room for them
    names: tuple[str, ...] = ()  # short hashes of their paths, which show when one leaves the diff
    unread: tuple[NotRead, ...] = ()  # the first few, if room is short
    failure: Failure | None = None
    unrecorded: dict[str, int] = {}  # blockers that found no room: see `overflow.py`  # noqa: RUF012
    forgotten: int = 0  # lesser points that found none
    commit: str = ""
    # The commit whose files `read` names, and its merge base. A debate by three seats moves neither.
    read_at: str = ""
    merge_base: str = ""
    readers: tuple[str, ...] = ()  # of a debate for which the other seats rested
    finishers: int = 0
    summary: str = ""
    recommendation: str = ""
    divergences: tuple[Friction, ...] = ()  # of this debate and earlier ones, while their points are open
    scores: dict[str, float] = {}  # out of ten, by seat  # noqa: RUF012
    risks: tuple[Risk, ...] = ()  # the likeliest first
    judged_against: tuple[str, ...] = ()  # specs and issues
    outdated: bool = False  # a decision or a push came after the summary


class Seating(Record):
    """Says who sat in the latest debate."""

    seats: int = 0
    absent: tuple[str, ...] = ()  # the seats that were out, a line for each reason
    advice: tuple[str, ...] = ()  # how to add seats, the quickest way first


class Charge(Record):
    """One run that asked the seats. It goes into the ledger as it is, so it holds no word of the change."""

    id: str
    kind: ChargeKind
    at: AwareDatetime
    costs: dict[SeatId, Annotated[float, Field(ge=0, le=1e6)]] = {}  # noqa: RUF012
    unpriced: bool = False
    # Of a debate. `advisory`: only `fail_on: never` let it pass. None: a newer commit came first.
    outcome: Literal["pass", "blocked", "advisory", "incomplete"] | None = None
    seconds: int = Field(default=0, ge=0, le=10**6)
    p0: tuple[str, ...] = ()
    alone: dict[SeatId, Annotated[int, Field(ge=0, le=10**6)]] = {}  # upheld findings of one seat  # noqa: RUF012


class Spending(Record):
    cost_usd: float = 0
    unpriced: bool = False  # some calls had no known price
    runs: tuple[str, ...] = ()  # the latest runs that are counted, so that none counts twice
    charges: tuple[Charge, ...] = ()  # the very latest in full, so that any run can write them to the ledger


class Report(Record):
    path: str = ""
    branch: str = ""
    commits: tuple[str, ...] = ()  # one for each debate's version, the newest last
    summary_url: str = ""  # the run whose job summary holds the newest version, when no commit does
    earlier_paths: dict[str, str] = {}  # by commit, for the versions that lie at another path  # noqa: RUF012

    def path_in(self, commit: str) -> str:
        return self.earlier_paths.get(commit, self.path)


class DebateEntry(Record):
    summary: RunSummary
    run: Run | None = None  # None where there is no room or no need for all that was said
    rounds_lost: bool = False  # its run was stopped before the report, and the comment had no room for them


class Delivery(Record):
    """Records how far the writes that follow the comment have got, so that any run can finish them."""

    notified: tuple[str, ...] = ()  # the urgent points that people have been told of
    threads: tuple[str, ...] = ()  # the places whose inline comments are open
    changes: int = 0  # counts the debates and decisions that the report must hold
    reported: int = 0  # and how many of them it does
    debates: tuple[DebateEntry, ...] = ()  # those that it does not hold yet
    hearings: tuple[Hearing, ...] = ()


class State(Record):
    # The head.
    heads: tuple[str, ...] = ()  # the commits that count as one head, the newest last
    report_commits: tuple[str, ...] = Field(default=(), alias="own")  # those of them that only add a report
    base: str = ""
    # The latest commit whose diff the places were followed into.
    places_commit: str = Field(default="", alias="followed")
    diff_digests: dict[Mode, str] | None = None  # of each part of the diff; None while unknown
    set_aside: int = 0
    # The first few of those whose content is elsewhere, such as a submodule. People might take them for read.
    external_files: tuple[NotRead, ...] = Field(default=(), alias="unseen")
    # What is wrong with the settings that the pull request itself brings.
    settings_problem: str = Field(default="", alias="problem")
    wait: Wait | None = None
    why: str = ""  # the detail of `wait`, for people
    skipped_by: tuple[str, ...] = ()  # the keys of the skip rule that matches

    # What the panel found.
    results: dict[Mode, ModeResult] = {}  # noqa: RUF012
    places: tuple[TrackedPlace, ...] = ()  # the most urgent first
    next_id: int = 1
    debates: int = 0
    last_debate_run: str = Field(default="", alias="debater")  # the run that held the latest
    requested_in: int = Field(default=0, alias="asked_in")  # the comment that last asked for one

    # What tests showed.
    proofs: dict[str, Proof] = {}  # by the id of the point  # noqa: RUF012
    proving: str = ""  # the id of the plan whose results are awaited, or `due` before there is one
    awaited: tuple[str, ...] = ()  # the points that it tests

    # What people decided.
    decisions: tuple[Decision, ...] = ()
    override: Decision | None = None
    waived_files: tuple[str, ...] = ()  # the digests of unread files that a person accepted
    prd_paths: tuple[str, ...] = ()  # named by `/multimind prd PATH`

    seating: Seating = Seating()
    spending: Spending = Spending()
    report: Report = Report()
    delivery: Delivery = Delivery()
    policy: str = ""  # of the job that last sorted the diff: see `Scope`
    # The base branch does not require the gate.
    gate_not_required: bool = Field(default=False, alias="optional")
    started_afresh: bool = Field(default=False, alias="afresh")  # an earlier record was lost
    key: str = ""  # drawn by the run that began this record, whose status holds its hash
    vouched_at: str = ""  # a commit with a status that vouches for the comment

    @property
    def head(self) -> str:
        return self.heads[-1] if self.heads else ""

    @property
    def authors_head(self) -> str:
        """Returns the head as people know it, which is never a report commit."""
        return next((sha for sha in reversed(self.heads) if sha not in self.report_commits), self.head)

    @property
    def modes(self) -> list[Mode]:
        return list(self.diff_digests or ())

    @property
    def digest(self) -> str:
        """Returns the digest of the whole diff against its base."""
        return "".join(digest for _, digest in sorted((self.diff_digests or {}).items()))

    def result(self, mode: Mode) -> ModeResult:
        return self.results.get(mode) or ModeResult()

    def is_debated(self, mode: Mode) -> bool:
        """Tells whether the mode's last valid debate read this very diff."""
        return self.result(mode).digest == (self.diff_digests or {}).get(mode)

    def undebated(self) -> list[Mode]:
        """Lists the modes that have no valid debate for this head."""
        if self.diff_digests is None:
            return ["review", "prd"]
        return [mode for mode in self.modes if not self.is_debated(mode)]

    def incomplete_modes(self) -> list[Mode]:
        """Lists the modes that have no valid debate, or that hold a file which it could not read."""
        return [*self.undebated(), *(m for m in self.modes if self.is_debated(m) and self.result(m).unread)]

    @property
    def incomplete(self) -> bool:
        return bool(
            self.incomplete_modes() or self.settings_problem or self.wait in ("stopped", "lost", "settings")
        )

    @property
    def points(self) -> list[TrackedPoint]:
        """Groups the places into points, with the most urgent first."""
        by_lead: dict[str, list[TrackedPlace]] = {}
        for place in self.places:
            by_lead.setdefault(place.point.lead, []).append(place)
        points = [TrackedPoint(id_, tuple(places)) for id_, places in by_lead.items()]
        return sorted(points, key=lambda point: point.main.point.urgency)

    def place(self, id_: str) -> TrackedPlace | None:
        return next((place for place in self.places if place.id == id_), None)

    def point(self, id_: str) -> TrackedPoint | None:
        """Finds a point by its own id, or by that of one of its places."""
        place = self.place(id_)
        lead = place.point.lead if place else id_
        places = tuple(place for place in self.places if place.point.lead == lead)
        return TrackedPoint(lead, places) if places else None

    def has_weighed(self, place: TrackedPlace) -> bool:
        """Tells whether the seats voted on the place on this diff, or had no reason to vote again."""
        in_an_unchanged_prd = place.point.mode == "prd" and self.is_debated("prd") and not place.edited
        is_current = in_an_unchanged_prd or self.digest in (place.judged_on, place.passed_over_on)
        return is_current and not place.support_changed

    def decision_on(self, id_: str) -> Decision | None:
        """Finds the latest `decide` on the point."""
        return next((one for one in reversed(self.decisions) if one.kind == "decide" and one.id == id_), None)

    def choice_on(self, id_: str) -> Friction | None:
        """Finds the two options that the seats were left with, if they could not agree on the point's fix."""
        divergences = (one for result in self.results.values() for one in result.divergences)
        return next((one for one in divergences if one.kind == "choice" and one.id == id_), None)

    def with_places(self, places: Iterable[TrackedPlace]) -> "State":
        """Adds the places. Each replaces the one that has its id."""
        by_id = {place.id: place for place in (*self.places, *places)}
        return self.but(places=tuple(sorted(by_id.values(), key=lambda place: place.point.urgency)))

    def with_result(self, mode: Mode, result: ModeResult) -> "State":
        return self.but(results=self.results | {mode: result})

    def with_outdated_summary(self, mode: Mode) -> "State":
        return self.with_result(mode, self.result(mode).but(outdated=True))
