"""Serves real git over HTTP, through `git http-backend`. A private repository needs the token."""

import base64
import re
from urllib.parse import urlencode

from tests.servers.github.server import RefusedError, Reply

_PATH = re.compile(r"/([^/]+/[^/]+)\.git(/info/refs|/git-upload-pack)")


def is_git(request):
    return _PATH.fullmatch(request.path) is not None


def serve(hub, request):
    found = _PATH.fullmatch(request.path)
    if not found or found[1].lower() != hub.name.lower():
        raise RefusedError(404, "Not Found")
    _admit(hub, request.headers.get("authorization", ""))
    output = hub.git.run(
        "http-backend",
        check=False,
        given=request.text.encode(),
        GIT_PROJECT_ROOT=str(hub.git.folder),
        GIT_HTTP_EXPORT_ALL="1",
        GIT_PROTOCOL=request.headers.get("git-protocol", ""),
        PATH_INFO=found[2],
        QUERY_STRING=urlencode(request.query),
        REQUEST_METHOD=request.method,
        CONTENT_TYPE=request.headers.get("content-type", ""),
    ).stdout
    head, _, body = output.partition(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n"))
    return Reply(body, int(headers.pop("Status", "200")[:3]), headers)


def _admit(hub, authorization):
    scheme, _, login = authorization.partition(" ")
    token = base64.b64decode(login).decode().partition(":")[2] if scheme == "Basic" else None
    if token not in (hub.token, hub.read_token) and (authorization or hub.private):
        raise RefusedError(401, "Authentication failed", headers={"WWW-Authenticate": 'Basic realm="GitHub"'})
    if hub.private and hub.permissions.get("contents") not in ("read", "write"):
        raise RefusedError(403, "Write access to repository not granted.")
