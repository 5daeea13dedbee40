"""States for the gate's own tests, made by its transitions and scripted seats, with no HTTP."""

from dataclasses import dataclass, replace

from bot.gate.apply_debate import apply_run
from bot.gate.commit import Commit
from bot.gate.heads import move_to_commit
from bot.gate.plan import debate_plan
from bot.gate.state import State
from bot.gate.tracked import Decision
from bot.gate.verdict import judge
from bot.pipeline import DebateRunner, commit_of
from bot.record.debate import Unwatched
from bot.settings import Settings, parse_settings
from bot.subject.revision import Revision
from tests.cast import OUT, Cast, ScriptedPanel
from tests.shop import BAD, GOOD, TODAY, injection, revision

A, B, C = "a" * 40, "b" * 40, "c" * 40


def settings(text=""):
    return parse_settings(text.encode())


@dataclass(frozen=True)
class DebatableCommit(Commit):
    revision: Revision


def commit_with(files, **options):
    change = replace(revision(files, **options), watched=files.keys())
    return DebatableCommit(**vars(commit_of(change)), revision=change)


def run_on(state, commit, *claims, outage=False):
    cast = Cast(*claims)
    cast.fault = lambda request: OUT if outage else None
    state = move_to_commit(state, commit)
    plans = {
        mode: debate_plan(state, mode, digests, commit.settings, TODAY, everything=True)
        for mode, digests in commit.digests.items()
    }
    return DebateRunner(commit.revision, ScriptedPanel(cast), plans).run("", "", Unwatched())


def after_debate(state, commit, *claims, outage=False):
    return apply_run(state, run_on(state, commit, *claims, outage=outage), commit)


def blocked():
    return after_debate(State(), commit_with(BAD), injection())


def passed():
    return after_debate(State(), commit_with(GOOD))


def failed():
    return after_debate(State(), commit_with(GOOD), outage=True)


def decision(kind="waive", comment=1, head=A, **more):
    return Decision(kind=kind, by="colleague", reason="Because.", head=head, comment=comment, **more)


def gate(state, rules=None):
    found = judge(state, rules or Settings())
    return found.status, found.cause
