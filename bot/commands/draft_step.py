"""Drafts what a debate calls for, saves it beside the report, and prints the command that uses it."""

import contextlib
import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from bot.assist.files import read_files
from bot.assist.note import NoteMaterial, documents, draft_note
from bot.assist.patch import plan_repair
from bot.assist.rapporteur import Rapporteur
from bot.assist.saved import Saved, with_documents
from bot.code.git import Git
from bot.code.lookup import make_lookup
from bot.code.repository import RepositoryFiles
from bot.code.shareable import ShareableTree
from bot.commands.saving import save_new, show
from bot.commands.setup import Setup
from bot.errors import ExplainedError, UserError
from bot.gate.verdict import blocks
from bot.providers.environment import keys_in, without_keys
from bot.providers.panel import open_panel
from bot.providers.signals import halt_on_signals
from bot.record.debate import Debate
from bot.record.panel import Usage
from bot.record.point import Point
from bot.record.run import Run
from bot.record.subject import Subject
from bot.render.plain import log_line
from bot.render.report import file_name
from bot.settings import Settings
from bot.settings.model import REPORT_DIR
from bot.text import decode


@dataclass(frozen=True)
class Step:
    setup: Setup
    saved: Saved
    folder: Path
    local: str | None
    stream: TextIO  # for what was saved, and the commands to copy

    def draft(self, spent_usd: float) -> None:
        """A new panel, so the deadline starts now."""
        settings, display, run = self.setup.settings, self.setup.display, self.saved.run
        dropped = [seat.id for seat in run.seats if seat.status == "out"]
        with (
            open_panel(settings, self.setup.environ, local=self.local, spent_usd=spent_usd) as panel,
            halt_on_signals(panel, settings.say),
        ):
            rapporteur = Rapporteur(panel, display, dropped)
            if not rapporteur.seats("review"):
                display.seated(panel.seats())
                raise ExplainedError("No seat is configured. multimind doctor shows how to add one.")
            failures: list[ExplainedError] = []
            for debate in worth_a_draft(run, settings):
                try:
                    (self._patch if debate.mode == "review" else self._note)(rapporteur, debate)
                except ExplainedError as failure:
                    failures.append(failure)
            if used := [seat.usage for seat in panel.seats() if seat.usage.calls]:
                cost = settings.say.money(Usage.total(used).cost_usd)
                display.line(settings.say("Drafting cost {cost}.", cost=cost))
        for earlier in failures[:-1]:
            display.line(earlier.words(settings.say))
        if failures:
            raise failures[-1]

    def pause(self, result: str, flags: Sequence[str]) -> None:
        text = with_documents(result, self.saved.documents) if self.saved.documents else result
        path = self._save(".json", without_keys(text, keys_in(self.setup.environ)))
        words = self.setup.settings.say("The result is saved. To draft from it later:")
        self._tell(words, "multimind", "next", _argument(path), *flags)

    def _patch(self, rapporteur: Rapporteur, debate: Debate) -> None:
        root, settings, display = self.setup.root, self.setup.settings, self.setup.display
        say = settings.say
        git = Git(root)
        git.run("--version")
        tree = ShareableTree(root, settings)
        repair = plan_repair(
            lambda paths: read_files(root, tree.as_on_disk(list(paths)), settings),
            _actions(debate, settings),
            debate.paths,
        )
        # Lines that the change did not touch are there whether or not it is applied.
        if repair.left_out and not any(point.place and point.place.touched for point in repair.points):
            raise UserError(
                "The work tree does not hold the reviewed code of {paths}, or no model may edit it. "
                "Check out that branch or apply that diff, and check the ignore setting.",
                paths=", ".join(dict.fromkeys(point.path for point in repair.left_out)),
            )
        for point in repair.left_out:
            display.line(
                say("{id} is left out: {path} does not hold its code.", id=point.id, path=point.path)
            )
        rapporteur.panel.prepare()
        diff, _, summary = repair.draft(
            rapporteur, check=lambda diff: git.run("apply", "--check", given=diff)
        )
        display.line(summary, 2)
        path = self._save(".patch", diff)  # the files' own bytes, in whatever encoding
        # Below the top, git would pass over the files outside the folder without a word.
        here = Path.cwd().resolve() == root
        command = ("apply", _argument(path)) if here else ("-C", str(root), "apply", str(path.resolve()))
        self._tell(
            say("The patch is saved, and is neither tested nor applied. Read it, then:"), "git", *command
        )

    def _note(self, rapporteur: Rapporteur, debate: Debate) -> None:
        settings = self.setup.settings
        tree = ShareableTree(self.setup.root, settings)
        edited = set(debate.paths).difference(tree.as_on_disk(debate.paths))
        staged = {path: decode(data) for path, data in tree.read(sorted(edited)).items()}
        texts = documents(self.setup.root, debate, {**staged, **self.saved.documents}, settings)
        rapporteur.panel.prepare()
        material = NoteMaterial(texts, debate.leads, debate.frictions, debate.risks, self.saved.decisions)
        files = RepositoryFiles(
            settings, (), tree if (self.setup.root / ".git").exists() else None, None, set()
        )
        lookup = make_lookup(Subject("prd", ()), settings, files)
        path = self._save("-architecture.md", draft_note(rapporteur, material, lookup, settings))
        self._tell(settings.say("Architecture note: {path}", path=path))

    def _save(self, ending: str, content: str | bytes) -> Path:
        run, report = self.saved.run, Path(self.saved.report).stem
        stem = (
            report
            if re.fullmatch(r"\w[\w-]{0,120}", report)
            else Path(file_name(run.started, run.topic)).stem
        )
        path = save_new(self.folder, stem + ending, content)
        if self.folder.resolve() == self.setup.root / REPORT_DIR and not ending.endswith(".md"):
            # Else the next review of the work tree would debate these files too.
            with contextlib.suppress(OSError), (self.folder / ".gitignore").open("x") as rules:
                rules.write("/.gitignore\n/*.json\n/*.patch\n")
        return path

    def _tell(self, words: str, *command: str) -> None:
        lines = [log_line(words)]
        if command:
            quoted = subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)
            lines.append(f"  {quoted}")
        show("\n".join(lines), self.stream)


def worth_a_draft(run: Run, settings: Settings) -> list[Debate]:
    valid = (debate for debate in run.debates if debate.paths and not debate.invalid_reasons)
    return [debate for debate in valid if debate.mode == "prd" or _actions(debate, settings)]


def _actions(debate: Debate, settings: Settings) -> list[Point]:
    """No patch mends a leaked secret: it has to be revoked."""
    leads = {action.lead for action in debate.actions}
    wanted = (p for p in debate.points if p.priority and (p.lead in leads or blocks(p, settings)))
    return [point for point in wanted if not point.secret and point.path in debate.paths]


def _argument(path: Path) -> str:
    return f"./{path}" if str(path).startswith("-") else str(path)
