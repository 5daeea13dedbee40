"""Writes the report, and commits it where it never leaves a pull request stuck or looping."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from bot.forge.github.api import GitHubError, Read, TransientError
from bot.forge.github.commits import Committer
from bot.gate import history
from bot.gate.delivery import Publication, earlier_versions, owes_report
from bot.gate.dossier import (
    Dossier,
    holds_an_unfixed_finding,
    is_as_written,
    is_outdated_by_a_relapse,
    read_dossier,
    updated,
    with_dossier,
)
from bot.gate.state import State
from bot.gate.verdict import judge
from bot.lifecycle.job import Job
from bot.lifecycle.other_checks import could_cost_a_check
from bot.paths import is_report
from bot.render.report import file_name, full_report
from bot.secrets.detect import mask
from bot.text import decode


def publish_report(job: Job, state: State) -> Publication:
    """The comment and the gate are out already, and stand whatever happens here."""
    in_summary = Publication(_path(job, state), run_url=job.runner.run_url)
    if job.placement == "none" and not state.delivery.debates:
        return replace(in_summary, run_url=state.report.summary_url)
    # For the job summary, should the report be for that alone, or the earlier one be out of reach.
    job.leftovers.reported(lambda: _text(job, state, updated(Dossier(), state, job.settings)))
    if job.placement == "none":
        return in_summary
    try:
        dossier = updated(_committed_dossier(job, state), state, job.settings)
        text = _text(job, state, dossier)
        job.leftovers.reported(lambda: text)
        landed = _commit(job, state, dossier, in_summary.path, with_dossier(text, dossier, job.runner.scrub))
    except GitHubError as error:
        why = error.words(job.say)
        words = job.say("The report is in the job summary, as it could not be committed. {why}", why=why)
        job.runner.annotate("warning", words)
        return replace(in_summary, try_again=isinstance(error, TransientError))
    if landed is None:
        return replace(in_summary, try_again=True)
    job.leftovers.committed()
    return landed


def reads_for_the_report(job: Job, state: State) -> list[Read]:
    if job.placement == "none":
        return []
    repository, pull = job.repository, job.pull
    reads: list[Read] = [lambda: _committed_dossier(job, state)]
    may_suit = _may_suit_the_head(job, state) and not holds_an_unfixed_finding(Dossier(), state)
    if job.placement == "auto" and may_suit:
        reads += [
            lambda: job.required_checks,
            lambda: repository.branch(pull.head),
            lambda: list(repository.reviews(pull.number)),
            lambda: job.statuses.by_job(state.authors_head),
        ]
    elif job.placement != "pull-request":
        reads.append(lambda: repository.branch(job.history.name))
    return reads


def _path(job: Job, state: State) -> str:
    """By the first debate's date, so that a run that finishes another's work takes the same path."""
    if is_report(state.report.path, job.settings):  # else `report_dir` has changed, and it would be debated
        return state.report.path
    day = next((held.summary.started for held in state.delivery.debates), datetime.now(UTC))
    return (
        f"{job.settings.report_dir}/{file_name(day, mask(job.pull.title), job.pull.number, job.scope.name)}"
    )


def _committed_dossier(job: Job, state: State) -> Dossier:
    """From the commit that we recorded: anybody who can push may have changed the file since."""
    report = state.report
    data = job.repository.file(report.path, report.commits[-1]) if report.commits else None
    return read_dossier(decode(data or b""))


def _text(job: Job, state: State, dossier: Dossier) -> str:
    return job.runner.scrub(full_report(dossier, job.view(state), earlier_versions(state)))


def _commit(job: Job, state: State, dossier: Dossier, path: str, text: str) -> Publication | None:
    """None when a newer push came first."""
    pull, found = job.pull, job.comment.found
    # Fixed words only: a commit message can close issues and skip workflows.
    message = f"Record the Multi-Mind debate of pull request {pull.number} at {state.authors_head[:7]}"
    may_exist = bool(found and owes_report(found))
    paths = []

    def files(tip: str | None) -> dict[str, str]:
        paths.append(_beside_any_edit(job, state, path, tip) if tip else path)
        return {paths[-1]: text}

    if _belongs_on_the_head(job, state, dossier):
        try:
            sha = Committer(job.repository, files(state.head), message, may_exist).onto(pull.head, state.head)
        except GitHubError:
            if job.placement != "auto":
                raise
        else:
            return Publication(paths[-1], pull.head, sha, new_head=sha) if sha else None
    branch, sha = job.history.name, job.history.commit(files, message, may_exist) or ""
    new_head = sha if branch == pull.head and not pull.fork else _empty_the_heads_report(job, state, message)
    return Publication(paths[-1], branch, sha, new_head)


def _empty_the_heads_report(job: Job, state: State, message: str) -> str:
    """A report that went to the head describes a fixed defect, and must not be merged once that is back."""
    path = state.report.path
    if job.placement != "auto" or job.pull.fork or not job.pull.open or not state.report.commits:
        return ""
    with suppress(GitHubError):
        data = job.repository.file(path, state.head)
        if not (data and is_outdated_by_a_relapse(read_dossier(decode(data)), state)):
            return ""
        if _is_ours(job, state, path, data) and _may_move_the_head(job, state):
            words = job.say("This report has moved to the branch {branch}.", branch=job.history.name)
            files = {path: with_dossier(words + "\n", Dossier(), job.runner.scrub)}
            return Committer(job.repository, files, message).onto(job.pull.head, state.head) or ""
    return ""


def _beside_any_edit(job: Job, state: State, path: str, tip: str) -> str:
    """The path itself, unless a person has edited that file: then `NAME_2.md`, `NAME_3.md` and so on."""
    folder, _, name = path.rpartition("/")
    stem, _, endings = name.partition(".")
    stem, number = re.sub(r"_\d+$", "", stem), 1
    while (data := job.repository.file(path, tip)) is not None and not _is_ours(job, state, path, data):
        number += 1
        path = f"{folder}/{stem}_{number}.{endings}"
    return path


def _is_ours(job: Job, state: State, path: str, data: bytes) -> bool:
    """The first reports carry no hash of their words, so they are compared with what we committed."""
    if is_as_written(data.decode(errors="replace")):
        return True
    commits = (commit for commit in reversed(state.report.commits) if state.report.path_in(commit) == path)
    return any(job.repository.file(path, commit) == data for commit in commits)


def _belongs_on_the_head(job: Job, state: State, dossier: Dossier) -> bool:
    """A report there is merged, and any folder of the base may be published as a site."""
    pull = job.pull
    if job.placement == "branch" or pull.fork or not pull.open:
        return False
    if job.placement == "pull-request":
        return _is_the_only_job(job, state)
    may_be_merged = _may_suit_the_head(job, state) and not holds_an_unfixed_finding(dossier, state)
    return may_be_merged and _may_move_the_head(job, state)


def _may_move_the_head(job: Job, state: State) -> bool:
    """A commit there leaves other checks behind, and may dismiss an approval."""
    pull = job.pull
    try:
        head = job.repository.branch(pull.head)
        approved = any(review["state"] == "APPROVED" for review in job.repository.reviews(pull.number))
        if head is None or head.protected or approved or not _is_the_only_job(job, state):
            return False
        return not could_cost_a_check(job, state)
    except GitHubError as error:
        job.log.line(
            job.say(
                "The report goes to {branch}, as a commit here might hide another check. {why}",
                branch=job.history.name,
                why=error.words(job.say),
            )
        )
        return False


def _may_suit_the_head(job: Job, state: State) -> bool:
    """As far as is known without a request. While there is more to push, a commit would force a pull."""
    if judge(state, job.settings).verdict != "pass":
        return False
    pull, classic = job.pull, job.base.checks if job.base else None
    if pull.fork or not pull.open or pull.by_bot or job.scope.name:
        return False
    return classic is not None and classic <= {job.scope.context}


def _is_the_only_job(job: Job, state: State) -> bool:
    """Our commit starts no run, so it would leave another job's status behind."""
    by_job = job.statuses.by_job(state.authors_head)
    own = by_job.pop(job.scope.name, [])
    return not by_job and not history.rivals(own, job.scope.policy)
