import pytest

from bot.diff.interdiff import edits_of
from bot.pipeline import DebateRunner
from bot.record.debate import DebatePlan
from bot.record.panel import Price
from bot.render.estimate import estimate
from bot.settings import Settings
from tests.cast import SEATS, Cast, ScriptedPanel
from tests.shop import BASE, PRD, TODAY, debated, revision


class PricedPanel(ScriptedPanel):
    """Only what is read from a cache has a price. Claude caches up to a mark, and the rest by themselves."""

    def seats(self):
        price = Price(input=0, output=0, cached=1)
        marked = price.but(cache_write=1e-9)
        return [seat.but(price=marked if seat.id == "claude" else price) for seat in super().seats()]


def rates(lines):
    return {"shop/rates.py": "".join(f"RATE_{n} = {n}\n" for n in range(lines))}


def estimated(files, base=BASE, **settings):
    (one,) = DebateRunner(revision(files, base, Settings(**settings)), PricedPanel(Cast())).forecasts()
    return one


def calls(usages):
    return [usages[seat].calls for seat in SEATS]


@pytest.mark.parametrize(
    ("lines", "rapporteur", "others"),
    [
        (2, 1, 1),  # only critiques
        (10, 5, 4),  # a ballot, two turns and a synthesis, with no ranking of the one point
        (300, 6, 5),
    ],
)
def test_a_typical_debate_grows_with_the_changed_lines(lines, rapporteur, others):
    assert calls(estimated(rates(lines), lookup_turns=0).seats) == [rapporteur, *[others] * 5]


def test_unchanged_lines_that_look_like_a_diff_bring_no_findings():
    before = {"shop/steps.yml": "- a\n- b\n- c\nlimit: 1\n- d\n- e\n- f\n"}
    after = {path: text.replace("1", "2") for path, text in before.items()}
    assert calls(estimated(after, before, lookup_turns=0).seats) == [1] * 6


def test_even_a_two_line_change_may_be_contested():
    assert calls(estimated(rates(2), lookup_turns=0).contested) == [7, *[6] * 5]


def test_a_document_is_sized_by_its_length_and_always_summed_up():
    one = estimated({"docs/prd.md": PRD + "- It can be printed.\n"}, {"docs/prd.md": PRD}, lookup_turns=0)
    assert (calls(one.clean), calls(one.seats)) == ([2, *[1] * 5], [6, *[5] * 5])


def test_a_call_without_a_mark_reads_the_cache_only_where_the_maker_needs_none():
    one = estimated(rates(300))  # only a contested debate has look-ups after round 1, whose calls are marked
    assert one.seats["claude"].cost_usd == pytest.approx(one.seats["gpt"].cost_usd, rel=0.05)
    assert 0 < one.contested["claude"].cost_usd < 0.8 * one.contested["gpt"].cost_usd


@pytest.mark.parametrize("effort", ["full", "auto"])
def test_a_clean_change_is_estimated_at_the_calls_that_it_takes(effort):
    run, _ = debated(Cast(), rates(2), settings=Settings(effort=effort))
    made = {seat.id: seat.usage.calls for seat in run.seats if seat.usage.calls}
    assert {seat: usage.calls for seat, usage in estimated(rates(2), effort=effort).clean.items()} == made


@pytest.mark.parametrize(("lines", "readers"), [(100, 3), (101, 6)])
def test_under_auto_a_small_change_has_three_readers_unless_it_is_contested(lines, readers):
    one = estimated(rates(lines), effort="auto")
    assert (len(one.clean), len(one.seats)) == (readers, readers)
    assert one.contested == estimated(rates(lines)).contested
    assert ("Three seats read" in estimate([one], Settings().say)[-1]) == (readers == 3)


def test_after_a_push_only_its_own_lines_bring_findings():
    (before,) = revision(rates(300)).subject("review").files
    plan = DebatePlan(TODAY, earlier={before.path: edits_of(before)})
    pushed = {path: text.replace("= 150", "= 0") for path, text in rates(300).items()}
    runner = DebateRunner(
        revision(pushed, settings=Settings(lookup_turns=0)), PricedPanel(Cast()), {"review": plan}
    )
    assert calls(runner.forecasts()[0].seats) == [1] * 6
