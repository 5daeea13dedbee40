"""Reads what the Action has recorded on a pull request, from outside the Action."""

from collections.abc import Mapping

from bot.code.git import Git
from bot.errors import UserError
from bot.forge.github.address import open_repository
from bot.forge.github.host import repository_in
from bot.forge.model import Pull
from bot.forge.protocol import Forge
from bot.gate.codec import Codec
from bot.gate.heads import unknown_diff
from bot.gate.scope import Scope
from bot.gate.state import State
from bot.lifecycle.statuses import Statuses
from bot.lifecycle.vouching import vouched_for


def recorded_state(forge: Forge, pull: Pull, job: str = "") -> State | None:
    """Reads the state in the bot's comment. Anybody can post a comment, so a status must vouch for it."""
    codec = Codec(pull.number, job)
    marked = [one for one in forge.conversation(pull.number).comments() if one.body.startswith(codec.marker)]
    candidates = [(one, codec.parse(one.body)) for one in marked]
    found = vouched_for(Statuses(forge, Scope(job)), pull.number, pull.sha, candidates)
    state = found and found.state
    if state and (state.head, state.base) != (pull.sha, pull.base):  # no run has seen this head yet
        return unknown_diff(state, pull.sha, pull.base).but(diff_digests=None)
    return state


def pull_of_this_branch(git: Git, environ: Mapping[str, str]) -> tuple[Forge, int]:
    """Finds the current branch's pull request, in the repository that it was forked from if there is one."""
    branch = git.ask("branch", "--show-current")
    if not branch:
        raise UserError("No branch is checked out. Name the pull request with --pr OWNER/REPO#N.")
    own = git.ask("config", "--get", f"branch.{branch}.remote") or "origin"
    remotes = {
        name: repository_in(git.ask("remote", "get-url", "--", name) or "")
        for name in ("upstream", "origin", own)
    }
    addresses = list(dict.fromkeys(filter(None, remotes.values())))
    if not addresses:
        raise UserError("No remote here is on GitHub. Name the pull request with --pr OWNER/REPO#N.")
    for address in addresses:
        forge = open_repository(address, environ)
        pulls = [pull for one in reversed(addresses) for pull in forge.pulls_from(one.split("/")[-2], branch)]
        if pulls:
            return forge, min(pulls, key=lambda pull: not pull.open).number
    raise UserError(
        "The branch {branch} has no pull request. Name one with --pr OWNER/REPO#N, or give a saved result.",
        branch=branch,
    )
