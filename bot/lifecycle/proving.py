"""Proof on a pull request: the debate's job plans the tests, and the `hear` job records their results.

Between the two, a job without secrets runs them. Whatever that job gives or fails to give, the votes stand.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

from bot.assist import proving
from bot.forge.model import Push
from bot.gate import proofs
from bot.gate.state import State
from bot.lifecycle.assisting import pay
from bot.lifecycle.bookkeeping import over_the_month
from bot.lifecycle.delivering import deliver
from bot.lifecycle.job import Job
from bot.lifecycle.state_comment import Transition
from bot.lifecycle.stored_state import load_state
from bot.pipeline import DebateRunner, open_runner
from bot.proof.plan import make_plan, results_for
from bot.proof.runner import decode, encode
from bot.record.proof import Proof, Reason
from bot.subject.revision import Revision

MAX_PLAN_CHARS = 100_000  # it travels as one variable, of which Linux allows 128 kB
RUN_SECONDS = 20 * 60  # for all tests, within the time limit of the job that `init` writes
TYPICAL_USD = 0.25  # of writing the tests or hearing them, for the monthly cap


def plan_tests(job: Job, revision: Revision) -> None:
    """Writes the tests that the gate waits for, and gives their plan as an output."""
    state = job.comment.latest
    if state is None or not state.proving or job.why_no_tests or revision.sha not in state.heads:
        return
    with _panel(job, revision, state) as runner:
        due = proving.write(runner, state, job.log)
        tests = proving.planned_tests(due, state, runner)
    plan = _plan(job, revision, tests)
    planned = tuple(test["id"] for test in plan["tests"])
    due |= proving.left_out(due, plan["tests"], state, job.settings)
    if planned:
        job.runner.outputs({"proof-plan": encode(plan), "proving": "true"})

    def with_the_plan(now: State) -> State:
        if not now.proving or (now.authors_head, now.debates) != (state.authors_head, state.debates):
            return now
        return proofs.with_proofs(now, due).but(proving=plan["id"] if planned else "", awaited=planned)

    _deliver(job, job.comment.update(with_the_plan), due)


def _plan(job: Job, revision: Revision, tests: list[dict[str, Any]]) -> dict[str, Any]:
    """Leaves the last tests out until it fits. It carries this job's inputs, for `hear` to judge alike."""
    seconds = min(RUN_SECONDS, job.settings.deadline_minutes * 60)
    inputs = asdict(replace(job.inputs, proof="hear"))
    while True:
        plan = make_plan(tests, revision, seconds) | {"inputs": inputs}
        if len(encode(plan)) <= MAX_PLAN_CHARS or not tests:
            return plan
        tests = tests[:-1]


def on_results(job: Job, push: Push) -> None:
    """Records what the `prove` job gave, holds the hearings, and sets the gate."""
    start, plan = load_state(job), decode(job.inputs.proof_plan)
    is_our_plan = start.proving == plan["id"] if plan else bool(start.proving)
    if not (is_our_plan and job.pull.open and {push.sha, job.pull.sha} <= set(start.heads)):
        job.log.line(job.say("The pull request has moved on, so these results are not used."))
        return

    def is_waiting(now: State) -> bool:
        return (now.proving, now.authors_head, now.debates) == (
            start.proving,
            start.authors_head,
            start.debates,
        )

    results = results_for(plan, decode(job.inputs.proof_results)) if plan else "no_results"
    if isinstance(results, str):
        why: Reason = results
        deliver(
            job,
            job.comment.update(
                lambda now: proofs.without_results(now, now.awaited, why) if is_waiting(now) else now
            ),
        )
        return
    done = {id_: _scrubbed(job, proof) for id_, proof in proving.with_results(start, plan, results).items()}
    apply_hearings = _hear(job, start, proofs.with_proofs(start, done))
    if job.current_tip() is None:
        return

    def heard(now: State) -> State:
        if not is_waiting(now):
            return now
        return apply_hearings(proofs.with_proofs(now, done)).but(proving="", awaited=())

    _deliver(job, job.comment.update(heard), done)


def _hear(job: Job, start: State, tested: State) -> Transition:
    """Holds the hearings that are due. Most often none is, and then the code is not even fetched."""
    if not proofs.contradicted(tested, job.settings):
        return lambda now: now
    revision, update = job.read_head(start)
    with _panel(job, revision, start) as runner:
        hearings = proving.hear(runner, tested, job.log)
    return lambda now: proofs.apply_hearings(now, hearings, update.commit)


def _scrubbed(job: Job, proof: Proof) -> Proof:
    return proof.but(output=job.runner.scrub(proof.output))


def _deliver(job: Job, state: State, whole: Mapping[str, Proof]) -> None:
    """Gives the report the tests that the comment may have had no room for."""
    job.outputs.proofs |= whole
    deliver(job, state)


@contextmanager
def _panel(job: Job, revision: Revision, state: State) -> Iterator[DebateRunner]:
    """Seats a panel for what is left of the pull request's budget, the month's, and the run's time."""
    settings = job.settings.model_copy(update={"deadline_minutes": job.minutes_left})
    spent, local = state.spending.cost_usd, job.inputs.local
    with open_runner(
        replace(revision, settings=settings),
        job.runner.environ,
        local=local,
        spent_usd=spent,
        in_action=True,
        open_panel=job.open_panel,
    ) as runner:
        if why := over_the_month(job, TYPICAL_USD):
            runner.panel.halt(why)
        try:
            yield runner
        finally:
            pay(job, "proof", runner.panel)
    if runner.panel.interrupted:
        raise KeyboardInterrupt
