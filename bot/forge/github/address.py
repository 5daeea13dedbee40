"""A pull request or a repository as a person names it: `OWNER/REPO#N`, `OWNER/REPO`, or its URL."""

import re
from collections.abc import Mapping

from bot.errors import UserError
from bot.forge.github.api import Api, host_of
from bot.forge.github.forge import GitHubForge
from bot.forge.github.host import host_in
from bot.providers.environment import value_of

DEFAULT_API = "https://api.github.com"
_NAME = r"([\w-]+/(?!\.+[#/])[\w.-]+)"
_FORMS = (rf"(){_NAME}#(\d{{1,9}})", rf"(?:https?://)?([^/]+)/{_NAME}/pull/(\d{{1,9}})(?:[/?#.].*)?")


def open_pull(address: str, environ: Mapping[str, str]) -> tuple[GitHubForge, int]:
    found = next(filter(None, (re.fullmatch(form, address.strip(), re.ASCII) for form in _FORMS)), None)
    if found is None:
        raise UserError("{address} is not a pull request. Write OWNER/REPO#N, or its URL.", address=address)
    return _open(found[1], found[2], environ), int(found[3])


def open_repository(address: str, environ: Mapping[str, str]) -> GitHubForge:
    found = re.fullmatch(rf"(?:https?://([^/]+)/)?{_NAME}/?", address.strip().rstrip("/") + "/", re.ASCII)
    if found is None:
        raise UserError("{address} is not a repository. Write OWNER/REPO.", address=address)
    return _open(found[1] or "", found[2].removesuffix(".git"), environ)


def _open(host: str, name: str, environ: Mapping[str, str]) -> GitHubForge:
    api = environ.get("GITHUB_API_URL") or DEFAULT_API
    server = environ.get("GITHUB_SERVER_URL") or "https://github.com"
    # The token goes only to the address in the environment, never to a host that a URL names.
    known = {
        name(address) for address in (server, api) for name in (host_of, host_in)
    }  # with the port, or not
    if host and host.lower().removeprefix("www.") not in known:
        raise UserError(
            "{host} is not the GitHub that is set up. "
            "For GitHub Enterprise, set GITHUB_SERVER_URL and GITHUB_API_URL.",
            host=host,
        )
    if api == DEFAULT_API and host_of(server) != "github.com":
        raise UserError("GITHUB_SERVER_URL names a server of your own. Set GITHUB_API_URL for it too.")
    token = value_of(environ, "GITHUB_TOKEN") or value_of(environ, "GH_TOKEN")
    return GitHubForge(Api(api, token), name)
