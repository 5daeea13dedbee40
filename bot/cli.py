"""The command line. Each command's module is imported only when it runs, to keep start-up short."""

import argparse
import contextlib
import importlib
import io
import os
import sys
from collections.abc import Sequence

from bot import __version__
from bot.errors import ExplainedError
from bot.history import DEFAULT_BRANCH
from bot.i18n import Words
from bot.render.plain import log_line

EXIT_STATUS = "exit status: 0 no P0, 1 open P0, 2 bad usage, settings or input, 3 no valid debate"


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console's code page may lack a character
            stream.reconfigure(errors="replace")
    arguments = parser().parse_args(argv)
    try:
        return int(importlib.import_module(arguments.module).main(arguments))
    except ExplainedError as error:
        return _fail(error, arguments)
    except KeyboardInterrupt:
        return _fail(ExplainedError("Stopped."), arguments)
    except Exception as error:
        if os.environ.get("MULTIMIND_DEBUG") == "1":
            raise
        # Python's own exit status, 1, would read as an open P0.
        return _fail(ExplainedError.unexpected(error), arguments)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="multimind", description="Six models from six makers debate a change.", epilog=EXIT_STATUS
    )
    top.add_argument("--version", action="version", version=f"multimind {__version__}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(
        name: str, module: str, words: str, *parents: argparse.ArgumentParser
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=words, description=words, parents=parents, epilog=EXIT_STATUS)
        added.set_defaults(module=module)
        return added

    panel, output = _panel_flags(), _output_flags()
    review = command(
        "review",
        "bot.commands.debate",
        "debate a diff, commits, a pull request or the work tree",
        panel,
        output,
    )
    source = review.add_mutually_exclusive_group()
    source.add_argument(
        "diff", nargs="?", metavar="DIFF", help="a diff file, - for standard input, a commit, or A..B"
    )
    source.add_argument(
        "--base", metavar="REF", help="compare the work tree with this (default: the default branch)"
    )
    source.add_argument(
        "--pr", metavar="OWNER/REPO#N", help="a pull request or its URL; nothing is written to GitHub"
    )
    review.add_argument(
        "--mode", choices=("auto", "review", "prd"), default="auto", help="auto debates changed PRDs as PRDs"
    )
    review.add_argument("--staged", action="store_true", help="debate what is staged, against HEAD or --base")
    review.add_argument(
        "--path",
        action="append",
        default=[],
        metavar="PATH",
        help="only this file, folder or pattern; repeatable",
    )
    review.add_argument("--since", metavar="RESULT", help="go on from this JSON result, as a later push does")
    _proof_flags(review, "have each P0 and P1 tested, in a sandbox")
    prd = command("prd", "bot.commands.debate", "debate requirement documents", panel, output)
    prd.add_argument("files", nargs="+", metavar="FILE", help="a document in text, or a folder of them")
    prd.set_defaults(pr=None, staged=False, path=[], since=None, mode="prd")
    _findings_flags(command("findings", "bot.commands.findings", "print the open points, with no model call"))
    step = command("next", "bot.commands.next_step", "draft a debate's patch or architecture note", panel)
    step.epilog = "exit status: 0 drafted or nothing to fix, 2 bad usage, settings or input, 3 no draft"
    step.add_argument("result", metavar="RESULT", help="the JSON file that pause or --json saved")
    step.add_argument("--out", metavar="DIR", help="where the draft goes (default: beside the report)")
    doctor = command("doctor", "bot.commands.doctor", "show each seat, its route and what is missing", panel)
    doctor.add_argument("--call", action="store_true", help="have each seat review a tiny change")
    _proof_flags(doctor, "show that a passing and a failing test are told apart")
    init = command("init", "bot.commands.init", "write the workflow and the settings, and say what is left")
    init.add_argument("--action", metavar="OWNER/REPO@REF", help="the repository that holds Multi-Mind")
    init.add_argument("--name", metavar="NAME", help="add a named job, with its own status and settings")
    init.add_argument("--skill", action="store_true", help="also add /multi-mind to Claude Code")
    init.add_argument("--proof", action="store_true", help="also add the jobs that test each finding")
    init.add_argument("--language", metavar="TAG", help="of reports and comments, such as en or fr")
    init.add_argument("--force", action="store_true", help="replace files that exist")
    _eval_flags(command("eval", "bot.commands.evaluate", "measure the panel on known defects", panel))
    _stats_flags(
        command("stats", "bot.commands.stats", "show what the Action has cost, blocked and got right")
    )
    command("action", "bot.action", "the container's entry point", panel)
    return top


def _panel_flags() -> argparse.ArgumentParser:
    flags = argparse.ArgumentParser(add_help=False)
    flags.add_argument("--config", metavar="FILE", help="settings (default: .github/multimind.yml)")
    flags.add_argument("--panel", metavar="NAME", help="classic or current")
    flags.add_argument("--language", metavar="TAG", help="of the report, such as en or fr")
    flags.add_argument(
        "--local",
        nargs="?",
        const="",
        metavar="MODEL",
        help="three seats from one model on this machine, with no key",
    )
    return flags


def _proof_flags(flags: argparse.ArgumentParser, words: str) -> None:
    flags.add_argument("--prove", action="store_true", help=words)
    flags.add_argument("--sandbox", metavar="COMMAND", help="with --prove: a wrapper instead of bubblewrap")


def _output_flags() -> argparse.ArgumentParser:
    flags = argparse.ArgumentParser(add_help=False)
    flags.add_argument("--out", metavar="DIR", help="where the report goes (default: the setting report_dir)")
    flags.add_argument("--json", metavar="FILE", help="write the result as JSON; - for standard output")
    flags.add_argument(
        "--dry-run", action="store_true", help="estimate calls, tokens and cost without a request"
    )
    _report_branch_flag(flags)
    return flags


def _report_branch_flag(flags: argparse.ArgumentParser) -> None:
    flags.add_argument(
        "--report-branch",
        metavar="NAME",
        default=DEFAULT_BRANCH,
        help="where the Action keeps lessons and the ledger (default: %(default)s)",
    )


def _findings_flags(flags: argparse.ArgumentParser) -> None:
    flags.set_defaults(config=None, panel=None)
    source = flags.add_mutually_exclusive_group()
    source.add_argument("result", nargs="?", metavar="RESULT", help="a JSON result of review or prd")
    source.add_argument("--pr", metavar="OWNER/REPO#N", help="a pull request (default: the current branch's)")
    flags.add_argument("--name", metavar="NAME", help="of the job, if it has one")
    flags.add_argument("--language", metavar="TAG", help="such as en or fr")
    flags.add_argument(
        "--json", nargs="?", const="-", metavar="FILE", help="write them as JSON (default: standard output)"
    )


def _stats_flags(flags: argparse.ArgumentParser) -> None:
    flags.epilog = "exit status: 0 shown, 2 bad usage or no ledger, 3 GitHub could not be read"
    flags.set_defaults(config=None, panel=None)
    flags.add_argument(
        "--repo", metavar="OWNER/REPO", help="read the ledger from GitHub, not from this clone"
    )
    _report_branch_flag(flags)
    flags.add_argument("--language", metavar="TAG", help="such as en or fr")
    flags.add_argument(
        "--json",
        nargs="?",
        const="-",
        metavar="FILE",
        help="write the figures as JSON (default: standard output)",
    )


def _eval_flags(flags: argparse.ArgumentParser) -> None:
    flags.epilog = "exit status: 0 every case scored, 2 bad usage, settings or input, 3 cases left to do"
    add = flags.add_argument
    add("cases", nargs="*", metavar="FILE", help="files of cases (default: the twelve that are shipped)")
    source = flags.add_mutually_exclusive_group()
    source.add_argument(
        "--from-git",
        nargs="?",
        const="HEAD",
        metavar="REVISIONS",
        help="make cases from the commits that caused bugs, and ordinary ones",
    )
    source.add_argument("--recorded", action="store_true", help="score the findings recorded in FILE")
    add("--grep", metavar="PATTERN", help="with --from-git: a regular expression for a fix's subject")
    add("--reversed", action="store_true", help="with --from-git: reverse the fixes instead, which is easier")
    add(
        "--no-lookups",
        action="store_true",
        help="seats read no more than the change; compared with a run without this",
    )
    _proof_flags(flags, "test the findings on commits, and count the proved ones apart")
    add("--limit", type=int, metavar="N", help="only the first N cases (default with --from-git: 10)")
    add("--judge", metavar="NAME", help="the seat or model that matches defects that have no place")
    add("--judge-all", action="store_true", help="have the judge match those that have a place too")
    add("--out", metavar="DIR", help="where debates are saved and resumed from (default: .multimind/eval)")
    add("--json", metavar="FILE", help="write the scores as JSON; - for standard output")
    add("--dry-run", action="store_true", help="estimate calls, tokens and cost without asking a model")


def _fail(error: ExplainedError, arguments: argparse.Namespace) -> int:
    words = error.words(Words(getattr(arguments, "language", None) or "en"))
    with contextlib.suppress(OSError):
        print(f"multimind: {log_line(words)}", file=sys.stderr)
    return error.exit_status
