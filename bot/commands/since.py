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
    arguments.mode = chosen.mode if arguments.mode == "auto" else arguments.mode
    if arguments.mode != chosen.mode or set(arguments.path or chosen.paths) != set(chosen.paths):
        # The points of the files that it left out would count as fixed.
        raise UserError("--since keeps the --path and the --mode of {name}. Leave them out.", name=name)
    arguments.path = list(chosen.paths)
    if not (arguments.diff or arguments.pr or arguments.base):
        _check_that_the_change_is_here(saved.memory, name, setup)
        arguments.base, arguments.staged = chosen.base or None, arguments.staged or chosen.kind == "staged"
    return saved


def _check_that_the_change_is_here(memory: Memory, name: str, setup: Setup) -> None:
    """Refuses another branch, on which every point would look fixed."""
    chosen, commit = memory.selection, memory.state.authors_head
    if chosen.kind != "files":
        git = repository_at(setup.root)
        if chosen.branch and chosen.branch == git.ask("branch", "--show-current"):
            return
        if (known := git.commit(commit)) and git.ask("merge-base", known, "HEAD") == known:
            return
    raise UserError(
        "The change that {name} reviewed is not checked out. Check it out, or name it as you did then.",
        name=name,
    )


def continued(revision: Revision, memory: Memory) -> Revision:
    """Tells the revision what the Action would know at a later push."""
    watched = {place.point.path for place in memory.state.places}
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
