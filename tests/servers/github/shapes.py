"""Objects as GitHub writes them, with every field that its description requires."""

import re
import zlib
from datetime import UTC, datetime
from urllib.parse import quote

from tests.servers.github.git import NO_COMMIT

_USER_LINKS = "events followers following gists organizations received_events repos starred subscriptions"
_REPOSITORY_LINKS = """archive assignees blobs branches collaborators comments commits compare contents
contributors deployments downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events
issues keys labels languages merges milestones notifications pulls releases stargazers statuses subscribers
subscription tags teams trees"""
_COUNTS = """forks forks_count open_issues open_issues_count size stargazers_count watchers watchers_count
network_count subscribers_count"""
_FLAGS = "has_downloads has_issues has_projects has_wiki has_pages has_discussions archived disabled"
_FILE_STATUSES = {"A": "added", "D": "removed", "R": "renamed", "M": "modified", "T": "changed"}
UNSIGNED = {"verified": False, "reason": "unsigned", "signature": None, "payload": None, "verified_at": None}


def date(seconds):
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def ids(kind, number):
    return {"id": number, "node_id": f"{kind}_{number}"}


def user(hub, login):
    url = f"{hub.url}/users/{quote(login)}"
    return {
        **ids("U", zlib.crc32(login.encode())),
        **{f"{name}_url": f"{url}/{name}" for name in [*_USER_LINKS.split(), "avatar"]},
        "login": login,
        "type": "Bot" if login.endswith("[bot]") else "User",
        "url": url,
        "html_url": f"{hub.server_url}/{quote(login)}",
        "gravatar_id": "",
        "site_admin": False,
    }


def authored(hub, login):
    # The association says nothing of access: a private member shows as NONE, a reader as MEMBER.
    association = "MEMBER" if hub.roles.get(login) == "read" else "NONE"
    return {"user": user(hub, login), "author_association": association}


def repository(hub, name):
    url, web = f"{hub.url}/repos/{name}", f"{hub.server_url}/{name}"
    return {
        **ids("R", zlib.crc32(name.encode())),
        **{f"{link}_url": f"{url}/{link}" for link in _REPOSITORY_LINKS.split()},
        **dict.fromkeys(("html_url", "clone_url", "git_url", "ssh_url", "svn_url"), web),
        **dict.fromkeys(_COUNTS.split(), 0),
        **dict.fromkeys(_FLAGS.split(), False),
        **dict.fromkeys(("description", "homepage", "language", "mirror_url", "license")),
        **dict.fromkeys(("created_at", "updated_at", "pushed_at"), date(1_700_000_000)),
        "name": name.partition("/")[2],
        "full_name": name,
        "owner": user(hub, name.partition("/")[0]),
        "private": hub.private,
        "fork": name != hub.name,
        "default_branch": "main",
        "url": url,
    }


def labels(pull):
    rest = {
        "color": "ededed",
        "default": False,
        "description": "",
        "archived_at": None,
        "archived_by": None,
    }
    return [
        {**ids("LA", zlib.crc32(name.encode())), "url": f"{pull.hub.api}/labels/{quote(name)}", "name": name}
        | rest
        for name in pull.labels
    ]


def _issue_or_pull(pull):
    return {
        **authored(pull.hub, pull.author),
        **dict.fromkeys(("assignee", "milestone")),
        "number": pull.number,
        "title": pull.title,
        "body": pull.body or None,
        "state": "open" if pull.open else "closed",
        "draft": pull.draft,
        "locked": False,
        "labels": labels(pull),
        "comments": len(pull.comments),
        "comments_url": f"{pull.issue_url}/comments",
        "html_url": pull.web,
        "created_at": pull.created_at,
        "updated_at": pull.hub.now,
        "closed_at": pull.closed_at,
    }


def issue(pull):
    links = {"url": pull.url, "html_url": pull.web} | {
        f"{x}_url": f"{pull.web}.{x}" for x in ("diff", "patch")
    }
    return _issue_or_pull(pull) | {
        **ids("I", 500 + pull.number),
        "url": pull.issue_url,
        "repository_url": pull.hub.api,
        "events_url": f"{pull.issue_url}/events",
        "labels_url": f"{pull.issue_url}/labels{{/name}}",
        "pull_request": links,
    }


def pull_request(pull):
    hub, files = pull.hub, pull.files()

    def side(name, ref, sha):
        owner = name.partition("/")[0]
        repo = repository(hub, name)
        return {"label": f"{owner}:{ref}", "ref": ref, "sha": sha, "repo": repo, "user": user(hub, owner)}

    links = {
        "comments": f"{pull.issue_url}/comments",
        "commits": f"{pull.url}/commits",
        "issue": pull.issue_url,
        "html": pull.web,
        "review_comment": f"{hub.api}/pulls/comments{{/number}}",
        "review_comments": f"{pull.url}/comments",
        "statuses": f"{hub.api}/statuses/{pull.sha}",
    }
    return _issue_or_pull(pull) | {
        **ids("PR", 700 + pull.number),
        **{f"{name}_url": url for name, url in links.items()},
        **{f"{kind}_url": f"{pull.web}.{kind}" for kind in ("diff", "patch")},
        **dict.fromkeys(("auto_merge", "merge_commit_sha", "merged_by", "mergeable")),
        "_links": {name: {"href": url} for name, url in (links | {"self": pull.url}).items()},
        "url": pull.url,
        "base": side(hub.name, pull.base, pull.base_sha),
        "head": side(pull.head_repository, pull.branch, pull.sha)
        | ({"repo": None} if pull.fork_gone else {}),
        "additions": sum(file["additions"] for file in files),
        "deletions": sum(file["deletions"] for file in files),
        "changed_files": len(files),
        "commits": len(pull.commits()),
        "review_comments": len(pull.review_comments),
        "merged": pull.merged,
        "merged_at": pull.closed_at if pull.merged else None,
        "mergeable_state": "unknown",
        "maintainer_can_modify": False,
    }


def files(hub, old, new):
    return [_file(hub, difference, new) for difference in hub.git.differences(old, new)]


def _file(hub, difference, commit):
    parts = re.split("(?m)^(?=diff --git )", difference.text)
    patch = "".join(part[part.index("\n@@") + 1 :] for part in parts if "\n@@" in part).removesuffix("\n")
    if len(patch) > hub.limits.patch_bytes:
        patch = ""  # and the counts are zero, so that only the blob shows the change
    added, removed, path = patch.count("\n+"), patch.count("\n-"), quote(difference.path)
    return {
        "sha": difference.old_blob if difference.blob == NO_COMMIT else difference.blob,
        "filename": difference.path,
        "status": _FILE_STATUSES[difference.kind],
        "additions": added,
        "deletions": removed,
        "changes": added + removed,
        "blob_url": f"{hub.web}/blob/{commit}/{path}",
        "raw_url": f"{hub.web}/raw/{commit}/{path}",
        "contents_url": f"{hub.api}/contents/{path}?ref={commit}",
        **({"patch": patch} if patch else {}),
        **({"previous_filename": difference.old_path} if difference.kind == "R" else {}),
    }


def git_commit(hub, sha):
    found = hub.git.commit(sha)
    person = {"name": found.author, "email": f"{quote(found.author)}@example.com", "date": date(found.time)}

    def pointer(to):
        return {"sha": to, "url": f"{hub.api}/git/commits/{to}", "html_url": f"{hub.web}/commit/{to}"}

    return pointer(sha) | {
        "node_id": f"C_{sha}",
        "author": person,
        "committer": person,
        "message": found.message,
        "tree": {"sha": found.tree, "url": f"{hub.api}/git/trees/{found.tree}"},
        "parents": [pointer(parent) for parent in found.parents],
        "verification": UNSIGNED,
    }


def commit(hub, sha):
    inner, url = git_commit(hub, sha), f"{hub.api}/commits/{sha}"
    outer = {name: inner.pop(name) for name in ("sha", "node_id", "html_url", "parents")}
    account = user(hub, inner["author"]["name"])
    return outer | {
        "url": url,
        "comments_url": f"{url}/comments",
        "commit": inner | {"comment_count": 0},
        "author": account,
        "committer": account,
    }


def status(hub, sha, context, state, description, target_url, by):
    return {
        **ids("SC", next(hub.ids)),
        **dict.fromkeys(("created_at", "updated_at"), hub.now),
        "url": f"{hub.api}/statuses/{sha}",
        "avatar_url": None,
        "state": state,
        "context": context,
        "description": description,
        "target_url": target_url,
        "creator": user(hub, by),
    }


def written(hub, kind, body, by):
    times = dict.fromkeys(("created_at", "updated_at"), hub.now)
    return {**ids(kind, next(hub.ids)), **authored(hub, by), **times, "body": body}


def issue_comment(pull, body, by):
    comment = written(pull.hub, "IC", body, by)
    return comment | {
        "url": f"{pull.hub.api}/issues/comments/{comment['id']}",
        "html_url": f"{pull.web}#issuecomment-{comment['id']}",
        "issue_url": pull.issue_url,
    }


def review(pull, body, by, state, sha):
    one = written(pull.hub, "PRR", body, by)
    web, submitted, _ = (
        f"{pull.web}#pullrequestreview-{one['id']}",
        one.pop("created_at"),
        one.pop("updated_at"),
    )
    return one | {
        **({} if state == "PENDING" else {"submitted_at": submitted}),
        "state": state,
        "commit_id": sha,
        "html_url": web,
        "pull_request_url": pull.url,
        "_links": {"html": {"href": web}, "pull_request": {"href": pull.url}},
    }


def review_comment(pull, body, by, review_id, place):
    one = written(pull.hub, "PRRC", body, by)
    url, web = f"{pull.hub.api}/pulls/comments/{one['id']}", f"{pull.web}#discussion_r{one['id']}"
    return one | {
        **place,
        "url": url,
        "html_url": web,
        "pull_request_url": pull.url,
        "pull_request_review_id": review_id,
        "original_commit_id": place["commit_id"],
        "_links": {"self": {"href": url}, "html": {"href": web}, "pull_request": {"href": pull.url}},
    }


def check_run(hub, sha, name, conclusion, app):
    number = next(hub.ids)
    url, web = f"{hub.api}/check-runs/{number}", f"{hub.web}/actions/runs/{number}/job/{number}"
    return {
        **ids("CR", number),
        "head_sha": sha,
        "name": name,
        "url": url,
        "html_url": web,
        "details_url": web,
        "external_id": "",
        "status": "completed" if conclusion else "in_progress",
        "conclusion": conclusion,
        "started_at": hub.now,
        "completed_at": hub.now if conclusion else None,
        "check_suite": {"id": number},
        "output": dict.fromkeys(("title", "summary", "text"))
        | {"annotations_count": 0, "annotations_url": f"{url}/annotations"},
        "pull_requests": [],
        "app": {
            **ids("A", zlib.crc32(app.encode())),
            **dict.fromkeys(("slug", "name", "description"), app),
            **dict.fromkeys(("external_url", "html_url"), f"{hub.server_url}/apps/{app}"),
            **dict.fromkeys(("created_at", "updated_at"), hub.now),
            "owner": user(hub, app),
            "permissions": {"checks": "write"},
            "events": [],
        },
    }
