"""Refuses a diff file of several commits, in which a line that a later one mends would still block."""

from collections.abc import Sequence

from bot.diff.parse import DiffEntry
from bot.errors import UserError


def refuse_series(entries: Sequence[DiffEntry], name: str) -> None:
    commits = list(dict.fromkeys(entry.commit for entry in entries))
    # A file that becomes a link comes twice in one commit: removed, then added.
    written = [entry.new for entry in entries if entry.change.status != "removed"]
    if len(commits) > 1 or len(set(written)) < len(written):
        raise UserError(
            "{name} holds a series of patches, and a later one may mend an earlier one. Review them as one "
            "change: multimind review {range}. If this clone lacks the commits, apply the patches first.",
            name=name,
            range=_range_of(commits),
        )


def _range_of(commits: Sequence[str]) -> str:
    """Mails come oldest first, and a log newest first."""
    if len(commits) < 2 or not all(commits):
        return "BASE..HEAD"
    ids = [commit.split()[-1][:12] for commit in commits]
    oldest, newest = (ids[0], ids[-1]) if commits[0].startswith("From ") else (ids[-1], ids[0])
    return f"{oldest}~..{newest}"
