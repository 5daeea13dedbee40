"""Reads from a workflow file which jobs may put a check on a head, and which settings Multi-Mind gets."""

import re
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from bot.errors import UserError
from bot.settings import DEFAULT_PATH
from bot.settings.read import plain_values

_WORKFLOW = re.compile(r"\.github/workflows/[^/]+\.ya?ml")
# These events, and `push`, come with a pull request's commit or follow from its other checks.
_EVENTS = re.compile(r"pull_request.*|workflow_run|check_run|check_suite|status|deployment.*")
_OUR_ACTION = re.compile(r"[^/]+/multi-?mind@", re.IGNORECASE)


class WorkflowJob(NamedTuple):
    name: str  # that of its check run
    is_ours: bool  # it does nothing but run Multi-Mind, as the job with no name


def is_workflow(path: str) -> bool:
    return _WORKFLOW.fullmatch(path) is not None


def jobs_started_on(branch: str, workflow: bytes, action: str) -> list[WorkflowJob] | None:
    """Lists the jobs that a push to the branch starts, or returns None if the file is not understood.

    `action` is the repository that Multi-Mind runs from.
    """
    try:
        values: Any = plain_values(workflow)
        if not values or not _starts_on(branch, values["on"]):
            return []
        return [
            WorkflowJob(job.get("name") or id_, _is_ours(job, action)) for id_, job in values["jobs"].items()
        ]
    except (UserError, LookupError, TypeError, AttributeError):
        return None


def settings_files_in(workflow: bytes, action: str) -> list[str]:
    """Lists the settings file of each step that runs Multi-Mind on code, if the file is understood."""
    try:
        values: Any = plain_values(workflow)
        steps = [step for job in values["jobs"].values() for step in job.get("steps", ())]
        inputs = [step.get("with") or {} for step in steps if _runs_us(step, action)]
        on_code = [one for one in inputs if one.get("mode") != "prd" and "workflow_run" not in values["on"]]
        return [(one.get("config") or DEFAULT_PATH).removeprefix("./") for one in on_code]
    except (UserError, LookupError, TypeError, AttributeError):
        return []


def _starts_on(branch: str, events: Any) -> bool:
    if not isinstance(events, dict):
        events = dict.fromkeys(_as_list(events))
    return any(map(_EVENTS.fullmatch, events)) or ("push" in events and _takes(branch, events["push"] or {}))


def _takes(branch: str, filters: Any) -> bool:
    """Tells whether a push to the branch may pass the filters. `?` and `+` are not those of a glob here."""
    if "branches" in filters:
        patterns = _as_list(filters["branches"])
        return any(fnmatchcase(branch, re.sub(r"\*\*/|(?:\[.*\]|.)[?+].*", "*", one)) for one in patterns)
    return "branches-ignore" in filters or not {"tags", "tags-ignore"} & filters.keys()


def _is_ours(job: Any, action: str) -> bool:
    """Tells whether the job runs only Multi-Mind. GitHub's own actions, such as a checkout, do not count."""
    steps = [step for step in job.get("steps", ()) if not step.get("uses", "").startswith("actions/")]
    if len(steps) != 1 or (steps[0].get("with") or {}).get("name"):
        return False
    return _runs_us(steps[0], action)


def _runs_us(step: Any, action: str) -> bool:
    uses = step.get("uses", "")
    return bool(_OUR_ACTION.match(uses)) or uses.lower().startswith(f"{action.lower()}@")


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value
