"""Makes the HTTP client, and explains a proxy or certificate setting that keeps it from connecting."""

import os
from functools import cache
from pathlib import Path
from ssl import SSLContext
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2

from bot import __version__
from bot.providers import failures
from bot.providers.attempt import Retry, ServiceText, TryError
from bot.providers.failures import RouteError
from bot.providers.route import Route


def new_client() -> httpx2.AsyncClient:
    """Makes a client that leaves time-outs to the panel. It follows no redirect, as a key would go along."""
    try:
        return httpx2.AsyncClient(
            verify=_tls_context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR")),
            timeout=httpx2.Timeout(None, connect=20),
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=64, keepalive_expiry=30),
            headers={"user-agent": f"multimind/{__version__}", "content-type": "application/json"},
        )
    except (ValueError, httpx2.InvalidURL):  # its text could hold the proxy's password
        raise TryError(
            "{variable} is not a usable proxy address. Write it as http://HOST:PORT or socks5://HOST:PORT.",
            retry=Retry.NEVER,
            variable=" / ".join(_proxy_variables("http", "https", "all")),
        ) from None


def connection_error(route: Route, error: Exception) -> TryError:
    """Explains why a connection failed, and names the variable that is most likely at fault."""
    cause, url = str(error) or type(error).__name__, urlsplit(route.address)
    if "CERTIFICATE_VERIFY_FAILED" in cause:
        return RouteError(
            "The certificate of {host} is not trusted ({detail}). If a proxy or your company signs it, "
            "set SSL_CERT_FILE to a PEM bundle that holds that authority and the public ones.",
            route,
            cause,
        )
    if (variables := _proxy_variables(url.scheme, "all")) and not proxy_bypass(url.netloc):
        return RouteError(
            "The connection to {host} through the proxy failed ({detail}). "
            "Check {variable}, or add the host to NO_PROXY.",
            route,
            cause,
            variable=variables[0],
        )
    return failures.unreachable(route, cause)


def _proxy_variables(*schemes: str) -> list[str]:
    return [f"{scheme.upper()}_PROXY" for scheme in schemes if scheme in getproxies()]


@cache
def _tls_context(file: str | None, folders: str | None) -> SSLContext:
    if folders and not file and not any(Path(folder).is_dir() for folder in folders.split(os.pathsep)):
        raise TryError(
            "SSL_CERT_DIR names {path}, which is not a folder. Correct it, or unset it.",
            retry=Retry.NEVER,
            path=ServiceText(folders),
        )
    try:
        return httpx2.create_ssl_context()
    except OSError as error:
        raise TryError(
            "SSL_CERT_FILE names {path}, which cannot be read as certificates ({detail}). "
            "Point it at a PEM bundle, or unset it.",
            retry=Retry.NEVER,
            path=ServiceText(file),
            detail=ServiceText(error.strerror or error),
        ) from None
