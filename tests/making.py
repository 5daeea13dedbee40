"""Changes, repositories and made-up keys for the tests of this folder."""

import random
import string
import subprocess

import pytest

from bot.code.trees import MemoryTree
from bot.code.worktree import changes_since, find_base, repository_at
from bot.diff.compare import diff_blobs
from bot.diff.hunks import lines_of, read_hunks
from bot.record.subject import Change
from bot.settings import Settings
from bot.subject.build import build_subjects
from bot.subject.classify import classify_changes

ALNUM = string.ascii_letters + string.digits


def noise(length, alphabet=ALNUM, seed=1):
    """Keys are made at run time, so that no scanner finds one in this repository."""
    return "".join(random.Random(seed).choices(alphabet, k=length))


def github_token(seed=1):
    return "ghp" + "_" + noise(36, seed=seed)


def added(path, text="x = 1\n"):
    return diff_blobs(Change(path, "added"), None, text.encode())


def edited(path, old="x = 1\n", new="x = 2\n", old_path=None):
    change = Change(path, "renamed" if old_path else "modified", old_path=old_path)
    return diff_blobs(change, old.encode(), new.encode())


def subjects(changes, base=None, head=None, settings=None, **options):
    settings = settings or Settings()
    base, head = (MemoryTree(tree) if isinstance(tree, dict) else tree for tree in (base, head))
    return build_subjects(classify_changes(changes, settings, base, **options), settings, base, head)


def parse_patch(patch):
    """The hunks of a patch that has no header."""
    return read_hunks(lines_of(patch), 0)[0]


def work_tree_changes(folder, base_ref):
    """The changes since the merge base, the base's tree and the work tree."""
    git = repository_at(folder)
    return changes_since(git, find_base(git, base_ref).commit, Settings())[:3]


def lines(change):
    return [tuple(line) for hunk in change.hunks for line in hunk.lines]


class CountingTree(MemoryTree):
    def __init__(self, files):
        super().__init__(files)
        self.batches = []

    def read(self, paths):
        self.batches.append([path for path in paths if path in self.paths()])
        return super().read(paths)


class Repository:
    def __init__(self, folder):
        self.folder = folder
        self.git("init", "-q", "-b", "main")

    def git(self, *arguments):
        who = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
        return subprocess.run(
            ["git", *who, *arguments], cwd=self.folder, check=True, capture_output=True
        ).stdout

    def write(self, files):
        for path, content in files.items():
            file = self.folder / path
            file.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                file.unlink()
            else:
                file.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(self, files, message="Change"):
        self.write(files)
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)

    def diff(self, before, after, *options):
        self.commit(before)
        self.commit(after)
        return self.git("diff", *options, "HEAD~")


def some_in_a_campaign(usual, further):
    """Values for `parametrize`. Only `make campaign` runs the further ones."""
    return [*usual, *(pytest.param(value, marks=pytest.mark.campaign) for value in further)]
