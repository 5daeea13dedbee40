"""Multi-Mind beside PR-Agent, against the stand-in servers. README.md has the method."""


class BenchError(Exception):
    """A figure cannot be taken, or would not mean what it says."""


def require(holds: object, words: str) -> None:
    if not holds:
        raise BenchError(words)
