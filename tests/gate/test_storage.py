"""The state in its comment: how it is made to fit, and how it is read back."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.gate.codec import Codec
from bot.gate.dossier import Dossier, read_dossier, with_dossier
from bot.gate.fit import fit
from bot.gate.heads import move_to_commit
from bot.gate.state import ModeResult, State
from bot.gate.tracked import TrackedPlace
from bot.gate.verdict import judge
from bot.record.point import Point, Vote
from bot.record.subject import Place
from bot.render.comment import comment
from bot.render.view import Links, View
from tests.cast import SEATS
from tests.crowd import prose
from tests.gate.states import A, B, blocked, commit_with, decision, gate, passed, settings
from tests.released.pulls import V1
from tests.shop import BAD, GOOD, OTHER

CODEC, RULES = Codec(1), settings()
HEADER = CODEC.header(State(heads=(A,), next_id=7))


def fitted(state, room=30_000):
    return fit(state, RULES, lambda smaller: len(CODEC.header(smaller)) <= room)


def crowded(blockers, others, files):
    """The last place is waived."""
    rng, places = random.Random(1), []
    for n in range(1, blockers + others + 1):
        words = {name: prose(rng, 1500) for name in ("title", "detail", "fix", "replacement")}
        votes = {seat: Vote(stance="confirm", severity="critical", reason=prose(rng, 400)) for seat in SEATS}
        lines = Place(path=f"src/file_{n}.py", line=1, end_line=1, text=prose(rng, 900))
        priority = "P0" if n <= blockers else "P2"
        point = Point(id=f"F{n}", path=lines.path, place=lines, votes=votes, priority=priority, **words)
        places.append(TrackedPlace(point=point, anchor=f"1:{rng.getrandbits(48):x}", file_digest="f"))
    places[-1] = places[-1].but(
        status="waived", waiver=decision(id=places[-1].id).but(reason=prose(rng, 4000))
    )
    result = ModeResult(digest="d", read=tuple(f"{rng.getrandbits(80):x}" for _ in range(files)))
    return State(heads=(A,), diff_digests={"review": "d"}, results={"review": result}, places=tuple(places))


def test_an_ordinary_state_comes_back_whole():
    state = blocked()
    (place,) = state.places
    expected = state.with_places([place.but(point=place.point.but(quote=""))])  # the real lines stand for it
    assert CODEC.parse(CODEC.header(fitted(state)) + "\r\nWords") == expected


@pytest.mark.parametrize(
    ("blockers", "others", "files", "has_digests", "forgets", "overflows"),
    [
        (2, 90, 100, True, False, False),
        (2, 400, 100, True, True, False),
        (2, 2, 3000, False, False, False),
        (60, 100, 3000, False, True, False),
        (210, 10, 100, True, True, True),
    ],
)
def test_what_goes_first(blockers, others, files, has_digests, forgets, overflows):
    state = fitted(crowded(blockers, others, files))
    result, verdict, header = state.result("review"), judge(state, RULES), CODEC.header(state)
    assert (bool(result.read), result.forgotten > 0, verdict.unrecorded > 0) == (
        has_digests,
        forgets,
        overflows,
    )
    assert len(verdict.blockers) + verdict.unrecorded == blockers
    assert len(state.places) + result.forgotten + verdict.unrecorded == blockers + others
    assert (state.places[-1].status, len(header) <= 30_000, fitted(state) == state) == ("waived", True, True)
    words = comment(View(state, RULES, Links("https://github.example/acme/shop", 1)), 60_000 - len(header))
    assert len(header) + len(words) <= 60_000
    assert "/multimind waive F1 REASON" in words


def test_dropped_digests_come_back_while_the_diff_is_at_hand():
    state = passed()
    dropped = state.with_result("review", state.result("review").but(read=None))
    assert move_to_commit(dropped, commit_with(GOOD, sha=B)).result("review") == state.result("review")
    assert move_to_commit(dropped, commit_with(BAD, sha=B)).result("review").read is None


def test_forgetting_a_blocker_whose_file_left_the_diff_does_not_let_it_back_in():
    gone = move_to_commit(blocked(), commit_with(OTHER, sha=B))
    forgotten = fit(gone, RULES, lambda state: not state.places)
    assert gate(move_to_commit(forgotten, commit_with(BAD))) == ("error", "partial")


def test_a_comment_of_format_1_opens():
    state = CODEC.parse((V1 / "comment.md").read_text())
    assert sorted((one.id, one.point.priority, one.status) for one in state.points) == [
        ("F1", "P0", "waived"),
        ("F2", "P0", "open"),
    ]
    assert (state.place("F1").waiver.reason, state.next_id, state.incomplete_modes()) == (
        "Only staff reach it.",
        3,
        [],
    )
    assert (state.seating.seats, state.spending.cost_usd > 0, bool(state.place("F2").file_digest)) == (
        6,
        True,
        True,
    )


@given(st.integers(0, len(HEADER) - 1), st.characters())
def test_any_damage_is_noticed(at, character):
    damaged = HEADER[:at] + character + HEADER[at + 1 :]
    assert damaged == HEADER or CODEC.parse(damaged) is None


def test_state_is_read_only_at_the_top_of_its_own_pull_requests_and_jobs_comment():
    named = Codec(1, "code")
    assert CODEC.parse(HEADER).next_id == 7
    assert Codec(2).parse(HEADER) is None
    assert named.parse(HEADER.replace(CODEC.marker, named.marker)) is None
    assert CODEC.parse(f"{CODEC.marker}\nQuoted:\n{HEADER}") is None


def test_a_key_is_taken_out_before_anything_is_packed():
    def scrub(text):
        return text.replace("sk-live", "***")

    assert CODEC.parse(Codec(1, scrub=scrub).header(State(why="Bad key sk-live."))).why == "Bad key ***."
    assert read_dossier(with_dossier("", Dossier(inherited="sk-live"), scrub)).inherited == "***"


@pytest.mark.parametrize(
    "ending", ["", "<!-- multimind:dossier 1 AAAA -->\n", "<!-- multimind:dossier 9 AA -->"]
)
def test_a_report_without_a_readable_dossier_is_kept_whole(ending):
    assert read_dossier(f"# Report\n{ending}") == Dossier(inherited=f"# Report\n{ending}")
