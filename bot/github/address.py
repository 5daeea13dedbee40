"""A pull request as a person names it: `OWNER/REPO#N`, or its URL."""

import re
from collections.abc import Mapping

from bot.errors import UserError
from bot.github.api import Api, host_of
from bot.github.repository import Repository
from bot.providers.environment import value_of

DEFAULT_API = "https://api.github.com"
_NAME = r"([\w-]+/(?!\.+[#/])[\w.-]+)"
_FORMS = (rf"(){_NAME}#(\d{{1,9}})", rf"(?:https?://)?([^/]+)/{_NAME}/pull/(\d{{1,9}})(?:[/?#.].*)?")


def open_pull(address: str, environ: Mapping[str, str]) -> tuple[Repository, int]:
    found = next(filter(None, (re.fullmatch(form, address.strip(), re.ASCII) for form in _FORMS)), None)
    if found is None:
        raise UserError("{address} is not a pull request. Write OWNER/REPO#N, or its URL.", address=address)
    api = environ.get("GITHUB_API_URL") or DEFAULT_API
    server = environ.get("GITHUB_SERVER_URL") or "https://github.com"
    # The token goes only to the address in the environment, never to a host that a URL names.
    if found[1] and found[1].lower().removeprefix("www.") not in (host_of(server), host_of(api)):
        raise UserError(
            "{host} is not the GitHub that is set up. "
            "For GitHub Enterprise, set GITHUB_SERVER_URL and GITHUB_API_URL.",
            host=found[1],
        )
    if api == DEFAULT_API and host_of(server) != "github.com":
        raise UserError("GITHUB_SERVER_URL names a server of your own. Set GITHUB_API_URL for it too.")
    token = value_of(environ, "GITHUB_TOKEN") or value_of(environ, "GH_TOKEN")
    return Repository(Api(api, token), found[2]), int(found[3])
