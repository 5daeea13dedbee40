"""Reads and posts the statuses of one job, and remembers what it last read of each commit."""

from bot.forge.protocol import Forge
from bot.gate.history import Posted
from bot.gate.scope import Scope, name_in


class Statuses:
    def __init__(self, forge: Forge, scope: Scope) -> None:
        self._forge, self._context = forge, scope.context
        self._seen: dict[str, list[Posted]] = {}

    def post(self, sha: str, shown: Posted, own: Posted | None) -> None:
        self._seen.pop(sha, None)
        self._forge.post_status(sha, self._context, shown, own)

    def history(self, sha: str) -> list[Posted]:
        """Reads the job's statuses on that commit, with the newest first."""
        self._seen[sha] = [one for one in self._forge.statuses(sha) if one.context == self._context]
        return self._seen[sha]

    def last_seen(self, sha: str) -> list[Posted]:
        """Works like `history`, but asks only if the commit has not been read since `expire`."""
        return self._seen[sha] if sha in self._seen else self.history(sha)

    def expire(self) -> None:
        self._seen.clear()

    def job_names(self, sha: str) -> list[str]:
        """Lists the jobs that have a status on that commit. A job without a name has the empty one."""
        names = (name_in(one.context) for one in self._forge.statuses(sha))
        return sorted({name for name in names if name is not None})
