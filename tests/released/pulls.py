"""Puts a pull request back on the stand-in GitHub, just as a released version left it.

The files in `v1/` are what commit fcc3591 wrote, and those in `v2/` what 357438a wrote, with scripted seats.
They never change.
"""

import json
import re
from pathlib import Path

V1, V2 = (Path(__file__).parent / version for version in ("v1", "v2"))
PULLS = sorted(
    f"{version.name}/{folder.name}" for version in (V1, V2) for folder in (version / "pulls").iterdir()
)


def restore(world, name):
    version, _, name = name.partition("/")
    github, folder = world.github, V1.with_name(version) / "pulls" / name
    saved = json.loads((folder / "pull.json").read_text(encoding="utf-8"))
    for commit in saved["commits"]:
        github.time = commit["time"] - 1  # the same time gives the same SHA
        sha = github.git.write_files(commit["parent"], commit["files"], commit["message"], commit["author"])
        assert sha == commit["sha"]
    github.time += 1000
    fork = saved.get("fork", False)
    assert github.git.move("refs/heads/main", saved["base"], github.tip("main"))
    assert github.git.move(f"refs/{'forks/1' if fork else 'heads'}/change-1", saved["head"], None)
    if saved.get("reports"):
        assert github.git.move("refs/heads/multimind/reports", saved["reports"], None)
    pull = github.open_pull({}, fork=fork, author=saved.get("author", "author"))
    if (folder / "comment.md").exists():
        pull.add_comment((folder / "comment.md").read_text(encoding="utf-8"), by=github.viewer)
    for inline in saved["inline"]:
        body = inline.pop("body")
        pull.add_review("", github.viewer, "COMMENTED", inline["commit_id"], [(body, inline)])
    links = [status["target_url"].partition("#")[2] for status in saved["statuses"]]
    for status in saved["statuses"]:
        url = status["target_url"].replace(saved["server"], github.server_url)
        if pull.comments:  # it has a new id here
            url = re.sub(
                f"#{next(filter(None, reversed(links)))}$", f"#issuecomment-{pull.comments[0]['id']}", url
            )
        github.set_status(
            status["sha"], "multimind/gate", status["state"], status["description"], url, github.viewer
        )
    return pull
