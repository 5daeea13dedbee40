"""The certificates that httpx trusts, read once for the models and for GitHub's archives."""

import os
from functools import cache
from ssl import SSLContext

import httpx


def tls_context() -> SSLContext:
    return _context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))


@cache
def _context(*_variables: str | None) -> SSLContext:
    """httpx reads the variables itself; here they only tell one context from another."""
    return httpx.create_ssl_context()
