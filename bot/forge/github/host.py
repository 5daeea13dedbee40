"""Which GitHub a clone belongs to, since Enterprise Server takes another workflow than GitHub's cloud."""

import re
from collections.abc import Mapping
from pathlib import Path

from bot.code.git import Git
from bot.errors import UserError

_URL = re.compile(r"(?P<scheme>[a-z+]+)://(?:[^/]*@)?(?P<host>[a-z0-9_.-]+)(?::\d*)?(?:/.*)?")
_SCP = re.compile(r"(?:[^/:]*@)?(?P<host>[a-z0-9_.-]{2,}):(?!//).*")  # one letter is a Windows drive
# ghe.com is Enterprise Cloud. An SSH alias for a second account is usually named as in github.com-work.
_CLOUD = re.compile(r"(?:.+\.)?github\.com(?:[-_][^.]+)?|.+\.ghe\.com")


def host_of_clone(root: Path, environ: Mapping[str, str]) -> str:
    """Finds a clone's host, if anything tells. GITHUB_SERVER_URL corrects a mirror or an SSH alias."""
    remote = host_in(_remote(root))
    return remote if is_cloud(remote) else host_in(environ.get("GITHUB_SERVER_URL", "")) or remote


def is_cloud(host: str) -> bool:
    return bool(_CLOUD.fullmatch(host))


def host_in(address: str) -> str:
    """Returns a remote's host. A folder has none, and only the user's settings resolve a bare SSH name."""
    address = address.strip().lower()
    found = _URL.fullmatch(address) or _SCP.fullmatch(address)
    if found is None:
        return ""
    return found["host"] if "." in found["host"] or address.startswith(("http://", "https://")) else ""


def repository_in(address: str) -> str:
    """Turns a remote into its repository's web address, without any password. It is empty for a folder."""
    host, name = host_in(address), re.search(r"[/:]([\w-]+/[\w.-]+?)(?:\.git)?/?$", address.strip())
    if not (host and name):
        return ""
    return f"https://{host if host.endswith('.ghe.com') or not is_cloud(host) else 'github.com'}/{name[1]}"


def _remote(root: Path) -> str:
    git = Git(root)
    try:
        names = (git.ask("remote") or "").split()
        return git.ask("remote", "get-url", "--", "origin" if "origin" in names else names[0]) or ""
    except (UserError, IndexError):  # no git, or no remote
        return ""
