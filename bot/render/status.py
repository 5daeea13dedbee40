"""The gate in one sentence. Each names the way out, and none holds a foreign word."""

from collections.abc import Sequence

from bot.gate.tracked import TrackedPoint
from bot.gate.verdict import Cause, blocks
from bot.i18n import phrase
from bot.record.base import Mode
from bot.render.view import View
from bot.text import clip

MAX_DESCRIPTION = 140
MAX_IDS = 4
DEBATING = phrase("The panel is debating. If this stalls, comment /multimind.")
MOVED = phrase("Not reviewed: a newer commit arrived. If you return to this one, comment /multimind.")
STOPPED = phrase(
    "Not reviewed: the run failed or was cancelled. Comment /multimind, or /multimind override REASON."
)
LOST = phrase("The record of earlier blockers is lost. Comment /multimind to start afresh.")
SECOND_JOB = phrase("Two Multi-Mind jobs set this status. Give each its own name input, then push again.")
QUEUED = phrase("Each pull request in this group passed the gate on its own head.")
UNDEBATED = phrase("Waiting: this commit has had no debate against this base. Comment /multimind.")
_FIXED: dict[Cause, str] = {
    "debating": DEBATING,
    "proving": phrase("Waiting for the tests of the findings. If this stalls, comment /multimind."),
    "draft": phrase("Waiting: mark the pull request ready for review, or comment /multimind."),
    "command": phrase("Waiting: comment /multimind to debate this commit (trigger: command)."),
    "budget": phrase(
        "Waiting: this pull request has used up max_cost_usd. Comment /multimind to spend more."
    ),
    "month": phrase(
        "Waiting: this month has used up max_cost_usd_per_month. Comment /multimind to spend more."
    ),
    "stopped": STOPPED,
    "lost": LOST,
    "settings": phrase(
        "The settings or the inputs are invalid. Fix them, or as an admin: /multimind override REASON."
    ),
    "problem": phrase(
        "This change makes the settings invalid. Push a fix, or comment /multimind override REASON."
    ),
    "partial": phrase("Part of this commit has had no debate. Comment /multimind."),
    "incomplete": phrase("No valid debate. Comment /multimind to retry, or /multimind override REASON."),
    "unread": phrase(
        "The panel cannot read some files. Remove them, or comment /multimind waive PATH REASON."
    ),
    "over_cap": phrase(
        "Not reviewed: over max_cost_usd. Split the change, or comment /multimind override REASON."
    ),
    "overflow": phrase(
        "Blocked by points that only the report lists. Fix them, or /multimind waive overflow REASON."
    ),
    "tolerated": phrase(
        "Not reviewed: no valid debate, and on_incomplete is pass. Comment /multimind to retry."
    ),
    "override": phrase("Not reviewed: a person overrode the gate. Comment /multimind for a debate."),
    "nothing": phrase("Nothing to review: no changed file is left for the panel to read."),
}


def description(view: View) -> str:
    gate, say = view.gate, view.say
    if gate.cause == "blocked":
        words = _blocked(view)
    elif gate.cause == "advisory" and gate.blockers:
        words = say(
            "Advice only, as fail_on is never: {ids} would block.", ids=_ids(gate.blockers, gate.unrecorded)
        )
    elif gate.cause == "advisory":
        words = say(
            "Verdict: {verdict}. It does not block, as fail_on is never.", verdict=view.term(gate.verdict)
        )
    elif gate.cause == "skip":
        words = say(
            "Not reviewed: a skip rule matches ({keys}). Comment /multimind for a debate.",
            keys=", ".join(view.state.skipped_by),
        )
    elif gate.cause == "pass" and view.waived:
        words = say("Passed, with {waived}: {ids}.", waived=_waived(view), ids=_ids(view.waived))
    elif gate.cause == "pass":
        words = say("Passed: the debate left no blocker.")
    else:
        words = say(_FIXED[gate.cause])
    return words


def fitted(words: str, room: int = MAX_DESCRIPTION) -> str:
    """Makes words fit a status. The way out stands at the end, so an opening sentence goes before it does."""
    words = "".join(character for character in words if character <= "\uffff")
    while len(words) > room and ". " in words:
        words = words.partition(". ")[2]
    return clip(words, room)


def _ids(points: Sequence[TrackedPoint], further: int = 0) -> str:
    more = len(points[MAX_IDS:]) + further
    return ", ".join(point.id for point in points[:MAX_IDS]) + (f" +{more}" if more else "")


def _waived(view: View) -> str:
    """Counts the waived P0s, and the other waived points."""
    p0s = sum(one.point.priority == "P0" for one in view.waived)
    others, say = len(view.waived) - p0s, view.say
    counts = [
        say.count(p0s, "{n} P0 waived", "{n} P0s waived") if p0s else "",
        say.count(others, "{n} lesser point waived", "{n} lesser points waived") if others else "",
    ]
    return ", ".join(filter(None, counts))


def _blocked(view: View) -> str:
    gate, say = view.gate, view.say
    listed, first = _ids(view.enforced, gate.unrecorded), view.enforced[0].id
    if not any(point.main.file_digest for point in view.enforced):
        return say(
            "Blocked by {ids}, where the panel no longer reads. Comment /multimind waive {id} REASON.",
            ids=listed,
            id=first,
        )
    if view.state.undebated():
        return say("Blocked by {ids}, and this commit has no valid debate. Comment /multimind.", ids=listed)
    return say("Blocked by {ids}. Push a fix, or comment /multimind waive {id} REASON.", ids=listed, id=first)


def headline(view: View) -> str:
    """Gives the verdict after an icon, and what was waived to reach it."""
    return " · ".join(filter(None, [_verdict(view), _waived(view)]))


def _verdict(view: View) -> str:
    gate, say = view.gate, view.say
    if gate.status == "pending":
        titles = {"debating": say("Debating"), "proving": say("Testing the findings")}
        return "⏳ " + titles.get(gate.cause, say("Waiting"))
    if gate.verdict == "blocked":
        icon = "⛔" if gate.status != "success" else "⚠️"
        if view.only_requirements:
            return f"{icon} {readiness(view)}"
        return f"{icon} " + " · ".join(filter(None, [*_blocking(view), _left_open(view, "review", "prd")]))
    if gate.cause == "unread":
        return "⚠️ " + say("Some files were not read")
    if gate.verdict == "incomplete":
        return "⚠️ " + (say("Not reviewed") if gate.status == "success" else say("No valid debate"))
    if gate.cause == "nothing":
        return "✅ " + say("Nothing to review")
    left = _left_open(view, "review", "prd")
    by_a_waiver = any(blocks(one.point, view.settings) for one in view.waived)
    icon = "🖊️" if by_a_waiver else "✅"
    if view.only_requirements:
        return f"{'🟡' if left else icon} {readiness(view)}"
    return f"{icon} " + " · ".join(filter(None, [say("Passed") if by_a_waiver else say("No blocker"), left]))


def _blocking(view: View) -> list[str]:
    """Counts the blockers that hold the merge, and those that are only advice."""
    gate, say = view.gate, view.say
    held = len(view.enforced) + (gate.unrecorded if gate.cause in ("blocked", "overflow") else 0)
    advised = len(gate.blockers) + gate.unrecorded - held
    return [
        say.count(held, "{n} point to fix before merging", "{n} points to fix before merging")
        if held
        else "",
        say.count(advised, "{n} point would block", "{n} points would block") if advised else "",
    ]


def _left_open(view: View, *modes: Mode) -> str:
    """Counts the decisions and the P1s that are open."""
    say, blocking = view.say, {one.id for one in view.gate.blockers}
    left = [one for one in view.undecided if one.point.mode in modes and one.id not in blocking]
    decisions = {one.id for one in view.open_decisions if one.point.mode in modes}
    p1s = sum(one.point.priority == "P1" and one.id not in decisions for one in left)
    counts = [
        say.count(len(decisions), "{n} open decision", "{n} open decisions") if decisions else "",
        say.count(p1s, "{n} open P1", "{n} open P1s") if p1s else "",
    ]
    return ", ".join(filter(None, counts))


def readiness(view: View) -> str:
    """The verdict on the requirements, for a product manager. It supposes a valid debate, or a blocker."""
    say = view.say
    needed = sum(one.point.mode == "prd" for one in view.gate.blockers)
    needed += sum(view.state.result("prd").unrecorded.values())
    if needed:
        words = say.count(
            needed, "{n} point to settle before building", "{n} points to settle before building"
        )
        return " · ".join(filter(None, [words, _left_open(view, "prd")]))
    if counts := _left_open(view, "prd"):
        return say("Before building: {counts}", counts=counts)
    left = sum(one.point.mode == "prd" for one in (*view.actions, *view.lesser))
    if left:
        return say.count(
            left, "Ready to build, with {n} point to settle", "Ready to build, with {n} points to settle"
        )
    return say("Ready to build")


def requirements_verdict(view: View) -> str:
    """Where code and requirements share one headline, which speaks of merging."""
    if len(view.modes) < 2 or view.state.incomplete:
        return ""
    return f"**{view.term('prd')} · {readiness(view)}**"


def obstacles(view: View) -> list[str]:
    """Why there is no valid debate, as plain sentences."""
    state, say = view.state, view.say
    lines = [state.why] if state.wait in ("stopped", "settings", "budget", "month") and state.why else []
    lines += [state.settings_problem] if state.settings_problem else []
    for mode in view.modes:
        result = state.result(mode)
        lines += result.failure.reasons if result.failure else ()
        for file in result.unread if state.is_debated(mode) else ():
            lines.append(say("{path} was not read: {reason}", path=f"`{file.path}`", reason=file.reason))
    return list(dict.fromkeys(lines))
