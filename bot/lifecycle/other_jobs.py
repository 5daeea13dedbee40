"""Finds what the repository's other Multi-Mind jobs read, by their settings on the base."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from bot.errors import UserError
from bot.forge.workflows import is_workflow, settings_files_in
from bot.paths import matches
from bot.record.subject import Tree
from bot.settings import Settings, parse_settings

_WRITTEN_BY_INIT = re.compile(r"\.github/multimind(?:-[\w-]+)?\.yml")


def read_by_another_job(base: Tree, own_settings: str, action: str) -> Callable[[str], bool]:
    """Gives a test for a path. `action` is the repository that Multi-Mind runs from."""

    @cache
    def others() -> list[Settings]:
        workflows = base.read([path for path in base.paths() if is_workflow(path)])
        paths = {path for data in workflows.values() for path in settings_files_in(data, action)}
        # Where the workflows do not show the jobs, as when they call a shared one, the files' names do.
        paths = paths or set(filter(_WRITTEN_BY_INIT.fullmatch, base.paths()))
        found = []
        for path, data in base.read(sorted(paths - {own_settings})).items():
            with suppress(UserError):  # that job reads nothing
                found.append(parse_settings(data, path))
        return found

    return lambda path: any(not matches(settings.ignore, path) for settings in others())
