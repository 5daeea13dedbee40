"""What the search for secrets reports when every file of a repository is added at once.

python -m benchmarks.secrets REPOSITORY... [--list]

Of a repository that labels its secrets as leaky-repo does, it also counts the lines that are masked.
"""

import argparse
import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bot.code.git import CommitTree, Git
from bot.diff.compare import diff_blobs
from bot.record.subject import Change, Secret, Subject
from bot.secrets.detect import ANY_MASK
from bot.settings import Settings
from bot.subject.classify import classify_changes
from bot.subject.revision import Revision

BATCH = 200
OUTCOMES = ("blocks", "put to the seats", "only masked")
LABELS = ".leaky-meta/secrets.csv"


def subjects_of(tree: CommitTree) -> Iterator[Subject]:
    settings, paths = Settings(), sorted(tree.paths())
    for start in range(0, len(paths), BATCH):
        files = tree.read(paths[start : start + BATCH])
        changes = [diff_blobs(Change(path, "added"), None, data) for path, data in files.items()]
        classified = classify_changes(changes, settings, None, mode="review")
        yield from Revision(settings, changes, classified, None, tree).subjects


def masked_lines(file: Change) -> int:
    return sum(ANY_MASK in line.text for hunk in file.hunks for line in hunk.lines)


def risks_of(tree: CommitTree) -> dict[str, int]:
    """The labels give a number of lines for each file, and not which they are."""
    rows = csv.reader(tree.read([LABELS]).get(LABELS, b"").decode().splitlines())
    return {row[0]: int(row[1]) for row in rows if len(row) == 3 and row[1].isdigit()}


def outcome(secret: Secret) -> str:
    return "blocks" if secret.blocks else "put to the seats" if secret.guessed else "only masked"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--list", action="store_true", help="print each place, with its value masked")
    arguments = parser.parse_args()
    print(
        "| repository | files |", " | ".join(OUTCOMES), "| lines masked | risks masked |\n" + "|---" * 7 + "|"
    )
    for folder in arguments.repositories:
        tree = CommitTree(Git(folder), "HEAD")
        found: list[Secret] = []
        lines: Counter[str] = Counter()
        for subject in subjects_of(tree):
            found += subject.secrets
            lines.update({file.path: masked_lines(file) for file in subject.files})
        counts, risks = Counter(map(outcome, found)), risks_of(tree)
        hidden = sum(min(lines[path], count) for path, count in risks.items())
        cells = [folder, f"{len(tree.paths()):,}", *(counts[one] for one in OUTCOMES), lines.total()]
        print("|", " | ".join(map(str, [*cells, f"{hidden} of {sum(risks.values())}" if risks else ""])), "|")
        for secret in found if arguments.list else ():
            place = secret.place
            print(f"{outcome(secret)}: {place.path}:{place.line} {place.text.strip()[:100]}")


if __name__ == "__main__":
    main()
