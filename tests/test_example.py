"""The README's example: its defect is real, and its report is what the code makes of its debate."""

import shutil
import subprocess
import sys

from tests.picture import REPORT, example, example_report
from tests.tools import ROOT

A_STRANGER_DOWNLOADS = """
from types import SimpleNamespace as Row
from examples.billing.invoices import download
db = Row(one=lambda query, *_: Row(account=1, pdf=b"pdf") if "invoices" in query else None)
print(download(db, Row(number=7, user=2))[0])
"""


def test_the_change_lets_a_stranger_in_and_the_debate_quotes_its_real_lines(tmp_path):
    def status():
        command = [sys.executable, "-B", "-c", A_STRANGER_DOWNLOADS]
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stdout.strip()

    shutil.copytree(ROOT / "examples/billing", tmp_path / "examples/billing")
    assert status() == b"404"
    subprocess.run(["git", "apply", ROOT / "examples/billing.diff"], cwd=tmp_path, check=True)
    assert status() == b"200"
    (blocker,) = example()[1].gate.blockers
    for place in (blocker.point.place, *blocker.point.support):
        lines = (tmp_path / place.path).read_text().split("\n")
        assert place.text.split("\n") == lines[place.line - 1 : place.end_line]


def test_the_committed_report_is_up_to_date():
    assert REPORT.read_text(encoding="utf-8") == example_report(), "Run python -m tests.picture."


def test_its_test_passes_before_the_change_and_fails_with_it(tmp_path):
    def passes():
        command = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", file.path]
        return subprocess.run(command, cwd=tmp_path, check=False, capture_output=True).returncode == 0

    (file,) = example()[1].state.proofs["F1"].files
    shutil.copytree(ROOT / "examples/billing", tmp_path / "examples/billing")
    (tmp_path / file.path).parent.mkdir(exist_ok=True)
    (tmp_path / file.path).write_text(file.content)
    assert passes()
    subprocess.run(["git", "apply", ROOT / "examples/billing.diff"], cwd=tmp_path, check=True)
    assert not passes()
