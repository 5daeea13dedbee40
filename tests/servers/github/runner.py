"""What a runner gives a container, and the workflow that the tests assume."""

import json

# tests/packaging holds the workflow that `multimind init` writes to these two.
PERMISSIONS = {
    "checks": "read",
    "contents": "write",
    "issues": "read",
    "pull-requests": "write",
    "statuses": "write",
}
TRIGGERS = {
    "pull_request": [
        "opened",
        "synchronize",
        "reopened",
        "ready_for_review",
        "edited",
        "labeled",
        "unlabeled",
        "closed",
    ],
    "issue_comment": ["created"],
    "pull_request_review_comment": ["created"],
    "merge_group": ["checks_requested"],
}


def environ(hub, event, folder):
    (folder / "workspace").mkdir(parents=True, exist_ok=True)
    (folder / "event.json").write_text(json.dumps(event.payload))
    for name in ("output", "summary"):
        (folder / name).write_text("")
    pull = event.payload.get("pull_request") if event.name != "pull_request_target" else None
    fork = pull and (pull["head"]["repo"] or {}).get("full_name") != pull["base"]["repo"]["full_name"]
    group = event.payload.get("merge_group")
    ref, sha = (group["head_ref"], group["head_sha"]) if group else ("refs/heads/main", hub.tip("main"))
    if pull:  # GitHub's test merge, which is never the head
        ref, sha = f"refs/pull/{pull['number']}/merge", hub.git.write_files(sha, {}, "Test merge", "GitHub")
    return {
        "CI": "true",
        "GITHUB_ACTIONS": "true",
        "GITHUB_ACTOR": event.payload.get("sender", {}).get("login", "author"),
        "GITHUB_API_URL": hub.url,
        "GITHUB_EVENT_NAME": event.name,
        "GITHUB_EVENT_PATH": str(folder / "event.json"),
        "GITHUB_GRAPHQL_URL": hub.graphql_url,
        "GITHUB_OUTPUT": str(folder / "output"),
        "GITHUB_REF": ref,
        "GITHUB_REPOSITORY": hub.name,
        "GITHUB_REPOSITORY_OWNER": hub.name.partition("/")[0],
        "GITHUB_RUN_ATTEMPT": "1",
        "GITHUB_RUN_ID": str(next(hub.ids)),
        "GITHUB_SERVER_URL": hub.server_url,
        "GITHUB_SHA": sha,
        "GITHUB_STEP_SUMMARY": str(folder / "summary"),
        "GITHUB_WORKSPACE": str(folder / "workspace"),
        "INPUT_GITHUB-TOKEN": hub.read_token if fork else hub.token,
    }


def outputs(environ):
    """The step's outputs, read as strictly as the runner reads them."""
    found = {}
    with open(environ["GITHUB_OUTPUT"], encoding="utf-8", newline="") as file:  # noqa: PTH123
        lines = iter(file.read().split("\n"))
    for line in filter(None, lines):
        name, heredoc, delimiter = line.partition("<<")
        if heredoc and "=" not in name:
            found[name] = "\n".join(iter(lines.__next__, delimiter))
        else:
            name, value = line.split("=", 1)
            found[name] = value
    return found
