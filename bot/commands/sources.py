"""Reads what `review` and `prd` debate: a diff, commits, the work tree, a pull request or documents."""

import os
import shutil
import stat
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal, get_args

from bot.code.changes import changes_between
from bot.code.commit_range import CommitRange, find_range
from bot.code.diff_file import changes_in
from bot.code.filters import encrypted, without_encrypted
from bot.code.folder import FolderTree, project_root
from bot.code.git import CommitTree, Git
from bot.code.shareable import ShareableTree
from bot.code.worktree import Base, changes_since, find_base, repository_at
from bot.commands.setup import Setup, read_file
from bot.commands.some_paths import within
from bot.diff.compare import blob_id
from bot.errors import ExplainedError, UserError
from bot.gate.memory import PrivacyFlag, Selection
from bot.history.local import read_lessons, read_spec_points
from bot.record.lesson import Lesson
from bot.record.spec import SpecPoint
from bot.record.subject import Change, NotRead, Tree
from bot.subject import shards
from bot.subject.classify import ClassifiedChanges, classify_changes
from bot.subject.prd import prd_changes
from bot.subject.revision import Choice, Revision
from bot.subject.spec_points import SpecPoints

MAX_NAMED = 10


@dataclass(frozen=True)
class Source:
    revision: Revision
    name: str
    topic: str
    number: int | None = None  # of a pull request
    selection: Selection = field(default_factory=lambda: Selection(kind="files"))


def read_source(arguments: Namespace, setup: Setup) -> Source:
    if arguments.staged and (arguments.diff or arguments.pr):
        raise UserError("--staged reads what you have staged here, so it takes no diff and no --pr.")
    source = _whole_source(arguments, setup)
    if arguments.path:
        source = replace(
            source, revision=within(source.revision, arguments.path, arguments.mode, bool(arguments.since))
        )
    flags = tuple(flag for flag in get_args(PrivacyFlag) if getattr(arguments, flag) is not None)
    selection = source.selection.but(paths=tuple(arguments.path), mode=arguments.mode, flags=flags)
    return replace(source, selection=selection)


def _whole_source(arguments: Namespace, setup: Setup) -> Source:
    if arguments.pr:
        return _pull_request(arguments, setup)
    source, git = _on_this_machine(arguments, setup), _git_at(setup.root)
    if git is None:
        return source
    branch = arguments.report_branch
    return _with_history(
        source, partial(read_lessons, git, branch), partial(read_spec_points, git, branch), setup
    )


def _with_history(
    source: Source, read: Callable[[], Sequence[Lesson]], points_of: SpecPoints, setup: Setup
) -> Source:
    """Adds what the report branch holds for the seats. The debate goes on without what cannot be read."""
    say = setup.settings.say

    def lessons() -> Sequence[Lesson]:
        try:
            return read()
        except ExplainedError as error:
            setup.display.line(say("The seats get no lessons. {why}", why=error.words(say)))
            return ()

    def spec_points(document: str) -> Sequence[SpecPoint]:
        try:
            return points_of(document)
        except ExplainedError as error:
            setup.display.line(say("The seats get no earlier decisions. {why}", why=error.words(say)))
            return ()

    return replace(source, revision=replace(source.revision, lessons=lessons, spec_points=spec_points))


def _on_this_machine(arguments: Namespace, setup: Setup) -> Source:
    if arguments.command == "prd":
        return _documents(arguments.files, setup)
    if arguments.staged:
        return _staged(arguments, setup)
    if not arguments.diff:
        return _work_tree(arguments.base, arguments.mode, setup)
    name, git = arguments.diff, _git_at(setup.root)
    if git is None or name == "-" or _is_file(name):
        return _diff(name, arguments.mode, setup)
    if commits := find_range(git, name):
        return _commits(git, commits, name, arguments.mode, setup)
    if os.path.lexists(name):  # a folder, or a broken link: reading it gives the error
        return _diff(name, arguments.mode, setup)
    raise UserError(
        "There is no file {name}, and git knows no such commit. Check the name, or fetch it.", name=name
    )


def _is_file(name: str) -> bool:
    """A pipe counts, as in `review <(git diff)`. A folder may share its name with a branch."""
    try:
        return not stat.S_ISDIR(Path(name).stat().st_mode)
    except OSError:
        return False


def _git_at(root: Path) -> Git | None:
    """Returns None where a diff file or a document has to do without git."""
    git = Git(root)
    return git if shutil.which("git") and git.ask("rev-parse", "--is-inside-work-tree") == "true" else None


def _work_tree(base_ref: str | None, mode: Choice, setup: Setup) -> Source:
    git, say = repository_at(setup.root), setup.settings.say
    since = find_base(git, base_ref)
    changes, base, head, kept_local = changes_since(git, since.commit, setup.settings)
    classified = classify_changes(changes, setup.settings, base, head, mode=mode)
    untracked = _name_untracked(kept_local, base, mode, setup)
    classified = replace(classified, not_read=(*classified.not_read, *untracked))
    # Before a second commit, there is no other base to name.
    if since.is_this_branch and _is_untouched(git, changes, classified) and _has_history(git):
        raise UserError(
            "The base, {ref}, is this branch itself, so nothing was compared. "
            "Name another with --base REF, or review the last commit: multimind review HEAD.",
            ref=since.ref,
        )
    if since.is_this_branch:
        setup.display.line(
            say(
                "The base, {ref}, is this branch itself, so only uncommitted changes are read.", ref=since.ref
            )
        )
    branch, sha = git.ask("branch", "--show-current") or "HEAD", git.ask("rev-parse", "HEAD") or ""
    edited = {path for change in changes for path in change.paths}

    def blob(path: str) -> str:
        data = head.read([path]).get(path) if path in edited else None
        return blob_id(data) if data is not None else "" if path in edited else base.blob(path)

    revision = Revision(
        setup.settings,
        changes,
        classified,
        base,
        head,
        sha,
        blob=blob,
        branch=branch,
        merge_base=since.commit,
    )
    selection = _selection(git, "work tree", since)
    return Source(revision, say("work tree of {branch}", branch=branch), branch, selection=selection)


def _selection(git: Git, kind: Literal["work tree", "staged"], base: Base) -> Selection:
    """Pins a base that a commit would move, such as HEAD, so that committing a defect does not hide it."""
    name = git.ask("rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", base.ref)
    follows = bool(name) and base.ref not in ("HEAD", "@") and not base.is_this_branch
    return Selection(
        kind=kind, base=base.ref if follows else base.commit, branch=git.ask("branch", "--show-current") or ""
    )


def _staged(arguments: Namespace, setup: Setup) -> Source:
    """Reads the index, which is what the next commit would hold."""
    git = repository_at(setup.root)
    base, branch = find_base(git, arguments.base or "HEAD"), git.ask("branch", "--show-current") or "HEAD"
    if git.names("--unmerged"):
        raise UserError("A merge is unfinished. Resolve its conflicts, and stage them.")
    index = CommitRange(base.commit, git.run("write-tree").decode().strip(), "", "")
    source = _commits(
        git, index, setup.settings.say("staged changes of {branch}", branch=branch), arguments.mode, setup
    )
    if not (source.revision.changes or arguments.since):
        raise UserError("Nothing is staged. Run git add first, or leave out --staged.")
    revision = replace(source.revision, sha=git.commit("HEAD") or "", branch=branch)
    return replace(source, revision=revision, topic=branch, selection=_selection(git, "staged", base))


def _name_untracked(paths: Sequence[str], base: Tree, mode: Choice, setup: Setup) -> list[NotRead]:
    """Tells the user, and no model, of these files. One that is set aside in any case keeps that reason."""
    say = setup.settings.say
    by_name = classify_changes([Change(path, "added") for path in paths], setup.settings, base, mode=mode)
    readable = [change.path for changes in by_name.changes.values() for change in changes]
    if readable:
        setup.display.line(
            say(
                "Of untracked files, only source code and PRDs are read. Not read: {paths}. "
                "To have one read, run git add -N FILE.",
                paths=", ".join(readable[:MAX_NAMED] + ["…"] * (len(readable) > MAX_NAMED)),
            )
        )
    reason = say("untracked, and neither source code nor a PRD: git add -N FILE has it read")
    return [*by_name.not_read, *(NotRead(path=path, reason=reason) for path in readable)]


def _is_untouched(git: Git, changes: Sequence[Change], classified: ClassifiedChanges) -> bool:
    """A stray picture or an earlier report is no work in progress."""
    if classified.changes or classified.external_files:
        return False
    untracked = set(git.names("--others", "--exclude-standard"))
    return all(change.path in untracked for change in changes)


def _has_history(git: Git) -> bool:
    return bool(git.commit("HEAD^")) or git.ask("rev-parse", "--is-shallow-repository") == "true"


def _commits(git: Git, commits: CommitRange, name: str, mode: Choice, setup: Setup) -> Source:
    """Both trees are commits, so neither the work tree nor a later commit is seen."""
    base, head = CommitTree(git, commits.base), CommitTree(git, commits.head)
    changes = without_encrypted(changes_between(git, base, head), git)
    classified = classify_changes(changes, setup.settings, base, head, mode=mode)
    revision = Revision(
        setup.settings,
        changes,
        classified,
        base,
        head,
        commits.head,
        title=commits.title,
        description=commits.description,
        blob=head.blob,
        merge_base=commits.base,
    )
    return Source(revision, name, commits.head[:7], selection=Selection(base=commits.base))


def _diff(file: str, mode: Choice, setup: Setup) -> Source:
    name = setup.settings.say("standard input") if file == "-" else file
    tree = ShareableTree(setup.root, setup.settings)
    changes = changes_in(read_file(file), name, setup.settings.ignore, tree.tracked or ())
    if git := _git_at(setup.root):
        changes = without_encrypted(changes, git, ("filter", "diff"))
    revision = Revision(
        setup.settings, changes, classify_changes(changes, setup.settings, tree, mode=mode), tree, tree
    )
    if not changes:
        words = setup.settings.say("{name} is empty. If it should not be, check what wrote it.", name=name)
        setup.display.line(words)
    if file == "-":
        return Source(revision, name, Path(changes[0].path).name if changes else "diff")
    return Source(revision, _in_project(file, setup.root), Path(file).stem)


def _documents(files: list[str], setup: Setup) -> Source:
    names = {Path(file).resolve(): file for named in files for file in _with_shards(named, setup)}.values()
    paths = {file: "stdin.md" if file == "-" else _in_project(file, setup.root) for file in names}
    if len(set(paths.values())) < len(paths):
        raise UserError("Two of these files have the same name. Run this from a folder that holds both.")
    git = _git_at(setup.root)
    if git and (hidden := encrypted(paths.values(), git)):
        raise UserError(
            "git stores {path} encrypted, so it goes to no model. "
            "To debate it anyway, pipe it to multimind prd -.",
            path=min(hidden),
        )
    changes, tree = (
        prd_changes({path: read_file(file) for file, path in paths.items()}),
        ShareableTree(setup.root, setup.settings),
    )
    classified = classify_changes(changes, setup.settings, tree, mode="prd", prd_paths=list(paths.values()))
    revision = Revision(setup.settings, changes, classified, tree, tree)
    given = dict.fromkeys("stdin.md" if file == "-" else _in_project(file, setup.root) for file in files)
    return Source(revision, ", ".join(given), Path(next(iter(given))).stem or setup.root.name)


def _with_shards(name: str, setup: Setup) -> list[str]:
    """Lists the files that a name stands for: a folder's documents, or an index and its shards."""
    named = Path(name).resolve()
    if name == "-" or not (named.is_dir() or named.is_file()):
        return [name]
    in_project = named.is_relative_to(setup.root)
    root = setup.root if in_project else project_root(named if named.is_dir() else named.parent)
    tree, path = FolderTree(root), "/".join(named.relative_to(root).parts)
    found = shards.named_by(path, tree, setup.settings)
    # An empty shard says nothing, and a link or an encrypted file is never read unless it is named.
    texts = tree.read(found)
    found = [one for one in found if one == path or texts.get(one, b"").strip()]
    if not found and named.is_dir():
        raise UserError(
            "{name} holds no Markdown, reStructuredText, AsciiDoc or text file. Name a file instead.",
            name=name,
        )
    if found in ([], [path]):
        return [name]
    setup.display.line(setup.settings.say("{name} is read as {paths}.", name=name, paths=", ".join(found)))
    return [str(root / one) for one in found]


def _pull_request(arguments: Namespace, setup: Setup) -> Source:
    from bot.commands.pull_state import recorded_state
    from bot.forge.errors import ForgeError, as_bad_input
    from bot.forge.github.address import open_pull
    from bot.forge.pull_rules import foreign_revision
    from bot.history.remote import ReportBranch

    repository, number = open_pull(arguments.pr, setup.environ)
    with as_bad_input():
        revision = foreign_revision(
            repository, number, setup.settings, arguments.mode, not arguments.config, setup.display.line
        )
    source = Source(
        revision, f"{repository.name}#{number}", revision.title, number, Selection(base=revision.base)
    )
    with suppress(ForgeError):  # it is only a hint
        if (
            not arguments.since
            and (state := recorded_state(repository, repository.pull(number)))
            and state.debates
        ):
            words = setup.settings.say(
                "{name} has a debate already, which multimind findings --pr {name} prints for free. "
                "This one is new: it knows no waiver, and its ids are not the comment's.",
                name=source.name,
            )
            setup.display.line(words)
    history = ReportBranch(repository, arguments.report_branch)
    return _with_history(source, lambda: history.book().for_pull(number), history.spec_points, setup)


def _in_project(file: str, root: Path) -> str:
    """A report is shared, so it names no folder outside the project."""
    path = Path(file).resolve()
    return path.relative_to(root).as_posix() if path.is_relative_to(root) else Path(file).name
