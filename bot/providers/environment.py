"""Finds keys in the environment and in `.env.local`, and keeps them out of text."""

import io
import re
import subprocess
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from bot.i18n import Words
from bot.providers.services import SERVICES, WORKSPACE_VARIABLE
from bot.text import decode

FILE = ".env.local"
MAX_BYTES = 1_000_000
# A local server takes any word as its key, and hiding that would garble ordinary text and quotes.
_PLACEHOLDER = re.compile(r".{0,7}|[A-Za-z][a-z_-]{0,14}|[A-Z_-]{1,15}", re.DOTALL)
_KEYS = (
    *(service.key_variable for service in SERVICES),
    *("CLAUDE_CODE_OAUTH_TOKEN", "CODEX_API_KEY", "GH_TOKEN", "GITHUB_TOKEN", "HF_TOKEN"),
)
_ADDRESSES = tuple(service.address_variable for service in SERVICES)
_PADDING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’"


def value_of(environ: Mapping[str, str], name: str) -> str:
    """Reads a variable without the line end, spaces or quotes that come along when it is pasted."""
    return environ.get(name, "").strip(_PADDING)


def keys_in(environ: Mapping[str, str]) -> list[str]:
    """Lists the secret values, longest first. Each line of a value that has several counts too."""
    values = [value_of(environ, name) for name in environ if _is_key(name)]
    keys = {part for value in values for part in (value, *value.split()) if not _PLACEHOLDER.fullmatch(part)}
    return sorted(keys, key=lambda key: (-len(key), key))


def without_keys(text: str, keys: Iterable[str]) -> str:
    for key in keys:
        text = text.replace(key, "[key]")
    return text


def load_environment(
    environ: Mapping[str, str], project: Path, home: Path, warn: Callable[[str], None], say: Words
) -> dict[str, str]:
    """Returns the environment, with each missing key from `.env.local` in the project, else at home."""
    loaded = dict(environ)
    for path in dict.fromkeys(folder.resolve() / FILE for folder in (project, home)):
        values = _values(path, _read(path, warn, say), warn, say)
        missing = {name: value for name, value in values.items() if not value_of(loaded, name)}
        for service in SERVICES:
            address, key = service.address_variable, service.key_variable
            # A file may say where its own key goes, and no other.
            if address in missing and key not in missing:
                del missing[address]
                warn(
                    say(
                        "{address} in {path} is ignored, because {key} does not come from that file. "
                        "Set both in the file, or set the address in the environment.",
                        address=address,
                        path=path,
                        key=key,
                    )
                )
        loaded |= missing
    return loaded


def _is_key(name: str) -> bool:
    return name in _KEYS or name.startswith("MULTIMIND_")


def _read(path: Path, warn: Callable[[str], None], say: Words) -> str:
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        warn(say("{path} is ignored, because it cannot be read: {cause}.", path=path, cause=error.strerror))
        return ""
    if len(data) > MAX_BYTES:
        warn(say("{path} is ignored, because it is over 1 MB.", path=path))
    elif (tracked := _tracked(path)) is None:
        warn(
            say(
                "{path} is ignored, because git could not say whether it is tracked. "
                "Check that git status works there, or set the keys in the environment.",
                path=path,
            )
        )
    elif tracked:
        warn(
            say(
                "{path} is ignored, because git tracks it. Run git rm --cached .env.local, "
                "add it to .gitignore, and replace any key that was pushed.",
                path=path,
            )
        )
    else:
        return decode(data)
    return ""


def _tracked(path: Path) -> bool | None:
    if not any((folder / ".git").exists() for folder in path.parents):
        return False
    command = ["git", "-C", str(path.parent), "-c", "core.fsmonitor=false", "ls-files", f":(icase){FILE}"]
    try:
        return bool(subprocess.run(command, capture_output=True, check=True, timeout=20).stdout)
    except (OSError, subprocess.SubprocessError):
        return None


def _values(path: Path, text: str, warn: Callable[[str], None], say: Words) -> dict[str, str]:
    """Reads the services' variables. `${NAME}` is not expanded, because it could copy in another secret."""
    if not text:
        return {}
    from dotenv.parser import parse_stream

    text = re.sub("[\ufeff\u200b\x1a]", "", text).replace("\u00a0", " ")
    text = re.sub(r"(?im)^[ \t]*(?:set +|export +|\$env:)(?=\w)", "", re.sub(r"\r+\n?", "\n", text))
    values: dict[str, str] = {}
    for binding in parse_stream(io.StringIO(text)):
        source = binding.original.string
        line = binding.original.line + source[: len(source) - len(source.lstrip())].count("\n")
        name = (binding.key or "").upper()
        value = (binding.value or "").strip(_PADDING)
        wanted = _is_key(name) or name in (*_ADDRESSES, WORKSPACE_VARIABLE)
        if binding.error or (name and binding.value is None) or (wanted and re.search(r"\s|\$\{", value)):
            warn(say("Line {line} of {path} is ignored. Write it as NAME=value.", line=line, path=path))
        elif wanted and value and not value.startswith("#"):
            if values.get(name, value) != value:
                warn(say("{path} sets {name} twice; line {line} is used.", path=path, name=name, line=line))
            values[name] = value
    return values
