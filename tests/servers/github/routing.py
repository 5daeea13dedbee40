"""What every endpoint shares: tokens, permissions, paging and validation."""

import copy
import re
from urllib.parse import unquote, urlencode

from tests.servers.github.server import RefusedError, Reply

DENIED = "Resource not accessible by integration"


class Routes(list):
    def __call__(self, method, path, need=None):
        """`~` stands for the repository. `need` is the permission: to read for GET, else to write."""

        def add(handler):
            self.append((method, re.compile(path.replace("~", "/repos/([^/]+/[^/]+)", 1)), need, handler))
            return handler

        return add


class Call:
    def __init__(self, hub, request):
        self.hub, self.git, self.request = hub, hub.git, request
        self.query, self.body = request.query, request.body
        scheme, _, self.token = request.headers.get("authorization", "").partition(" ")
        if not request.headers.get("user-agent"):
            raise RefusedError(403, "Request forbidden by administrative rules: no User-Agent header.")
        if scheme and (
            scheme.lower() not in ("token", "bearer") or self.token not in (hub.token, hub.read_token)
        ):
            raise RefusedError(401, "Bad credentials")
        shapes = dict | list if request.path.endswith("/labels") else dict  # labels may be a bare list
        if request.method in ("POST", "PATCH", "PUT") and not isinstance(self.body, shapes):
            raise RefusedError(400, "Problems parsing JSON")

    def may(self, permission, level):
        held = self.hub.permissions.get(permission)
        if level == "read":
            return held in ("read", "write") or not self.hub.private
        return held == "write" and self.token == self.hub.token

    def accepts(self, kind):
        return re.search(rf"vnd\.github(\.v3)?\.{kind}", self.request.headers.get("accept", ""))

    def page(self, items):
        size = min(self._number("per_page", 30), 100)
        page, last = self._number("page", 1), max(1, -(-len(items) // size))
        pages = {"prev": page - 1, "first": 1} if page > 1 else {}
        pages |= {"next": page + 1, "last": last} if page < last else {}
        link = ", ".join(
            f'<{self.hub.url}{self.request.path}?{urlencode(self.query | {"page": number})}>; rel="{name}"'
            for name, number in pages.items()
        )
        return Reply(items[(page - 1) * size : page * size], headers={"Link": link} if link else {})

    def _number(self, name, default):
        value = self.query.get(name, "")
        return int(value) if value.isdigit() and int(value) else default


def dispatch(call, routes):
    for method, pattern, need, handler in routes:
        if method == call.request.method and (match := pattern.fullmatch(call.request.path)):
            arguments = [unquote(group) for group in match.groups("")]
            if pattern.pattern.startswith("/repos/"):
                _admit(call, arguments.pop(0), need)
            reply = handler(call, *arguments)
            reply = reply if isinstance(reply, Reply) else Reply(reply, 201 if method == "POST" else 200)
            # A later edit must not change a reply that is on its way, or on record.
            reply.body = (
                [*map(copy.copy, reply.body)] if isinstance(reply.body, list) else copy.copy(reply.body)
            )
            return reply
    raise RefusedError(404, "Not Found")


def found(thing, message="Not Found"):
    if thing is None:
        raise RefusedError(404, message)
    return thing


def require(holds, field, message):
    if not holds:
        error = {"resource": "Request", "code": "custom", "field": field, "message": message}
        raise RefusedError(422, "Validation Failed", [error])


def _admit(call, name, need):
    level = "read" if call.request.method == "GET" else "write"
    if name.lower() != call.hub.name.lower() or (call.hub.private and not call.token):
        raise RefusedError(404, "Not Found")
    if level == "write" and not call.token:
        raise RefusedError(401, "Requires authentication")
    if need and not call.may(need, level):
        accepted = f"{need.replace('-', '_')}={level}"
        raise RefusedError(403, DENIED, headers={"X-Accepted-GitHub-Permissions": accepted})
