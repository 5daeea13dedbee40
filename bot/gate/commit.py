"""What the gate may ask of a commit."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from bot.record.base import Mode
from bot.record.subject import Change, NotRead, Subject
from bot.settings import Settings


class Commit(Protocol):
    """One commit of a pull request. What costs requests is asked for only when it is needed."""

    @property
    def sha(self) -> str: ...

    @property
    def base(self) -> str: ...

    @property
    def settings(self) -> Settings: ...

    @property
    def changes(self) -> Sequence[Change]:
        """Every changed file, those that are set aside too."""
        ...

    @property
    def digests(self) -> Mapping[Mode, Mapping[str, str]]:
        """By path, for each file that a debate should read."""
        ...

    @property
    def pure_renames(self) -> Collection[str]: ...

    @property
    def excluded(self) -> Collection[str]:
        """The files that the base's own rules keep from the panel."""
        ...

    @property
    def unread(self) -> Collection[str]:
        """The files that a debate should read, and cannot."""
        ...

    @property
    def unseen(self) -> Sequence[NotRead]:
        """The files that are set aside because their content is out of reach."""
        ...

    @property
    def without_secrets(self) -> Collection[str]:
        """The files that are set aside, and in which code has looked and found no added secret."""
        ...

    def file(self, path: str) -> Change | None: ...

    def version(self, path: str) -> str:
        """Names the content of any file. Empty for a missing file, and where that is unknown."""
        ...

    def subject(self, mode: Mode) -> Subject: ...

    def renames(self, since: str) -> Mapping[str, str]: ...
