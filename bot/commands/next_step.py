"""The step after a debate: the question that ends `review` and `prd`, and `multimind next`."""

import contextlib
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from bot.assist.saved import Saved, parse_result, texts_of
from bot.commands.draft_step import Step, worth_a_draft
from bot.commands.question import ask
from bot.commands.saving import check_folder, show
from bot.commands.setup import Setup, read_file, set_up
from bot.errors import ExplainedError, UserError
from bot.record.run import Run
from bot.settings import Settings
from bot.subject.revision import Revision


def main(arguments: Namespace) -> int:
    setup = set_up(arguments)
    saved = parse_result(read_file(arguments.result), arguments.result)
    run = saved.run
    if not worth_a_draft(run, setup.settings):
        if any(debate.invalid_reasons for debate in run.debates):
            raise ExplainedError(
                "That debate was incomplete, so there is nothing to draft from. Run it again."
            )
        show(setup.settings.say("That debate left nothing for a patch to fix."), sys.stdout)
        return 0
    if arguments.local is None and (seat := next((s for s in run.seats if s.route == "embedded"), None)):
        # Whoever debated on their own machine may not want the code to leave it.
        raise UserError(
            "That debate ran on this machine, with {model}. Add --local and that model.", model=seat.model
        )
    folder = (
        Path(arguments.out) if arguments.out else _report_folder(saved, Path(arguments.result), setup.root)
    )
    check_folder(folder, "--out")
    Step(setup, saved, folder, arguments.local, sys.stdout).draft(spent_usd=0)
    return 0


def offer(arguments: Namespace, setup: Setup, revision: Revision, run: Run, report: str, result: str) -> None:
    """Whatever happens here, the verdict's exit status stands."""
    setup = replace(setup, settings=revision.settings)
    if not (debates := worth_a_draft(run, setup.settings)):
        return
    modes = [debate.mode for debate in debates]
    saved = Saved(run, report, texts_of(revision.subject("prd")) if "prd" in modes else {})
    step = Step(setup, saved, Path(report).parent, arguments.local, setup.display.stream)
    with contextlib.suppress(KeyboardInterrupt):
        choice = ask(setup.display, modes)
        drafted = choice == "yes" and _went_well(setup, lambda: step.draft(run.usage.cost_usd or 0))
        if choice != "no" and not drafted:
            _went_well(setup, lambda: step.pause(result, _flags(arguments, setup.settings)))


def _went_well(setup: Setup, act: Callable[[], None]) -> bool:
    try:
        act()
    except ExplainedError as error:
        setup.display.line(error.words(setup.settings.say))
        return False
    except Exception as error:
        if os.environ.get("MULTIMIND_DEBUG") == "1":
            raise
        setup.display.line(ExplainedError.unexpected(error).words(setup.settings.say))
        return False
    return True


def _flags(arguments: Namespace, settings: Settings) -> list[str]:
    language = settings.language if "language" in settings.model_fields_set else None
    given = {
        "config": arguments.config,
        "panel": arguments.panel,
        "language": language,
        "local": arguments.local,
    }
    flags = [f"--{name}={value}" for name, value in given.items() if value]
    return [*flags, "--local"] if arguments.local == "" else flags


def _report_folder(saved: Saved, result: Path, root: Path) -> Path:
    """The report's path is as it was typed, perhaps elsewhere. A file may not send us out of the project."""
    report = Path(saved.report)
    for folder in (result.parent, report.parent, root / report.parent):
        with contextlib.suppress(OSError, ValueError):
            if (folder / report.name).is_file() and (
                folder == result.parent or folder.resolve().is_relative_to(root)
            ):
                return folder
    return result.parent
