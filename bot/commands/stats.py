"""`multimind stats`: the bot's own record, from the ledger on the report branch."""

import json
import sys
from argparse import Namespace
from collections.abc import Mapping

from bot.code.worktree import repository_at
from bot.commands.saving import check_json, save_json, show
from bot.commands.setup import Setup, set_up
from bot.errors import UserError
from bot.history import local, tables
from bot.history.stats import statistics
from bot.history.stored import is_entry
from bot.history.totals import read_entries

SCHEMA_VERSION = 1


def main(arguments: Namespace) -> int:
    setup = set_up(arguments)
    say, branch = setup.settings.say, arguments.report_branch
    check_json(arguments.json)
    files = _from_github(arguments.repo, branch, setup) if arguments.repo else _from_the_clone(branch, setup)
    entries, damaged = read_entries(files)
    for path in damaged:
        setup.display.line(say("{path} is damaged, and is not counted.", path=path))
    stats = statistics(entries)
    if arguments.json:
        values = {"schema_version": SCHEMA_VERSION, **stats.model_dump(mode="json"), "damaged": damaged}
        save_json(arguments.json, json.dumps(values, indent=1) + "\n")
    if arguments.json != "-":
        show(tables.as_text(stats, say), sys.stdout)
    return 0


def _from_the_clone(branch: str, setup: Setup) -> Mapping[str, bytes]:
    git = repository_at(setup.root) if (setup.root / ".git").exists() else None
    commit = local.find_branch(git, branch) if git else None
    if not (git and commit):
        raise UserError(
            "There is no branch {branch} here. Run git fetch in your clone, or add --repo OWNER/REPO. "
            "The Action starts that branch with its first debate.",
            branch=branch,
        )
    day = git.ask("log", "-1", "--no-show-signature", "--format=%cs", commit)
    setup.display.line(
        setup.settings.say(
            "From {branch} as of {day}. git fetch brings it up to date.", branch=branch, day=day
        )
    )
    return local.read_files(git, commit, is_entry)


def _from_github(name: str, branch: str, setup: Setup) -> Mapping[str, bytes]:
    from bot.forge.github.address import open_repository
    from bot.history.remote import ReportBranch

    remote = ReportBranch(open_repository(name, setup.environ), branch)
    tip = remote.tip()
    if tip is None:
        raise UserError(
            "{name} has no branch {branch} that this token can see. A private repository needs GITHUB_TOKEN.",
            name=name,
            branch=branch,
        )
    return remote.entries(tip)
