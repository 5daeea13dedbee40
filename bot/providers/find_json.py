"""Finds the one JSON object that a model's text gives as its answer, or says why there is none."""

import json
import re
from dataclasses import dataclass, field

MAX_CLOSING_CHARS = 500  # more than a closing remark: the object may be a draft, or the findings in prose
MAX_FALSE_STARTS = 500
_THINKING = "think|thinking|thought|thoughts|reasoning|reflection|analysis|scratchpad"
_MARK = re.compile(
    rf"[<◁](?P<end>/?)(?P<tag>{_THINKING})[>▷]|\[(?P<square_end>/?)(?P<square>THINK)\]|(?P<object>\{{\s*[\"}}])",
    re.IGNORECASE,
)
_DECODER = json.JSONDecoder(strict=False)


@dataclass(frozen=True)
class _Found:
    value: object
    start: int
    end: int


@dataclass
class _Scan:
    """Collects the objects that a text holds outside its thinking."""

    found: list[_Found] = field(default_factory=list)
    problems: list[ValueError] = field(default_factory=list)
    thinking: str = ""  # the tag that is open
    prose: int = 0  # where the text before the object starts
    false_starts: int = 0

    def take_object(self, text: str, start: int) -> int:
        """Reads one object, and returns the index past it, and so past any tag in its strings."""
        try:
            value, end = _DECODER.raw_decode(text, start)
        except ValueError as problem:
            self.false_starts += 1
            if not self.thinking:
                self.problems.append(problem)
            return start + 1
        if not self.thinking and (value or start == 0):  # prose may hold a {}
            self.found.append(_Found(value, start, end))
        return end

    def close(self, tag: str, at: int) -> None:
        if not self.thinking:  # some chat templates write the opening tag themselves
            self.found, self.problems = [], []
        if self.thinking in ("", tag):
            self.thinking = ""
            self.prose = self.prose if self.found else at


def find_json_object(text: str) -> object:
    """Returns the object, or raises ValueError. Nothing is repaired, or taken from a model's thinking."""
    scan, at = _Scan(), 0
    while (mark := _MARK.search(text, at)) and scan.false_starts < MAX_FALSE_STARTS:
        at, tag = mark.end(), (mark["tag"] or mark["square"] or "").lower()
        if mark["object"]:
            at = scan.take_object(text, mark.start())
        elif mark["end"] or mark["square_end"]:
            scan.close(tag, at)
        else:
            scan.thinking = scan.thinking or tag
    if scan.problems:
        raise scan.problems[0]
    if scan.thinking or mark:
        raise ValueError("the thinking never ended")
    if len(scan.found) != 1:
        raise ValueError(f"expected one object, and found {len(scan.found)}")
    (found,) = scan.found
    if not _stands_alone(text[scan.prose : found.start], text[found.end :]):
        raise ValueError("the object is a part of other text")
    return found.value


def _stands_alone(before: str, after: str) -> bool:
    """Tells whether the object is neither quoted inside a sentence nor a piece of broken JSON."""
    if re.search(r"```[A-Za-z]*$", before.rstrip()[-20:]) and after.lstrip().startswith("```"):
        return True
    if before.count("{") > before.count("}") or before.count("[") > before.count("]"):
        return False
    if len(after.strip()) > MAX_CLOSING_CHARS or re.search(r'^\s*[,\]}]|"\s*:', after):
        return False
    left = before.rpartition("\n")[2].strip()
    right = after.partition("\n")[0].strip()
    opens = not left or left[-1] in ".:!?>。\uff1a"
    closes = not right or right[0] == "<" or (right[0].isalpha() and not right[0].islower())
    return opens and closes
