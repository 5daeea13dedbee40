"""What a command needs beyond write access. Each check raises a `RefusalError` that says what is missing."""

from bot.gate.decisions import RefusalError
from bot.lifecycle.job import Job
from bot.lifecycle.request import Request


def open_pull(job: Job, _: Request) -> None:
    if not job.pull.open:
        raise RefusalError("This pull request is closed. Reopen it first.")


def valid_settings(job: Job, _: Request) -> None:
    if job.settings_error:
        raise RefusalError(
            "The panel cannot sit while the settings are invalid. {why}", why=job.settings_error
        )


def may_waive(job: Job, request: Request) -> None:
    if job.settings_error and request.role != "admin":
        raise RefusalError(
            "While the settings are invalid, only an admin may waive, decide or override. {why}",
            why=job.settings_error,
        )
    if not job.settings.waivers.allow(request.role, is_author=False):
        raise RefusalError(
            "Here only maintainers and admins may waive, decide or override (waivers.by). Ask one."
        )
    if not _is_allowed_to_waive(job, request):
        raise RefusalError(
            "Here the author may not waive, decide or override (waivers.author). Ask a colleague."
        )


def may_teach(job: Job, request: Request) -> None:
    if job.settings_error:
        raise RefusalError(
            "Lessons cannot change while the settings are invalid. {why}", why=job.settings_error
        )
    if not _is_allowed_to_waive(job, request):
        raise RefusalError(
            "Only those who may waive here may teach or forget (the setting waivers). Ask one of them."
        )
    if job.placement == "none":
        raise RefusalError("Lessons are kept on the report branch, and this job has report: none.")


def _is_allowed_to_waive(job: Job, request: Request) -> bool:
    is_the_author = request.event.author.lower() == job.pull.author.lower()
    return job.settings.waivers.allow(request.role, is_the_author)
