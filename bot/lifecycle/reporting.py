"""Writes the report, and commits it where it never leaves a pull request stuck or looping."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from bot.forge.errors import ForgeError, TransientError
from bot.gate.delivery import Publication, earlier_versions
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
    """Commits the report, or keeps it for the job summary. The gate stands whatever happens here."""
    in_summary = Publication(_path(job, state), run_url=job.runner.run_url)
    if job.placement == "none" and not state.delivery.debates:
        return replace(in_summary, run_url=state.report.summary_url)
    # For the job summary, should the report be for that alone, or the earlier one be out of reach.
    job.outputs.uncommitted_report = lambda: _text(job, state, updated(Dossier(), state, job.settings))
    if job.placement == "none":
        return in_summary
    try:
        dossier = updated(_committed_dossier(job, state), state, job.settings)
        text = _text(job, state, dossier)
        job.outputs.uncommitted_report = lambda: text
        landed = _commit(job, state, dossier, in_summary.path, with_dossier(text, dossier, job.runner.scrub))
    except ForgeError as error:
        why = error.words(job.say)
        words = job.say("The report is in the job summary, as it could not be committed. {why}", why=why)
        job.runner.annotate("warning", words)
        return replace(in_summary, try_again=isinstance(error, TransientError))
    if landed is None:
        return replace(in_summary, try_again=True)
    job.outputs.uncommitted_report = str
    return landed


def _path(job: Job, state: State) -> str:
    """Names the report by the first debate's date, so that every run takes the same path."""
    if is_report(state.report.path, job.settings):  # else `report_dir` has changed, and it would be debated
        return state.report.path
    day = next((entry.summary.started for entry in state.delivery.debates), datetime.now(UTC))
    return (
        f"{job.settings.report_dir}/{file_name(day, mask(job.pull.title), job.pull.number, job.scope.name)}"
    )


def _committed_dossier(job: Job, state: State) -> Dossier:
    """Reads the commit that we recorded, as anybody who can push may have changed the file since."""
    report = state.report
    data = job.forge.file(report.path, report.commits[-1]) if report.commits else None
    return read_dossier(decode(data or b""))


def _text(job: Job, state: State, dossier: Dossier) -> str:
    return job.runner.scrub(
        full_report(dossier, job.view(state.but(proofs=dossier.proofs)), earlier_versions(state))
    )


def _commit(job: Job, state: State, dossier: Dossier, path: str, text: str) -> Publication | None:
    """Commits the report where it belongs. Returns None when a newer push came first."""
    pull = job.pull
    # Fixed words only: a commit message can close issues and skip workflows.
    message = f"Record the Multi-Mind debate of pull request {pull.number} at {state.authors_head[:7]}"
    paths = []

    def files(tip: str | None) -> dict[str, str]:
        """Gives no file if a run that was stopped has committed this very report."""
        free, there = _beside_any_edit(job, state, path, tip) if tip else (path, None)
        paths.append(free)
        return {} if there == text.encode(errors="replace") else {free: text}

    if _belongs_on_the_head(job, state, dossier):
        try:
            new = files(state.head)
            sha = job.forge.commit(pull.head, state.head, new, message) if new else state.head
        except ForgeError:
            if job.placement != "auto":
                raise
        else:
            return Publication(paths[-1], pull.head, sha, new_head=sha) if sha else None
    branch, sha = job.report_branch.name, job.report_branch.commit(files, message) or ""
    new_head = sha if branch == pull.head and not pull.fork else _empty_the_heads_report(job, state, message)
    return Publication(paths[-1], branch, sha, new_head)


def _empty_the_heads_report(job: Job, state: State, message: str) -> str:
    """Empties a report on the head if a defect in it is back, so that it is not merged with that."""
    path = state.report.path
    if job.placement != "auto" or job.pull.fork or not job.pull.open or not state.report.commits:
        return ""
    with suppress(ForgeError):
        data = job.forge.file(path, state.head)
        if not (data and is_outdated_by_a_relapse(read_dossier(decode(data)), state)):
            return ""
        if _is_ours(job, state, path, data) and _may_move_the_head(job, state):
            words = job.say("This report has moved to the branch {branch}.", branch=job.report_branch.name)
            files = {path: with_dossier(words + "\n", Dossier(), job.runner.scrub)}
            return job.forge.commit(job.pull.head, state.head, files, message) or ""
    return ""


def _beside_any_edit(job: Job, state: State, path: str, tip: str) -> tuple[str, bytes | None]:
    """Finds a path that no person has edited, such as `NAME_2.md`. Returns it with what it holds now."""
    folder, _, name = path.rpartition("/")
    stem, _, endings = name.partition(".")
    stem, number = re.sub(r"_\d+$", "", stem), 1
    while (data := job.forge.file(path, tip)) is not None and not _is_ours(job, state, path, data):
        number += 1
        path = f"{folder}/{stem}_{number}.{endings}"
    return path, data


def _is_ours(job: Job, state: State, path: str, data: bytes) -> bool:
    """Tells whether the file is unedited. An early report has no hash, so it is compared with our commit."""
    if is_as_written(data.decode(errors="replace")):
        return True
    commits = (commit for commit in reversed(state.report.commits) if state.report.path_in(commit) == path)
    return any(job.forge.file(path, commit) == data for commit in commits)


def _belongs_on_the_head(job: Job, state: State, dossier: Dossier) -> bool:
    """Tells whether the report may be merged, given that any folder may be published as a site."""
    pull = job.pull
    if job.placement == "branch" or pull.fork or not pull.open:
        return False
    if job.placement == "pull-request":
        return _is_the_only_job(job, state)
    may_be_merged = _may_suit_the_head(job, state) and not holds_an_unfixed_finding(dossier, state)
    return may_be_merged and _may_move_the_head(job, state)


def _may_move_the_head(job: Job, state: State) -> bool:
    """Tells whether a commit would neither leave another check behind nor dismiss an approval."""
    pull = job.pull
    try:
        head = job.forge.branch(pull.head)
        approved = job.forge.is_approved(pull.number)
        if head is None or head.protected or approved or not _is_the_only_job(job, state):
            return False
        return not could_cost_a_check(job, state)
    except ForgeError as error:
        job.log.line(
            job.say(
                "The report goes to {branch}, as a commit here might hide another check. {why}",
                branch=job.report_branch.name,
                why=error.words(job.say),
            )
        )
        return False


def _may_suit_the_head(job: Job, state: State) -> bool:
    """Checks what needs no request. While there is more to push, a commit would force a pull."""
    if judge(state, job.settings).verdict != "pass" or state.proving:
        return False
    pull, classic = job.pull, job.base.checks if job.base else None
    if pull.fork or not pull.open or pull.by_bot or job.scope.name:
        return False
    return classic is not None and classic <= {job.scope.context}


def _is_the_only_job(job: Job, state: State) -> bool:
    """Tells whether no other job has a status on the head, which our commit would leave behind."""
    return set(job.statuses.job_names(state.authors_head)) <= {job.scope.name}
