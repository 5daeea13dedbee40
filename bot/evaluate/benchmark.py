"""Pull requests in the shape of Code Review Bench, and the findings that other tools made on them.

The benchmark is by Martian (Zverianskii, Clyne, Garcia, Barez and Upadhyay, 2026; MIT licence), and people
curated its `offline/golden_comments/*.json`. On 30 of its pull requests at commit 012d682, `--recorded` gave
the same scores for eight tools as the benchmark's own rule.
"""

import re
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import AliasChoices, Field, NonNegativeInt, model_validator

from bot.evaluate.cases import Case, Defect
from bot.evaluate.scoring import Counts, Row, count
from bot.record.base import Record
from bot.settings.model import RuleError, Text


class Golden(Record):
    text: Text = Field(validation_alias=AliasChoices("text", "comment"))


class Recorded(Record):
    label: Literal["match", "no_match", "duplicate"]
    golden: tuple[NonNegativeInt, ...] = ()

    @model_validator(mode="after")
    def _agrees(self) -> Self:
        if bool(self.golden) != (self.label == "match"):
            raise RuleError("a match must name its golden comments, and nothing else may")
        return self


class BenchmarkEntry(Record):
    url: Text
    # The benchmark's own files say `comments` and `comment`.
    golden: tuple[Golden, ...] = Field(validation_alias=AliasChoices("golden", "comments"))
    reviews: dict[str, tuple[Recorded, ...]] = {}  # noqa: RUF012

    @model_validator(mode="after")
    def _indexes_exist(self) -> Self:
        for tool, findings in self.reviews.items():
            if any(index >= len(self.golden) for finding in findings for index in finding.golden):
                raise RuleError(
                    "{tool} matches a golden comment that is not there; they count from 0", tool=tool
                )
        return self

    @property
    def id(self) -> str:
        return re.sub(r".*?([^/]+/[^/]+)/pull/(\d+).*", r"\1#\2", self.url)

    def case(self) -> Case:
        return Case(id=self.id, pr=self.url, defects=tuple(Defect(text=each.text) for each in self.golden))

    def counts(self, tool: str) -> Counts:
        return count(
            [each.golden for each in self.reviews[tool] if each.label != "duplicate"], len(self.golden)
        )


def recorded_rows(entries: Sequence[BenchmarkEntry]) -> list[Row]:
    """A tool is scored on the pull requests that it reviewed, an empty review included."""
    tools = dict.fromkeys(tool for entry in entries for tool in entry.reviews)
    return [
        Row("recorded", tool, {entry.id: entry.counts(tool) for entry in entries if tool in entry.reviews})
        for tool in tools
    ]
