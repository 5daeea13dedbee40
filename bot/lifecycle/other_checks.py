"""Tells whether a commit on a pull request's branch could cost any pull request a check.

Checks belong to a commit, and ours starts no run. So whatever the old head had, or was about to get, is lost.
"""

from collections.abc import Collection

from bot.forge.model import CheckRun
from bot.forge.workflows import is_workflow, jobs_started_on
from bot.gate.state import State
from bot.lifecycle.job import Job

EARLIER_COMMITS = 2


def could_cost_a_check(job: Job, state: State) -> bool:
    """Answers yes also when that is not known. Raises `ForgeError` when the forge will not say."""
    own_names = _own_job_names(job)
    return own_names is None or _has_other_checks(job, state, own_names) or _binds_other_branches(job)


def _own_job_names(job: Job) -> set[str] | None:
    """Names our own jobs. Returns None if the head has another, which may not have started yet."""
    names, action = set(), job.runner.action
    for tree in (job.code.head, job.code.base):
        paths = [path for path in tree.paths() if is_workflow(path)]
        files = tree.read(paths)
        if len(files) < len(paths):
            return None
        for data in files.values():
            jobs = jobs_started_on(job.pull.head, data, action)
            if jobs is None or not all(one.is_ours for one in jobs):
                return None
            names |= {one.name.lower() for one in jobs}
    return names


def _has_other_checks(job: Job, state: State, own_names: Collection[str]) -> bool:
    """Looks at the head. A service that checked the base or an earlier push is taken to be on its way."""
    forge, heads = job.forge, {state.head, state.authors_head}
    earlier = [sha for sha in forge.commits(job.pull.number) if sha not in heads][-EARLIER_COMMITS:]

    def is_ours(run: CheckRun) -> bool:
        return run.name.lower() in own_names or run.url.startswith(f"{job.runner.run_url}/")

    def has_any(sha: str) -> bool:
        if any(status.context != job.scope.context for status in forge.statuses(sha)):
            return True
        return any(
            not run.by_a_workflow or (sha in heads and not is_ours(run)) for run in forge.check_runs(sha)
        )

    return any(forge.each(has_any, [*sorted(heads), *earlier, job.base_tip]))


def _binds_other_branches(job: Job) -> bool:
    """Tells whether another pull request rests on this branch, or a branch further down requires more."""
    forge, pull = job.forge, job.pull
    others = [one for one in forge.open_pulls() if one.number != pull.number]
    links = [(one.head, one.base) for one in others if not one.fork]
    if any(one.sha == pull.sha or one.base == pull.head for one in others) or pull.head in dict(links):
        return True
    # A stacked pull request moves to its base's base when the one below it is merged.
    bases = {pull.base, pull.default_branch}
    while further := {base for branch, base in links if branch in bases} - bases:
        bases |= further
    required = (forge.required_checks(name, forge.branch(name)) for name in bases - {pull.base})
    return any(checks is None or checks - {job.scope.context} for checks in (job.required_checks, *required))
