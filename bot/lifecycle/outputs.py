"""What a job leaves for the workflow: outputs, the result file, the job summary and annotations."""

from bot.lifecycle.job import Job
from bot.render.comment import comment
from bot.render.result import result
from bot.render.status import description, obstacles
from bot.render.view import View

MAX_ANNOTATIONS = 10


def leave_outputs(job: Job, view: View) -> None:
    runner, gate, report = job.runner, view.gate, view.state.report
    path = report.path if report.commits else ""
    open_p0 = [entry for entry in view.actions if entry.point.priority == "P0"]
    runner.outputs(
        {
            "verdict": gate.verdict,
            "gate": gate.status,
            "p0-count": str(len(open_p0)),
            "report-path": path,
            "report-url": report.summary_url or view.report_url,
            "comment-url": job.board.url,
            "result-file": runner.save_result(result(job.run, view, path or None)),
        }
    )
    runner.summarise(comment(view, 100_000))
    if job.run:
        job.log.outcome(job.run, view, path or None)
        for point in (entry.point for entry in gate.blockers[:MAX_ANNOTATIONS]):
            place = point.place
            where = {"file": place.path, "line": place.line} if place and not place.removed else {}
            runner.annotate("warning", f"{view.title(point)} · {point.detail}", **where, title=point.id)
    if gate.status == "error":
        runner.annotate("error", " ".join([description(view), *obstacles(view)]))
    else:
        job.log.line(description(view))
