"""A bare repository. Loose objects are read and written here, for speed; git diffs, merges and moves refs."""

import hashlib
import os
import re
import shutil
import subprocess
import zlib
from collections import defaultdict
from functools import cache
from typing import NamedTuple

EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
NO_COMMIT = "0" * 40
FILE, FOLDER, SUBMODULE = "100644", "40000", "160000"
PROGRAM = shutil.which("git")
CONFIG = """[core]
bare = true
fsync = none
[gc]
auto = 0
[pack]
window = 0
[uploadpack]
allowAnySHA1InWant = true
allowFilter = true
"""


class ConflictError(Exception):
    pass


class Commit(NamedTuple):
    sha: str
    tree: str
    parents: tuple
    author: str
    time: int
    message: str


class Difference(NamedTuple):
    kind: str  # git's letter
    old_path: str
    path: str
    old_blob: str
    blob: str
    text: str  # with git's headers


class Git:
    def __init__(self, folder, now):
        self.folder, self._now = folder, now
        self.history = defaultdict(list)  # every value that each ref has had
        self._objects = {}
        (folder / "objects").mkdir(parents=True)
        (folder / "refs").mkdir()
        (folder / "HEAD").write_text("ref: refs/heads/main\n")
        (folder / "config").write_text(CONFIG)
        # Their arguments are SHAs, so their answers never change.
        for name in ("differences", "merge_base", "between", "walk", "commit"):
            setattr(self, name, cache(getattr(self, name)))
        self.put("tree", b"")

    def run(self, *arguments, check=True, given=b"", **variables):
        environ = {"PATH": os.defpath, "GIT_CONFIG_NOSYSTEM": "1", "GIT_DIR": str(self.folder), **variables}
        done = subprocess.run([PROGRAM, *arguments], input=given, env=environ, capture_output=True)
        assert not (check and done.returncode), done.stderr.decode()
        return done

    def put(self, kind, data):
        whole = f"{kind} {len(data)}\0".encode() + data
        sha = hashlib.sha1(whole).hexdigest()
        if sha not in self._objects:
            file = self._file(sha)
            if not file.exists():
                file.parent.mkdir(exist_ok=True)
                file.write_bytes(zlib.compress(whole, 1))
            self._objects[sha] = kind, data
        return sha

    def get(self, sha, kind):
        """None when there is no such object of that kind."""
        if sha not in self._objects:
            if not re.fullmatch("[0-9a-f]{40}", sha) or not self._file(sha).exists():
                return None
            header, _, data = zlib.decompress(self._file(sha).read_bytes()).partition(b"\0")
            self._objects[sha] = header.split()[0].decode(), data
        found, data = self._objects[sha]
        return data if found == kind else None

    def forget(self, sha):
        """Drops a commit that no ref reaches, as GitHub does some time after a forced push."""
        del self._objects[sha]
        self._file(sha).unlink()

    def ref(self, name):
        values = self.history.get(name)
        return values[-1] if values else None

    def move(self, name, new, old):
        """Compare and swap. False when git refuses: the ref has moved, or cannot have that name."""
        file = self.folder / name
        if (old or None) == self.ref(name) and (old or self._is_plainly_free(name)):  # it spares a process
            file.parent.mkdir(parents=True, exist_ok=True)
            (lock := self.folder / "ref.lock").write_text(f"{new}\n")
            lock.replace(file)
        elif self.run("update-ref", name, new, old or NO_COMMIT, check=False).returncode:
            return False
        self.history[name].append(new)
        return True

    def resolve(self, name):
        if self.get(name, "commit") is not None:
            return name
        return self.ref(name) or self.ref(f"refs/{name}") or self.ref(f"refs/heads/{name}")

    def commit(self, sha):
        head, _, message = self.get(sha, "commit").decode().partition("\n\n")
        author, time = re.search(r"^author (.*) <.*> (\d+)", head, re.M).groups()
        parents = tuple(re.findall(r"^parent (\w+)", head, re.M))
        return Commit(sha, head[5:45], parents, author, int(time), message.rstrip("\n"))

    def write_commit(self, tree, parents, message, author):
        person = f"{author} <{author}@example.com> {self._now()} +0000"
        lines = [f"tree {tree}", *(f"parent {p}" for p in parents), f"author {person}", f"committer {person}"]
        return self.put("commit", "\n".join([*lines, "", message, ""]).encode())

    def children(self, tree):
        found = re.findall(rb"(\d+) ([^\0]+)\0(.{20})", self.get(tree, "tree"), re.S)
        return {name.decode(): (mode.decode(), sha.hex()) for mode, name, sha in found}

    def walk(self, tree):
        """Path to (mode, SHA), folders included."""
        found = {}
        for name, (mode, sha) in self.children(tree).items():
            found[name] = mode, sha
            if mode == FOLDER:
                found |= {f"{name}/{path}": entry for path, entry in self.walk(sha).items()}
        return found

    def write_tree(self, base, changes):
        """`changes` maps a path to (mode, SHA), or to None to delete it."""
        children, deeper = self.children(base), defaultdict(dict)
        for path, entry in changes.items():
            name, _, rest = path.partition("/")
            if rest:
                deeper[name][rest] = entry
            else:
                children[name] = entry
        for name, inner in deeper.items():
            mode, sha = children.get(name) or (None, None)
            tree = self.write_tree(sha if mode == FOLDER else EMPTY_TREE, inner)
            if tree != EMPTY_TREE or mode == FOLDER:
                children[name] = None if tree == EMPTY_TREE else (FOLDER, tree)
        kept = [(name, *entry) for name, entry in children.items() if entry]
        kept.sort(key=lambda one: (one[0] + "/" * (one[1] == FOLDER)).encode())
        return self.put("tree", b"".join(f"{m} {n}\0".encode() + bytes.fromhex(s) for n, m, s in kept))

    def write_files(self, parent, files, message, author, modes=None):
        base, modes = self.commit(parent).tree if parent else EMPTY_TREE, modes or {}
        old = self.walk(base)
        changes = {path: (mode, old[path][1]) for path, mode in modes.items() if path not in files}
        for path, content in files.items():
            mode = modes.get(path) or (old[path][0] if path in old and old[path][0] != FOLDER else FILE)
            if content is None or mode == SUBMODULE:
                changes[path] = content and (mode, content)
            else:
                changes[path] = (
                    mode,
                    self.put("blob", content.encode() if isinstance(content, str) else content),
                )
        return self.write_commit(self.write_tree(base, changes), [parent] if parent else [], message, author)

    def merge_base(self, one, other):
        return self.run("merge-base", one, other, check=False).stdout.decode().strip() or None

    def between(self, old, new):
        """Oldest first."""
        return self.run("rev-list", "--reverse", "--topo-order", f"{old}..{new}").stdout.decode().split()

    def merged_tree(self, one, other):
        done = self.run("merge-tree", "--write-tree", one, other, check=False)
        if done.returncode == 1:
            raise ConflictError(done.stdout.decode())
        assert done.returncode == 0, f"The stand-in needs git 2.38 or later: {done.stderr.decode()}"
        return done.stdout.decode().strip()

    def merge(self, one, other, message, author):
        return self.write_commit(self.merged_tree(one, other), [one, other], message, author)

    def rebase(self, head, onto):
        if self.merge_base(onto, head) == onto:
            return head
        for commit in map(self.commit, self.between(onto, head)):
            if len(commit.parents) == 1:
                # A sibling that holds the new tree makes this merge a cherry-pick.
                sibling = self.write_commit(self.commit(onto).tree, commit.parents, "", commit.author)
                onto = self.write_commit(
                    self.merged_tree(sibling, commit.sha), [onto], commit.message, commit.author
                )
        return onto

    def differences(self, old, new):
        output = self.run("diff-tree", "-r", "-M", "-z", "--raw", "-p", old, new).stdout
        raw, _, patch = output.decode(errors="replace").partition("\0\0")
        fields, texts = (
            iter(raw.split("\0") if raw else ()),
            iter(re.split("(?m)^(?=diff --git )", patch)[1:]),
        )
        found = []
        for field in fields:
            _, _, old_blob, blob, kind = field.split()
            old_path = next(fields)
            path = next(fields) if kind[0] == "R" else old_path
            text = next(texts) + (next(texts) if kind == "T" else "")  # a change of type is shown as two
            found.append(Difference(kind[0], old_path, path, old_blob, blob, text))
        return found

    def _is_plainly_free(self, name):
        in_the_way = any(name.startswith(f"{one}/") or one.startswith(f"{name}/") for one in self.history)
        return re.fullmatch(r"refs(/\w[\w-]*)+", name, re.ASCII) and not in_the_way

    def _file(self, sha):
        return self.folder / "objects" / sha[:2] / sha[2:]
