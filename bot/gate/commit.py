"""All that the gate knows of a commit. It is read beforehand, so that no transition has to read anything."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from bot.record.base import Mode
from bot.record.subject import Change, NotRead, Subject
from bot.settings import Settings


@dataclass(frozen=True)
class Commit:
    sha: str
    base: str
    merge_base: str  # empty where there are no commits
    settings: Settings
    changes: Sequence[Change]  # every changed file, those that are set aside too
    digests: Mapping[Mode, Mapping[str, str]]  # by path, for each file that a debate should read
    subjects: Mapping[Mode, Subject]
    files: Mapping[str, Change]  # masked: those that are debated, and those of earlier findings
    versions: Mapping[str, str]  # names the content of every file, where that is known
    renames: Mapping[str, str]  # old name to new, since the commit of the earlier findings
    with_same_text: Collection[str]  # pure renames, and PRDs in which only checkboxes changed
    excluded: Collection[str]  # the files that the base's own rules keep from the panel
    unread: Collection[str]  # the files that a debate should read, and cannot
    external_files: Sequence[NotRead]  # the files that are set aside because their content is elsewhere
    without_secrets: Collection[str]  # the files that are set aside, and in which code found no secret
    # Earlier releases counted a PRD's ticks and exports: its digests then, by path, and old versions to new.
    former_digests: Mapping[str, str]
    former_versions: Mapping[str, str]
