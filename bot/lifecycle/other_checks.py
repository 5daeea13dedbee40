"""Tells whether a commit on a pull request's branch could cost any pull request a check.

Checks belong to a commit, and ours starts no run. So whatever the old head had, or was about to get, is lost.
"""

from collections.abc import Collection
from typing import Any

from bot.forge.github.api import PAGE
from bot.forge.github.repository import PULLS
from bot.forge.github.workflows import is_workflow, jobs_started_on
from bot.gate.state import State
from bot.lifecycle.job import Job

EARLIER_COMMITS = 2


def could_cost_a_check(job: Job, state: State) -> bool:
    """True also when that is not known. Raises GitHubError when GitHub will not say."""
    own_names = _own_job_names(job)
    return own_names is None or _has_other_checks(job, state, own_names) or _binds_other_branches(job)


def _own_job_names(job: Job) -> set[str] | None:
    """None when the workflows have another job for the head, which may not have started yet."""
    names, action = set(), job.runner.environ.get("GITHUB_ACTION_REPOSITORY", "")
    for tree in (job.changes.head, job.changes.base):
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
    """A service that has checked the base or an earlier push is taken to be on its way to this one."""
    repository, api = job.repository, job.repository.api
    heads = {state.head, state.authors_head}
    earlier = [sha for sha in repository.commits(job.pull.number) if sha not in heads][-EARLIER_COMMITS:]

    def is_another(run: Any) -> bool:
        if (run["app"] or {}).get("slug") != "github-actions":
            return True
        is_this_run = (run["details_url"] or "").startswith(f"{job.runner.run_url}/")
        return run["head_sha"] in heads and run["name"].lower() not in own_names and not is_this_run

    def has_statuses(sha: str) -> bool:
        statuses = api.pages(f"{repository.path}/commits/{sha}/statuses", "statuses: write")
        return any(status["context"] != job.scope.context for status in statuses)

    def has_check_runs(sha: str) -> bool:
        found = api.get(f"{repository.path}/commits/{sha}/check-runs", "checks: read", per_page=PAGE)
        return any(map(is_another, found["check_runs"])) or (sha in heads and found["total_count"] > PAGE)

    commits = [*sorted(heads), *earlier, job.base_tip]
    return any(api.each(has_statuses, commits)) or any(api.each(has_check_runs, commits))


def _binds_other_branches(job: Job) -> bool:
    """Whether another pull request rests on this branch, or a branch that it is bound for requires more."""
    repository, pull = job.repository, job.pull
    bases, links = {pull.base}, []
    for one in repository.api.pages(f"{repository.path}/pulls", PULLS):
        base, head = one["base"], one["head"]
        branch = head["ref"] if (head["repo"] or {}).get("id") == base["repo"]["id"] else None
        if one["number"] != pull.number and (pull.head in (branch, base["ref"]) or head["sha"] == pull.sha):
            return True
        bases.add(base["repo"]["default_branch"])
        links.append((branch, base["ref"]))
    # A stacked pull request moves to its base's base when the one below it is merged.
    while further := {base for branch, base in links if branch in bases} - bases:
        bases |= further
    others = (repository.required_checks(name, repository.branch(name)) for name in bases - {pull.base})
    return any(checks is None or checks - {job.scope.context} for checks in (job.required_checks, *others))
