"""Prints the figures as a Markdown table. A missed target is a result; only a failed run exits with 1."""

import argparse
import os
import platform
import sys

from benchmarks import BenchError
from benchmarks.installs import PEER_VERSION, PYTHON, find_python, install_ours, install_peer
from benchmarks.measures import MEASURES, table
from benchmarks.stage import Sides


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Multi-Mind beside PR-Agent.")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES, help="some of the measures")
    parser.add_argument("--repeats", type=int, default=9, metavar="N", help="of each timed run (default: 9)")
    parser.add_argument("--python", metavar="PROGRAM", help=f"a Python {PYTHON} (default: the first found)")
    arguments = parser.parse_args()
    if arguments.repeats < 1:
        parser.error("--repeats must be 1 or more")
    figures = []
    try:
        python, version = find_python(arguments.python)
        sides = Sides(install_ours(python), install_peer(python))
        for name in arguments.only:
            print(f"Measuring {name}", file=sys.stderr)
            figures += MEASURES[name](sides, arguments.repeats)
    except BenchError as error:
        print(f"benchmarks: {error}", file=sys.stderr)
        return 1
    finally:
        if figures:  # also those that were taken before a failure
            machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
            machine += f", load {os.getloadavg()[1]:.1f}"
            print(f"PR-Agent {PEER_VERSION}, Python {version}, {machine}\n\n{table(figures)}")
    return 0


sys.exit(main())
