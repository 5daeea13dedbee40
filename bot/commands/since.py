"""`review --since`: goes on from a saved result, as a pull request goes on from its comment."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from bot.assist.saved import Remembered, parse_memory
from bot.code.worktree import repository_at
from bot.commands.setup import Setup, read_file
from bot.errors import UserError
from bot.gate.dossier import hash_of_report
from bot.gate.memory import Memory
from bot.subject.revision import Revision
from bot.text import decode


def read_earlier(arguments: Namespace, setup: Setup) -> Remembered | None:
    """Reads the result, and fills in the flags that choose the same change again."""
    name = arguments.since
    if name is None:
        return None
    saved = parse_memory(read_file(name), name)
    if not saved.is_whole:
        raise UserError(
            "{name} is from an earlier version, and does not say what the seats read. "
            "Review once without --since, and with --json.",
            name=name,
        )
    chosen = saved.memory.selection
    # A result may come from anybody, so it chooses neither the settings nor the model.
    if missing := next((flag for flag in chosen.flags if getattr(arguments, flag) is None), None):
        raise UserError(
            "{name} was made with --{flag}, which decides where your code may go. Give that flag again.",
            name=name,
            flag=missing,
        )
    if arguments.dry_run and arguments.json and Path(arguments.json).resolve() == Path(name).resolve():
        raise UserError("The estimate would replace {name}. Give --json another file.", name=name)
    arguments.mode = chosen.mode if arguments.mode == "auto" else arguments.mode
    if arguments.mode != chosen.mode or set(arguments.path or chosen.paths) != set(chosen.paths):
        # The points of the files that it left out would count as fixed.
        raise UserError("--since keeps the --path and the --mode of {name}. Leave them out.", name=name)
    arguments.path = list(chosen.paths)
    if not (arguments.diff or arguments.pr or arguments.base):
        _check_that_the_change_is_here(saved.memory, name, setup)
        arguments.base = _nearest_base(saved.memory, setup) if chosen.kind == "commits" else chosen.base
        arguments.staged = arguments.staged or chosen.kind == "staged"
    return saved


def _nearest_base(memory: Memory, setup: Setup) -> str:
    """Picks the newest copy of a pull request's base, since one that lags adds other people's commits."""
    git, base, ahead = repository_at(setup.root), memory.selection.base, {}
    for ref in (base, f"origin/{base}", f"upstream/{base}"):
        # A fork's own main may be the change itself.
        if (tip := git.commit(ref)) and not git.is_ancestor(memory.state.authors_head, tip):
            ahead[ref] = int(git.run("rev-list", "--count", f"{tip}..HEAD"))
    return min(ahead, key=ahead.__getitem__, default=base)


def _check_that_the_change_is_here(memory: Memory, name: str, setup: Setup) -> None:
    """Refuses another branch, on which every point would look fixed."""
    chosen, commit = memory.selection, memory.state.authors_head
    if chosen.kind != "files":
        git = repository_at(setup.root)
        if chosen.branch and chosen.branch == git.ask("branch", "--show-current"):
            return
        if git.is_ancestor(commit, "HEAD"):
            return
    raise UserError(
        "The change that {name} reviewed is not checked out. Check it out, or name it as you did then.",
        name=name,
    )


def continued(revision: Revision, memory: Memory, name: str) -> Revision:
    """Tells the revision what the Action would know at a later push. A stashed change is no pass."""
    watched = {place.point.path for place in memory.state.places}
    at_stake = {place.point.path for place in memory.state.places if place.status == "open"}
    if at_stake and not revision.digests and at_stake.isdisjoint(one.path for one in revision.changes):
        raise UserError(
            "Nothing is left of the change that {name} reviewed. Bring it back, or leave out --since.",
            name=name,
        )
    earlier = (lambda _, __: memory.files) if memory.files else revision.earlier
    return replace(revision, base=memory.state.base, watched=watched, earlier=earlier)


def earlier_report(saved: Remembered, folder: Path, setup: Setup, moved: bool) -> Path | None:
    """Finds the result's report, unless somebody has edited it. `moved` says that --out names the folder."""
    report = Path(saved.report)
    for path in (*(() if moved else (report, setup.root / report)), folder / report.name):
        if path.suffix == ".md" and path.is_file() and not path.is_symlink():
            text = decode(read_file(str(path)))
            is_ours = "Multi-Mind" in text.partition("\n")[0]
            if is_ours and hash_of_report(text) == saved.memory.dossier.text_hash:
                return path
    return None
