"""A temporary bare repository that holds a few commits of one on GitHub. Nothing is checked out."""

import base64
import os
import re
import signal
import subprocess
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from urllib.parse import urlsplit

from bot.code.git import SAFE_CONFIG, ScratchRepository, as_lines
from bot.code.trees import MAX_FILE_BYTES
from bot.forge.errors import DeniedError, ForgeError, TransientError
from bot.forge.github.repository import CONTENTS, Repository
from bot.text import clip, decode

_NETWORK_VARIABLES = re.compile(r"GIT_SSL_CA\w+|(?i:(?:https?|all|no)_proxy)")
_CERTIFICATE_VARIABLES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE")
_DENIED = re.compile(r"could not read Username|Authentication failed|error: 40[13]|repository .* not found")
_GONE = re.compile(r"not our ref|unadvertised object")


class CommitGoneError(ForgeError):
    """GitHub no longer has a commit, as happens some time after a forced push."""


class Clone(ScratchRepository):
    """A scratch repository that fetches from GitHub."""

    def __init__(self, repository: Repository, seconds: float, is_partial: bool = False) -> None:
        """All of its downloads together may take `seconds`. A partial clone starts with no file's content."""
        super().__init__()
        self._repository, self.seconds_left, self.is_partial = repository, seconds, is_partial
        self._fetched: set[str] = set()

    def fetch_commits(self, commits: Collection[str]) -> None:
        """Fetches these commits without their history, and without any file that is too large to read."""
        if new := set(commits) - self._fetched:
            # The refs tell a later fetch what it need not bring again.
            self._fetch({f"{commit}:refs/fetched/{commit}" for commit in new}, "--depth=1")
            self._fetched |= new

    def fetch_on_demand(self, blobs: Iterable[str]) -> None:
        if self.is_partial and (missing := self.missing(set(blobs))):
            self._fetch(missing)

    def _fetch(self, wanted: Collection[str], *options: str) -> None:
        self._repository.api.retrying(lambda: self._fetch_once(wanted, options))

    def _fetch_once(self, wanted: Collection[str], options: Iterable[str]) -> None:
        quietly = ("--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--no-recurse-submodules")
        arguments = ("fetch", *quietly, *options, f"--filter={self._filter}", "--stdin", "origin")
        status, errors = self._download(self._command(arguments, self._fetch_config()), as_lines(wanted))
        if status == 0:
            return
        if _DENIED.search(errors):
            raise DeniedError(
                "GitHub refused the token. It needs the permission {permission}.", permission=f"`{CONTENTS}`"
            )
        if _GONE.search(errors):
            raise CommitGoneError("GitHub no longer has a commit that this run needs. Run this again.")
        problem = clip(" ".join(errors.split()).rstrip("."), 300)
        raise TransientError(
            "git could not fetch the code from GitHub ({problem}). Try again.", problem=problem
        )

    def _download(self, command: list[str], given: bytes) -> tuple[int, str]:
        """Returns git's exit status and errors. git and its children are killed when the time is up."""
        started = time.monotonic()
        with subprocess.Popen(
            command,
            env=self._environment() | _network_settings() | self._credentials(),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
        ) as process:
            try:
                errors = process.communicate(given, max(self.seconds_left, 0))[1]
            except subprocess.TimeoutExpired:
                raise ForgeError(
                    "The code could not be fetched from GitHub in time. Try again, or raise deadline_minutes."
                ) from None
            finally:
                self.seconds_left -= time.monotonic() - started
                if process.returncode is None:
                    _kill_with_children(process)
        return process.returncode, decode(errors)

    @property
    def _filter(self) -> str:
        return "blob:none" if self.is_partial else f"blob:limit={MAX_FILE_BYTES + 1}"

    def _fetch_config(self) -> dict[str, str]:
        """Names the remote for a fetch alone, so that no other command fetches a missing blob by itself."""
        url = clone_url(self._repository.api.url, self._repository.name)
        return SAFE_CONFIG | {
            "remote.origin.url": url,
            "remote.origin.promisor": "true",
            "remote.origin.partialCloneFilter": self._filter,
            f"protocol.{urlsplit(url).scheme}.allow": "always",
            "http.followRedirects": "false",  # git would send the token on to the new host
            # To have a commit is not to have its blobs, so a partial clone claims to have nothing.
            "fetch.negotiationAlgorithm": "noop" if self.is_partial else "default",
        }

    def _credentials(self) -> dict[str, str]:
        """Passes the token in the environment, which keeps it out of arguments and files."""
        if not (token := self._repository.api.token):
            return {}
        login = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        header = f"Authorization: Basic {login}"
        return {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "http.extraHeader", "GIT_CONFIG_VALUE_0": header}


def _network_settings() -> dict[str, str]:
    """Gives git the proxy and the certificates that the API uses."""
    settings = {name: value for name, value in os.environ.items() if _NETWORK_VARIABLES.fullmatch(name)}
    if bundle := next(filter(None, map(os.environ.get, _CERTIFICATE_VARIABLES)), None):
        settings.setdefault("GIT_SSL_CAINFO", bundle)
    return settings | {"GIT_TERMINAL_PROMPT": "0"}


def clone_url(api_url: str, name: str) -> str:
    """Derives the repository's address from the API's, so that the token goes to no other service."""
    api = urlsplit(api_url)
    host = api.netloc if api.path else api.netloc.removeprefix("api.")
    return f"{api.scheme}://{host}{api.path.removesuffix('/api/v3')}/{name}.git"


def _kill_with_children(process: subprocess.Popen[bytes]) -> None:
    with suppress(AttributeError, OSError):  # Windows has no groups of processes
        os.killpg(process.pid, signal.SIGKILL)
    process.kill()
