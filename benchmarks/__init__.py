"""Multi-Mind beside PR-Agent, against the stand-in servers. README.md has the method.

Ours is installed from `requirements/image.txt`, and theirs as `pr-agent[github]`, with `describe` and
`improve` off. Both are byte-compiled in `.cache/bench/`. Each run is checked for doing the whole job, and an
untimed first run has a proxy that fails the benchmark if either side sends it a request. A failed check
exits with 1, and a missed target with 0.
"""


class BenchError(Exception):
    """A figure cannot be taken, or would not mean what it says."""


def require(holds: object, words: str) -> None:
    if not holds:
        raise BenchError(words)
