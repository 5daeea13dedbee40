"""REST: pull requests, comments, reviews and reactions."""

import re

from tests.servers.github import shapes
from tests.servers.github.routing import Routes, found, require
from tests.servers.github.server import RefusedError, Reply

ROUTES = route = Routes()
PULLS = "pull-requests"
_REACTIONS = ("+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes")
_STATES = {
    None: "PENDING",
    "COMMENT": "COMMENTED",
    "APPROVE": "APPROVED",
    "REQUEST_CHANGES": "CHANGES_REQUESTED",
}


@route("GET", "~/pulls", PULLS)
def list_pulls(call):
    """The newest first."""

    def is_wanted(pull):
        head = f"{pull.head_repository.partition('/')[0]}:{pull.branch}"
        states = "all", "open" if pull.open else "closed"
        return call.query.get("head", head) == head and call.query.get("state", "open") in states

    reply = call.page([pull for pull in reversed(call.hub.pulls.values()) if is_wanted(pull)])
    reply.body = [shapes.pull_request(pull) for pull in reply.body]
    return reply


@route("GET", r"~/pulls/(\d+)", PULLS)
def get_pull(call, number):
    pull, limits = _pull(call, number), call.hub.limits
    if not call.accepts("diff"):
        return shapes.pull_request(pull)
    differences = call.git.differences(pull.merge_base(), pull.sha)
    text = "".join(difference.text for difference in differences)
    if len(differences) > limits.diff_files or text.count("\n") > limits.diff_lines:
        error = {"resource": "PullRequest", "field": "diff", "code": "too_large"}
        raise RefusedError(406, "Sorry, the diff exceeded the maximum number of files or lines.", [error])
    return Reply(text.encode(), headers={"Content-Type": "application/vnd.github.diff; charset=utf-8"})


@route("GET", r"~/issues/(\d+)", PULLS)
def get_issue(call, number):
    return shapes.issue(_pull(call, number))


@route("GET", r"~/issues/(\d+)/labels", PULLS)
def list_labels(call, number):
    return call.page(shapes.labels(_pull(call, number)))


@route("PUT", r"~/issues/(\d+)/labels", PULLS)
def set_labels(call, number):
    names = call.body if isinstance(call.body, list) else call.body.get("labels", ())
    _pull(call, number).labels = list(names)
    return list_labels(call, number)


@route("GET", r"~/pulls/(\d+)/files", PULLS)
def list_files(call, number):
    return call.page(_pull(call, number).files()[: call.hub.limits.pull_files])


@route("GET", r"~/pulls/(\d+)/commits", PULLS)
def list_commits(call, number):
    reply = call.page(_pull(call, number).commits()[: call.hub.limits.commits])
    reply.body = [shapes.commit(call.hub, sha) for sha in reply.body]
    return reply


@route("GET", r"~/(issues|pulls)/(\d+)/comments", PULLS)
def list_comments(call, kind, number):
    return call.page(_comments(_pull(call, number), kind))


@route("POST", r"~/issues/(\d+)/comments", PULLS)
def create_comment(call, number):
    return _pull(call, number).add_comment(_text(call, call.body), call.hub.viewer)


@route("GET", r"~/(issues|pulls)/comments/(\d+)", PULLS)
def get_comment(call, kind, id_):
    return _comment(call, kind, id_)[1]


@route("PATCH", r"~/(issues|pulls)/comments/(\d+)", PULLS)
def edit_comment(call, kind, id_):
    _, comment = _comment(call, kind, id_)
    comment.update(body=_text(call, call.body), updated_at=call.hub.now)
    return comment


@route("DELETE", r"~/(issues|pulls)/comments/(\d+)", PULLS)
def delete_comment(call, kind, id_):
    pull, comment = _comment(call, kind, id_)
    _comments(pull, kind).remove(comment)
    return Reply(None, 204)


@route("POST", r"~/(issues|pulls)/comments/(\d+)/reactions", PULLS)
def react(call, kind, id_):
    (pull, comment), hub, content = _comment(call, kind, id_), call.hub, call.body.get("content")
    require(content in _REACTIONS, "content", "content is not included in the list")
    same = {"comment_id": comment["id"], "content": content, "user": shapes.user(hub, hub.viewer)}
    reaction = next((one for one in pull.reactions if same.items() <= one.items()), None)
    status = 200 if reaction else 201
    if not reaction:
        pull.reactions.append(reaction := same | shapes.ids("REA", next(hub.ids)) | {"created_at": hub.now})
    return Reply({name: value for name, value in reaction.items() if name != "comment_id"}, status)


@route("GET", r"~/pulls/(\d+)/reviews", PULLS)
def list_reviews(call, number):
    return call.page(_pull(call, number).reviews)


@route("POST", r"~/pulls/(\d+)/reviews", PULLS)
def create_review(call, number):
    pull, event, comments = _pull(call, number), call.body.get("event"), call.body.get("comments", [])
    sha = call.body.get("commit_id", pull.sha)
    require(event in _STATES, "event", "event is not included in the list")
    optional = not call.body.get("body") and (comments or event in (None, "APPROVE"))
    body = "" if optional else _text(call, call.body)
    require(call.git.get(sha, "commit"), "commit_id", "The commitOID is not part of the pull request")
    try:
        placed = [(_text(call, comment), _place(pull, sha, comment)) for comment in comments]
    except RefusedError as error:
        raise RefusedError(422, "Unprocessable Entity", [error.reply.body["errors"][0]["message"]]) from None
    return Reply(pull.add_review(body, call.hub.viewer, _STATES[event], sha, placed))


@route("POST", r"~/pulls/(\d+)/comments", PULLS)
def create_review_comment(call, number):
    if "in_reply_to" in call.body:
        return create_reply(call, number, call.body["in_reply_to"])
    pull, sha = _pull(call, number), call.body.get("commit_id")
    placed = _text(call, call.body), _place(pull, sha, call.body)
    pull.add_review("", call.hub.viewer, "COMMENTED", sha, [placed])
    return pull.review_comments[-1]


@route("POST", r"~/pulls/(\d+)/comments/(\d+)/replies", PULLS)
def create_reply(call, number, id_):
    pull, parent = _comment(call, "pulls", id_)
    found(pull if pull is _pull(call, number) else None)
    require("in_reply_to_id" not in parent, "in_reply_to", "Replies to replies are not supported.")
    return pull.add_reply(parent, _text(call, call.body), call.hub.viewer)


def _pull(call, number):
    return found(call.hub.pulls.get(int(number)))


def _comments(pull, kind):
    return pull.comments if kind == "issues" else pull.review_comments


def _comment(call, kind, id_):
    every = ((pull, one) for pull in call.hub.pulls.values() for one in _comments(pull, kind))
    return found(next((pair for pair in every if pair[1]["id"] == int(id_)), None))


def _text(call, fields):
    body = fields.get("body")
    require(isinstance(body, str) and body.strip(), "body", "Body cannot be blank")
    require(len(body) <= call.hub.limits.comment, "body", "Body is too long (maximum is 65536 characters)")
    return body


def _place(pull, sha, comment):
    """Where a comment sits. Its lines must all be in one hunk of that commit's diff."""
    require(sha in pull.commits(), "commit_id", "commit_id is not part of the pull request")
    file = next((file for file in pull.files(sha) if file["filename"] == comment.get("path")), None)
    require(file, "path", "Path could not be resolved")
    line, side, start = comment.get("line"), comment.get("side", "RIGHT"), comment.get("start_line")
    require(isinstance(line, int) and side in ("LEFT", "RIGHT"), "line", "A line and a side are required")
    require(start is None or start < line, "start_line", "Start line must precede the end line")
    hunks = re.split("(?m)^(?=@@ )", file.get("patch", ""))[1:]
    hunk = next((hunk for hunk in hunks if line in _lines(hunk, side)), None)
    require(hunk, "line", "Line could not be resolved")
    place = {"path": file["filename"], "line": line, "side": side, "commit_id": sha, "diff_hunk": hunk}
    if start is None:
        return place
    start_side = comment.get("start_side", side)
    require(
        start in _lines(hunk, start_side), "start_line", "Start line must be in the same hunk as the line"
    )
    return place | {"start_line": start, "start_side": start_side}


def _lines(hunk, side):
    first, count = re.search(rf" \{'-' if side == 'LEFT' else '+'}(\d+)(?:,(\d+))?", hunk).groups("1")
    return range(int(first), int(first) + int(count))
