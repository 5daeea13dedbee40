"""Changes that only point at content kept elsewhere: Git LFS files and submodules."""

import re

from bot.record.subject import SUBMODULE, Change

LFS_START = "version https://git-lfs.github.com/spec/v1"
_LFS_LINE = re.compile(rf"{re.escape(LFS_START)}|(?:oid|ext-\d-\w+) sha256:[0-9a-f]{{64}}|size \d+")
_SUBMODULE_LINE = re.compile(r"Subproject(?: commit [0-9a-f]{40,64}(?:-dirty)?)?")


def is_lfs_pointer(change: Change) -> bool:
    """Tells whether the change leaves the file as a pointer to Git LFS."""
    lines = [line for hunk in change.hunks[:1] for line in hunk.lines if line.kind != "-"]
    if len(change.hunks) != 1 or not 3 <= len(lines) <= 12 or lines[0].number != 1:
        return False
    return all(_LFS_LINE.fullmatch(line.text.rstrip("\r")) for line in lines)


def is_submodule(change: Change) -> bool:
    """Tells whether only a submodule changes. One that replaces a file leaves removed lines to be read."""
    return change.mode == SUBMODULE and all(_SUBMODULE_LINE.fullmatch(line.text) for line in change.lines)
