"""Finds which model `--local` means, and its context, without a request and without loading it."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bot.errors import UserError
from bot.providers.catalogue import catalogue
from bot.providers.json_values import count_at

UNKNOWN_CONTEXT = 8192  # until the model's own configuration is on disk
LARGEST_CONTEXT = 32_768  # more would take a laptop's memory, and hours


@dataclass(frozen=True)
class LocalModel:
    name: str
    source: str  # a folder, or a repository on Hugging Face
    gguf: str  # the file in it; empty for safetensors
    on_disk: bool
    context: int

    @property
    def window(self) -> int:
        return self.context - min(self.context // 4, 4096)


def find_local_model(given: str, environ: Mapping[str, str]) -> LocalModel:
    name = given or catalogue().local.default
    path = Path(name).expanduser()
    if path.suffix == ".gguf" and path.is_file():
        return LocalModel(path.name, str(path.absolute().parent), path.name, True, _context(path.parent))
    if (path / "config.json").is_file():
        return LocalModel(path.resolve().name, str(path.resolve()), "", True, _context(path))
    hub = re.fullmatch(r"(\w[\w.-]*/\w[\w.-]*)(?:/(\w[\w./-]*\.gguf))?", name)
    if not hub or path.exists() or hub[1].endswith(".gguf"):
        raise UserError(
            "--local {name} is not a model. Give a folder that holds config.json, a .gguf file, "
            "or a Hugging Face name: OWNER/REPO, or OWNER/REPO/FILE.gguf.",
            name=name,
        )
    context = catalogue().local.contexts.get(name) or _context(_downloaded(hub[1], environ))
    return LocalModel(name, hub[1], hub[2] or "", False, context)


def _downloaded(repository: str, environ: Mapping[str, str]) -> Path:
    caches = environ.get("XDG_CACHE_HOME") or "~/.cache"
    home = environ.get("HF_HOME") or f"{caches}/huggingface"
    hub = Path(environ.get("HF_HUB_CACHE") or f"{home}/hub").expanduser()
    snapshots = hub / f"models--{repository.replace('/', '--')}" / "snapshots"
    return next((config.parent for config in snapshots.glob("*/config.json")), snapshots)


def _context(folder: Path) -> int:
    try:
        config = json.loads((folder / "config.json").read_bytes())
    except (OSError, ValueError):
        return UNKNOWN_CONTEXT
    field = "max_position_embeddings"
    stated = count_at(config, field) or count_at(config, "text_config", field)
    return min(stated or UNKNOWN_CONTEXT, LARGEST_CONTEXT)
