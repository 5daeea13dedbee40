"""REST: branches, rules, commits, trees, blobs, statuses and people."""

import base64
import posixpath
import re
from urllib.parse import quote

from tests.servers.github import shapes
from tests.servers.github.git import EMPTY_TREE, FOLDER, SUBMODULE
from tests.servers.github.routing import DENIED, Routes, found, require
from tests.servers.github.server import RefusedError, Reply

ROUTES = route = Routes()
_LEGACY_ROLES = {"maintain": "write", "triage": "read"}
_KINDS = {FOLDER: "tree", SUBMODULE: "commit"}


@route("GET", "/user")
def get_user(call):
    if call.hub.viewer.endswith("[bot]"):
        raise RefusedError(403, DENIED)
    return shapes.user(call.hub, call.hub.viewer)


@route("GET", "~")
def get_repository(call):
    return shapes.repository(call.hub, call.hub.name)


@route("GET", "~/languages")
def get_languages(call):
    """PR-Agent asks, in the benchmarks. Only Python is told apart."""
    entries = call.hub.entries("main").items()
    size = sum(len(call.git.get(sha, "blob") or b"") for path, (_, sha) in entries if path.endswith(".py"))
    return {"Python": size} if size else {}


@route("GET", "~/collaborators/([^/]+)/permission")
def get_permission(call, login):
    role = call.hub.roles.get(login)
    if role is None and call.hub.private:
        raise RefusedError(404, f"{login} is not a user")
    role = role or "read"
    account = shapes.user(call.hub, login) | {"role_name": role}
    return {"permission": _LEGACY_ROLES.get(role, role), "role_name": role, "user": account}


@route("GET", "~/branches/.+/protection")
def get_protection(call):
    raise RefusedError(403, DENIED)


@route("GET", "~/branches/(.+)", "contents")
def get_branch(call, name):
    hub, url = call.hub, f"{call.hub.api}/branches/{quote(name)}"
    sha = found(hub.tip(name), "Branch not found")
    classic = [one for one in hub.protections[name] if not one.ruleset]
    contexts = [check for one in classic for check in one.checks]
    required = {
        "enforcement_level": "non_admins" if contexts else "off",
        "contexts": contexts,
        "checks": [{"context": context, "app_id": None} for context in contexts],
    }
    return {
        "name": name,
        "commit": shapes.commit(hub, sha),
        "_links": {"self": url, "html": f"{hub.web}/tree/{quote(name)}"},
        "protected": bool(hub.protections[name]),
        "protection": {"enabled": bool(classic), "required_status_checks": required},
        "protection_url": f"{url}/protection",
    }


@route("GET", "~/rules/branches/(.+)")
def get_rules(call, name):
    if call.hub.private and call.hub.plan == "free":
        raise RefusedError(
            403, "Upgrade to GitHub Pro or make this repository public to enable this feature."
        )
    rules = []
    for one in (one for one in call.hub.protections[name] if one.ruleset):
        checks = {"required_status_checks": [{"context": check} for check in one.checks]}
        checks["strict_required_status_checks_policy"] = False
        rules += [{"type": "required_status_checks", "parameters": checks}] if one.checks else []
        rules += [{"type": "creation"}, {"type": "update"}] if one.refuse_pushes else []
        rules += one.rules
    source = {"ruleset_source_type": "Repository", "ruleset_source": call.hub.name, "ruleset_id": 1}
    return call.page([rule | source for rule in rules])


@route("POST", "~/statuses/([^/]+)", "statuses")
def create_status(call, sha):
    hub, state, context = call.hub, call.body.get("state"), call.body.get("context", "default")
    words, url = call.body.get("description"), call.body.get("target_url")
    if call.git.get(sha, "commit") is None:
        raise RefusedError(422, f"No commit found for SHA: {sha}")
    require(state in ("error", "failure", "pending", "success"), "state", "state is not included in the list")
    require(len(words or "") <= 140, "description", "description is too long (maximum is 140 characters)")
    require(max(words or " ") <= "\uffff", "description", "description doesn't accept 4-byte Unicode")
    require(not url or re.match("https?://", url), "target_url", "target_url must use http(s) scheme")
    so_far = sum(one["context"] == context for one in hub.statuses(sha))
    require(so_far < hub.limits.statuses, "sha", "This SHA and context has reached the maximum of statuses.")
    return hub.set_status(sha, context, state, words, url, hub.viewer)


@route("GET", "~/commits/(.+)/statuses", "statuses")
def list_statuses(call, ref):
    return call.page(call.hub.statuses(found(call.git.resolve(ref)))[::-1])


@route("GET", "~/commits/(.+)/check-runs", "checks")
def list_check_runs(call, ref):
    runs = call.hub.check_runs[found(call.git.resolve(ref))]
    reply = call.page(runs[::-1])
    reply.body = {"total_count": len(runs), "check_runs": reply.body}
    return reply


@route("GET", "~/commits/(.+)", "contents")
def get_commit(call, ref):
    if not (sha := call.git.resolve(ref)):
        raise RefusedError(422, f"No commit found for SHA: {ref}")
    parent = next(iter(call.git.commit(sha).parents), EMPTY_TREE)
    files = shapes.files(call.hub, parent, sha)[: call.hub.limits.compared_files]
    return shapes.commit(call.hub, sha) | {"files": files}


@route("GET", r"~/compare/(.+)\.\.\.(.+)", "contents")
def compare(call, base, head):
    hub, git, span = call.hub, call.git, f"compare/{base}...{head}"
    old, new = found(git.resolve(base)), found(git.resolve(head))
    fork = found(git.merge_base(old, new), f"No common ancestor between {base} and {head}.")
    ahead, behind = git.between(old, new), [] if fork == old else git.between(new, old)
    paged = {"page", "per_page"} & call.query.keys()
    reply = call.page(ahead) if paged else Reply(ahead[-hub.limits.commits :])
    reply.body = {
        **dict.fromkeys(("html_url", "permalink_url", "diff_url", "patch_url"), f"{hub.web}/{span}"),
        "url": f"{hub.api}/{span}",
        "base_commit": shapes.commit(hub, old),
        "merge_base_commit": shapes.commit(hub, fork),
        "status": ("diverged" if behind else "ahead") if ahead else ("behind" if behind else "identical"),
        "ahead_by": len(ahead),
        "behind_by": len(behind),
        "total_commits": len(ahead),
        "commits": [shapes.commit(hub, sha) for sha in reply.body],
    }
    if call.query.get("page", "1") == "1":
        reply.body["files"] = shapes.files(hub, fork, new)[: hub.limits.compared_files]
    return reply


@route("GET", "~/contents(?:/(.*))?", "contents")
def get_contents(call, path):
    ref = call.query.get("ref", "main")
    entries = call.hub.entries(found(call.git.resolve(ref), f"No commit found for the ref {ref}"))
    mode, sha = found(entries.get(path)) if path else (FOLDER, None)
    if mode == FOLDER:
        inside = [name for name in entries if posixpath.dirname(name) == path]
        return [_content(call, name, ref, *entries[name]) for name in inside[:1000]]
    if mode == "120000":
        target = call.git.get(sha, "blob").decode()
        real = entries.get(posixpath.normpath(posixpath.join(posixpath.dirname(path), target)))
        if not real or not real[0].startswith("100"):
            return _content(call, path, ref, mode, sha) | {"target": target}
        mode, sha = real
    if mode == SUBMODULE:
        return _content(call, path, ref, mode, sha) | {"submodule_git_url": call.hub.web}
    data = call.git.get(sha, "blob")
    if call.accepts("raw"):
        return Reply(data, headers={"Content-Type": "application/vnd.github.raw"})
    large = len(data) > call.hub.limits.content_bytes
    return _content(call, path, ref, mode, sha) | (
        {"content": "", "encoding": "none"} if large else _encoded(data)
    )


@route("GET", "~/git/blobs/([^/]+)", "contents")
def get_blob(call, sha):
    data = found(call.git.get(sha, "blob"))
    url = f"{call.hub.api}/git/blobs/{sha}"
    return {"sha": sha, "node_id": f"B_{sha}", "url": url, "size": len(data), **_encoded(data)}


@route("GET", "~/git/trees/(.+)", "contents")
def get_tree(call, name):
    git, (ref, _, path) = call.git, name.partition(":")
    tree = ref if git.get(ref, "tree") is not None else git.commit(found(git.resolve(ref))).tree
    if path:
        mode, tree = found(git.walk(tree).get(path))
        require(mode == FOLDER, "sha", "Invalid object requested. SHA must identify a commit or a tree.")
    return _tree(call, tree, "recursive" in call.query)


@route("POST", "~/git/trees", "contents")
def create_tree(call):
    git, base, changes = call.git, call.body.get("base_tree", EMPTY_TREE), {}
    require(call.body.get("tree") and git.get(base, "tree") is not None, "tree", "Invalid tree info")
    for item in call.body["tree"]:
        require(valid_path(item["path"]), "tree.path", "tree.path contains a malformed path component")
        require(("content" in item) != ("sha" in item), "tree", "Must supply either tree.sha or tree.content")
        sha = git.put("blob", item["content"].encode(errors="replace")) if "content" in item else item["sha"]
        changes[item["path"]] = sha and (item["mode"].lstrip("0"), sha)
    return _tree(call, git.write_tree(base, changes), False)


@route("POST", "~/git/commits", "contents")
def create_commit(call):
    git, tree, parents = call.git, call.body.get("tree", ""), call.body.get("parents", [])
    require(call.body.get("message"), "message", "message wasn't supplied")
    require(git.get(tree, "tree") is not None, "tree", "Tree SHA does not exist")
    require(all(git.get(parent, "commit") for parent in parents), "parents", "Parent SHA does not exist")
    return shapes.git_commit(call.hub, git.write_commit(tree, parents, call.body["message"], call.hub.viewer))


@route("POST", "~/git/refs", "contents")
def create_ref(call):
    ref, sha = call.body.get("ref", ""), call.body.get("sha", "")
    require(re.match("refs/.+/.", ref), "ref", "Reference name must start with 'refs/' and have two slashes.")
    require(call.git.get(sha, "commit"), "sha", "Object does not exist")
    if call.git.ref(ref):
        raise RefusedError(422, "Reference already exists")
    if call.hub.refuses(ref.removeprefix("refs/heads/")) or not call.git.move(ref, sha, None):
        raise RefusedError(422, "Reference update failed")
    return _ref(call, ref, sha)


@route("GET", "~/git/matching-refs/(.+)", "contents")
def list_matching_refs(call, start):
    tips = {ref: call.git.ref(ref) for ref in sorted(call.git.history) if ref.startswith(f"refs/{start}")}
    return [_ref(call, ref, sha) for ref, sha in tips.items() if sha]


def _ref(call, ref, sha):
    target = {"type": "commit", "sha": sha, "url": f"{call.hub.api}/git/commits/{sha}"}
    return {"ref": ref, "node_id": f"REF_{sha}", "url": f"{call.hub.api}/git/{ref}", "object": target}


def valid_path(path):
    return not {"", ".", "..", ".git"} & set(path.split("/")) and "\0" not in path


def _encoded(data):
    return {"content": base64.encodebytes(data).decode(), "encoding": "base64"}


def _content(call, path, ref, mode, sha):
    hub = call.hub
    links = {
        "self": f"{hub.api}/contents/{quote(path)}?ref={quote(ref)}",
        "git": f"{hub.api}/git/blobs/{sha}",
        "html": f"{hub.web}/blob/{quote(ref)}/{quote(path)}",
    }
    return {
        "type": {FOLDER: "dir", SUBMODULE: "submodule", "120000": "symlink"}.get(mode, "file"),
        "name": posixpath.basename(path),
        "path": path,
        "sha": sha,
        "size": len(call.git.get(sha, "blob") or b""),
        "url": links["self"],
        "git_url": links["git"],
        "html_url": links["html"],
        "download_url": None,
        "_links": links,
    }


def _tree(call, tree, recursive):
    git, limit = call.git, call.hub.limits.tree_entries if recursive else None
    entries = list((git.walk(tree) if recursive else git.children(tree)).items())
    items = [
        {"path": path, "mode": mode.zfill(6), "type": _KINDS.get(mode, "blob"), "sha": sha}
        | ({} if mode in _KINDS else {"size": len(git.get(sha, "blob"))})
        for path, (mode, sha) in entries[:limit]
    ]
    url = f"{call.hub.api}/git/trees/{tree}"
    return {"sha": tree, "url": url, "tree": items, "truncated": len(items) < len(entries)}
