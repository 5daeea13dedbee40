"""What a job leaves for the workflow: outputs, the result file, the job summary and annotations."""

from bot.gate.state import State
from bot.gate.verdict import is_blocker, judge
from bot.lifecycle.job import Job
from bot.render.comment import comment
from bot.render.result import result
from bot.render.status import description, obstacles

MAX_ANNOTATIONS = 10


def leave_outputs(job: Job) -> None:
    """Writes them however the run ended. A report that reached no commit goes to the job summary."""
    if job.comment.shown:
        _verdict(job, job.comment.shown)
    elif job.outputs.run:
        job.runner.outputs({"verdict": "incomplete", "gate": "error", "p0-count": "0"})
    if report := job.outputs.uncommitted_report():
        job.runner.summarise(report)


def _verdict(job: Job, state: State) -> None:
    runner, run, view, gate = job.runner, job.outputs.run, job.view(state), judge(state, job.settings)
    path = state.report.path if state.report.commits else ""
    open_p0 = [one for one in state.points if one.status == "open" and one.point.priority == "P0"]
    runner.outputs(
        {
            "verdict": gate.verdict,
            "gate": job.status.last(state.head) or gate.status,
            "p0-count": str(len(open_p0) + gate.unrecorded),
            "report-path": path,
            "report-url": state.report.summary_url or view.report_url,
            "comment-url": job.comment.url,
            "result-file": runner.save_result(result(run, view, path or None, runner.scrub), job.scope.name),
        }
    )
    runner.summarise(comment(view, 100_000))
    if run:
        job.log.outcome(run, view, path or None)
        blocking = [place.point for place in state.places if is_blocker(place, job.settings)]
        for point in blocking[:MAX_ANNOTATIONS]:
            place = point.place
            where = {"file": place.path, "line": place.line} if place and not place.removed else {}
            runner.annotate("warning", f"{view.title(point)} · {point.detail}", **where, title=point.lead)
    if gate.status == "error":
        runner.annotate("error", " ".join([description(view), *obstacles(view)]))
    else:
        job.log.line(description(view))
