"""Starts child processes so that each can be ended together with all that it started."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

MAX_LINE_BYTES = 8_000_000
# What a program needs to run, find its login and reach the network, on any system.
_BASICS = (
    "PATH HOME USER LOGNAME LANG LC_ALL TZ TMPDIR TEMP TMP "
    "XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS "
    "HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS "
    "SYSTEMROOT SYSTEMDRIVE COMSPEC PATHEXT USERPROFILE USERNAME APPDATA LOCALAPPDATA "
    "PROGRAMDATA PROGRAMFILES"
)


def basic_environment(environ: Mapping[str, str]) -> dict[str, str]:
    wanted = _BASICS.split()
    return {name: value for name, value in environ.items() if name.upper() in wanted}


async def start(
    command: Sequence[str], environ: Mapping[str, str], *, folder: Path | None = None, stderr: int | None
) -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        cwd=folder,
        env=environ,
        limit=MAX_LINE_BYTES,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


async def end(process: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(OSError):  # it has ended already
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        else:
            os.killpg(process.pid, signal.SIGKILL)
    if process.stdin:
        process.stdin.close()
    # A descendant that left the group could hold the pipes open for ever.
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(2):
            await process.wait()
