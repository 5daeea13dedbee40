"""Writes the example's report and the README's picture, from the debate that docs/debates/example.json holds.

    python -m tests.picture github-markdown-light.css

It needs chromium, and the style sheet of the npm package github-markdown-css.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

import cmarkgfm
from cmarkgfm.cmark import Options

from bot.diff.parse import parse_diff
from bot.gate.apply_debate import apply_run
from bot.gate.state import State
from bot.pipeline import commit_of
from bot.record.proof import Proof
from bot.record.run import Run
from bot.render.comment import comment
from bot.render.report import report
from bot.render.view import Links, View
from bot.settings import Settings
from bot.subject.classify import classify_changes
from bot.subject.revision import Revision
from tests.tools import ROOT

REPORT = ROOT / "docs/debates/example.md"
LABEL = (
    "> **One capable model played all six seats of this debate**, from the prompts alone. The seats bear "
    "their usual names, but this is one model's opinion, and no score of the hosted panel. "
    "The change is [`examples/billing.diff`](../../examples/billing.diff)."
)
PAGE = Template("""<!doctype html><meta charset="utf-8"><style>$css
article {font-size: 14px !important; padding: 16px; border: 1px solid #d1d9e0; border-radius: 6px}
</style><article class="markdown-body">$body</article>""")


def draw(markdown, css, target, height):
    body = cmarkgfm.github_flavored_markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE)
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "page.html"
        page.write_text(PAGE.substitute(css=css, body=body))
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
            "--hide-scrollbars",
        ]
        flags += [
            "--disable-background-networking",
            "--disable-component-update",
            f"--user-data-dir={folder}",
        ]
        flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        command = ["chromium", *flags, f"--window-size=860,{height}", f"--screenshot={target}", page.as_uri()]
        subprocess.run(command, check=True, capture_output=True)


def example(links=None):
    """The run and its view."""
    stored = json.loads(REPORT.with_suffix(".json").read_bytes())
    run = Run.model_validate(stored["run"])
    proofs = {id_: Proof.model_validate(proof) for id_, proof in stored["proofs"].items()}
    changes, settings = parse_diff((ROOT / run.source).read_bytes(), run.source), Settings()
    revision = Revision(settings, changes, classify_changes(changes, settings, None), sha="c7827cf")
    return run, View(apply_run(State(), run, commit_of(revision)).but(proofs=proofs), settings, links)


def example_report():
    return f"{LABEL}\n\n{report(*example())}"


def main(css):
    REPORT.write_text(example_report(), encoding="utf-8")
    _, view = example(Links("https://github.example/acme/billing", 1))
    words = comment(view, 60_000).replace("<details><summary>The test", "<details open><summary>The test")
    draw(words, Path(css).read_text(), ROOT / "docs/comment.png", 862)


if __name__ == "__main__":
    main(*sys.argv[1:])
