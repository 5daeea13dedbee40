"""GraphQL, executed against schema.graphql. As on GitHub, an error comes with status 200 and a `type`."""

import base64
from functools import cache, partial
from pathlib import Path

import graphql

from tests.servers.github.issues import closed_by
from tests.servers.github.rest_git import valid_path
from tests.servers.github.routing import DENIED
from tests.servers.github.server import RefusedError, Reply


class TypedError(Exception):
    def __init__(self, kind, message):
        super().__init__(message)
        self.kind = kind


@cache
def schema():
    return graphql.build_schema(Path(__file__).with_name("schema.graphql").read_text())


def execute(call):
    if not call.token:
        raise RefusedError(401, "This endpoint requires you to be authenticated.")
    document, errors = _checked(call.body.get("query", ""))
    if errors:
        return Reply({"errors": [error.formatted for error in errors]})
    root = {
        "viewer": {"login": call.hub.viewer},
        "repository": partial(_repository, call),
        "createCommitOnBranch": partial(_commit, call),
        "resolveReviewThread": partial(_resolve, call),
    }
    result = graphql.execute_sync(schema(), document, root, variable_values=call.body.get("variables"))
    errors = [_formatted(error) for error in result.errors or ()]
    return Reply({"data": result.data} | ({"errors": errors} if errors else {}))


@cache
def _checked(query):
    try:
        document = graphql.parse(query)
    except graphql.GraphQLError as error:
        return None, [error]
    return document, graphql.validate(schema(), document)


def _formatted(error):
    cause = error.original_error
    if cause and not isinstance(cause, TypedError | graphql.GraphQLError):
        raise cause
    return error.formatted | ({"type": cause.kind} if isinstance(cause, TypedError) else {})


def _check(holds, kind, message):
    if not holds:
        raise TypedError(kind, message)


def _connection(nodes, _info, first=None, after=None):
    _check(first is not None, "MISSING_PAGINATION_BOUNDARIES", "You must provide a `first` or `last` value.")
    _check(first <= 100, "EXCESSIVE_PAGINATION", "Requesting more than 100 records exceeds the limit.")
    start = int(after.removeprefix("cursor-")) if after else 0
    more = {
        "hasNextPage": start + first < len(nodes),
        "endCursor": f"cursor-{start + first}" if nodes else None,
    }
    return {"nodes": nodes[start : start + first], "pageInfo": more}


def _repository(call, _info, owner, name):
    _check(f"{owner}/{name}" == call.hub.name, "NOT_FOUND", "Could not resolve to a Repository.")

    def pull_request(_info, number):
        _check(call.may("pull-requests", "read"), "FORBIDDEN", DENIED)
        _check(pull := call.hub.pulls.get(number), "NOT_FOUND", "Could not resolve to a PullRequest.")
        threads = [_thread(pull, first) for first in _firsts(pull)]
        return {
            "createdAt": pull.created_at,
            "closingIssuesReferences": partial(_connection, [_issue(call, one) for one in closed_by(pull)]),
            "headRefOid": pull.sha,
            "reviewThreads": partial(_connection, threads),
        }

    def issue(_info, number):
        found = [one for one in call.hub.issues if (one.repository, one.number) == (call.hub.name, number)]
        _check(found, "NOT_FOUND", "Could not resolve to an Issue.")
        return _issue(call, found[0])

    return {"pullRequest": pull_request, "issue": issue}


def _issue(call, issue):
    """One that the token may not read is a null in the list, beside an error."""
    if not call.may("issues", "read"):
        return TypedError("FORBIDDEN", DENIED)
    kind = "Bot" if issue.author and issue.author.endswith("[bot]") else "User"
    return {
        "number": issue.number,
        "title": issue.title,
        "body": issue.body,
        "lastEditedAt": issue.edited_at,
        "author": issue.author and {"__typename": kind, "login": issue.author.removesuffix("[bot]")},
        "repository": {"nameWithOwner": issue.repository},
    }


def _firsts(pull):
    return [comment for comment in pull.review_comments if "in_reply_to_id" not in comment]


def _thread(pull, first):
    comments = [
        {
            "id": one["node_id"],
            "body": one["body"],
            "viewerDidAuthor": one["user"]["login"] == pull.hub.viewer,
        }
        for one in pull.review_comments
        if one.get("in_reply_to_id", one["id"]) == first["id"]
    ]
    resolved = first["id"] in pull.resolved
    return {"id": f"PRRT_{first['id']}", "isResolved": resolved, "comments": partial(_connection, comments)}


def _resolve(call, _info, input):
    _check(call.may("contents", "write") and call.may("pull-requests", "write"), "FORBIDDEN", DENIED)
    for pull in call.hub.pulls.values():
        for first in _firsts(pull):
            if input["threadId"] == f"PRRT_{first['id']}":
                pull.resolved.add(first["id"])
                return {"thread": _thread(pull, first)}
    raise TypedError("NOT_FOUND", "Could not resolve to a node with that global id.")


def _commit(call, _info, input):
    hub, expected, branch = call.hub, input["expectedHeadOid"], input["branch"].get("branchName", "")
    ours = input["branch"].get("repositoryNameWithOwner") == hub.name
    _check(ours and call.may("contents", "write"), "FORBIDDEN", DENIED)
    _check(hub.tip(branch), "NOT_FOUND", f"Could not resolve to a Ref named refs/heads/{branch}.")
    stale = f'Expected branch to point to "{expected}" but it did not. Pull and try again.'
    _check(hub.tip(branch) == expected, "STALE_DATA", stale)
    if hub.refuses(branch):
        if any(one.ruleset for one in hub.protections[branch]):
            raise TypedError("FORBIDDEN", "Repository rule violations found")
        raise TypedError("BRANCH_PROTECTION_RULE_VIOLATION", "protected branch check failed")
    changes = input.get("fileChanges") or {}
    files = {
        one["path"]: base64.b64decode(one["contents"], validate=True) for one in changes.get("additions", ())
    }
    files |= {one["path"]: None for one in changes.get("deletions", ())}
    _check(all(map(valid_path, files)), "UNPROCESSABLE", "A path contains a malformed path component")
    message = "\n\n".join(filter(None, (input["message"]["headline"], input["message"].get("body"))))
    sha = hub.git.write_files(expected, files, message, hub.viewer, dict.fromkeys(files, "100644"))
    _check(hub.git.move(f"refs/heads/{branch}", sha, expected), "STALE_DATA", stale)
    return {"commit": {"oid": sha, "url": f"{hub.web}/commit/{sha}"}}
