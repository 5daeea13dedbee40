"""Normalises a service's address, which people write with or without its version or a whole path."""

import re
from urllib.parse import urlsplit, urlunsplit

from bot.errors import ExplainedError


def base_address(protocol: str, given: str, setting: str) -> str:
    try:
        parts = urlsplit(given)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or "@" in parts.netloc or " " in given or not given.isprintable():
        raise ExplainedError(
            "{setting} is not a usable address. Start it with https://, and put no password in it.",
            setting=setting,
        )
    path = re.sub(r"/(chat/completions|responses|messages)$", "", parts.path.rstrip("/"))
    if protocol in ("anthropic", "gemini"):
        path = re.sub(r"/v1(beta)?$", "", path)
    elif protocol == "zai":
        path = re.sub(r"(?<=/v4)/v1$", "", path) or "/api/paas/v4"
    elif parts.hostname == "openrouter.ai":
        path = "/api/v1"
    elif not path or (protocol == "openrouter" and path.endswith("/api")):
        path += "/v1"
    return urlunsplit(parts._replace(path=path, fragment=""))


def request_url(address: str, path: str) -> str:
    """Appends a path to an address, and keeps a query such as Azure's `api-version` at the end."""
    base, mark, query = address.partition("?")
    return f"{base}{path}{'&' if mark and '?' in path else mark}{query}"
