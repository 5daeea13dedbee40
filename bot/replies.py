"""The JSON object that a seat returns in each round.

Fields are in the order a model should write them: reasons come before the votes they lead to.
"""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator


def fold(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _blank_if_null(value: object) -> object:
    return "" if value is None else value


def _empty_if_null(value: object) -> object:
    return [] if value is None else value


def _zero_if_null(value: object) -> object:
    return 0 if value is None else value


def _letter(value: object) -> object:
    return value.strip().upper().removeprefix("OPTION ") if isinstance(value, str) else value


def _known_kind(value: object) -> object:
    """A bad look-up must not cost a try, and a search is a fair reading of most."""
    return fold(value) if fold(value) in ("read", "symbol", "before", "files") else "search"


Severity = Annotated[Literal["critical", "major", "minor"], BeforeValidator(fold)]
Stance = Annotated[Literal["confirm", "reject", "unsure"], BeforeValidator(fold)]
Option = Annotated[Literal["A", "B"], BeforeValidator(_letter)]
Probability = Annotated[Literal["high", "medium", "low"], BeforeValidator(fold)]
LookupKind = Annotated[Literal["read", "search", "symbol", "before", "files"], BeforeValidator(_known_kind)]
OptionalText = Annotated[str, BeforeValidator(_blank_if_null)]
OptionalLine = Annotated[int, BeforeValidator(_zero_if_null)]


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Reply(Shape):
    name: ClassVar[str]  # the schema's name on the wire
    typical_tokens: ClassVar[int]  # output, reasoning included, for estimates

    @property
    def only_asks(self) -> bool:
        """Whether this asks for look-ups in place of an answer."""
        return False


class LookupRequest(Shape):
    """What a seat asks to see. `first` and `last` are line numbers, or 0 for no range."""

    kind: LookupKind
    target: OptionalText = ""
    first: OptionalLine = 0
    last: OptionalLine = 0
    path: OptionalText = ""


class LookingReply(Reply):
    """A reply of rounds 1 to 3. One schema holds the look-ups and the answer, so that caches hold."""

    blank: ClassVar[dict[str, Any]]  # the answer's fields, for a reply that asks and leaves them out

    notes: OptionalText = ""
    lookups: Annotated[list[LookupRequest], BeforeValidator(_empty_if_null)] = []

    @model_validator(mode="before")
    @classmethod
    def _answer_may_wait(cls, values: Any) -> Any:
        if not isinstance(values, dict) or not values.get("lookups"):
            return values
        return cls.blank | {name: value for name, value in values.items() if value is not None}

    @property
    def only_asks(self) -> bool:
        lists = (name for name, blank in self.blank.items() if isinstance(blank, list))
        return bool(self.lookups) and not any(getattr(self, name) for name in lists)


class Support(Shape):
    """A passage anywhere in the repository that a claim rests on."""

    path: OptionalText = ""
    line: OptionalLine = 0
    quote: OptionalText = ""


Supports = Annotated[list[Support], BeforeValidator(_empty_if_null)]


class Wording(Support):
    """New words for one more passage of a document."""

    replacement: OptionalText = ""


class Strength(Shape):
    title: str
    detail: str


class Weakness(Shape):
    title: str
    detail: str
    path: str
    line: int
    quote: str
    contradicts: Supports = []
    support: Supports = []
    severity: Severity
    fix: str
    test: OptionalText = ""
    replacement: OptionalText = ""
    more_wording: Annotated[list[Wording], BeforeValidator(_empty_if_null)] = []
    rule: OptionalText = ""


class Risk(Shape):
    title: str
    scenario: str
    probability: Probability
    mitigation: str


class Critique(LookingReply):
    name = "critique"
    typical_tokens = 3000
    blank: ClassVar = {"strengths": [], "weaknesses": [], "risks": [], "score": 0, "score_reason": ""}

    strengths: list[Strength]
    weaknesses: list[Weakness]
    bears_on: Annotated[list[str], BeforeValidator(_empty_if_null)] = []
    risks: list[Risk]
    score: float = Field(ge=0, le=10)
    score_reason: str


class BallotVote(Shape):
    id: str
    same_as: OptionalText = ""
    reason: str
    support: Supports = []
    stance: Stance
    severity: Severity
    stands_without_rule: bool = False
    fix_flaw: OptionalText = ""
    caused_by_change: bool = False
    fixed_by_change: bool = False


class Ballot(LookingReply):
    name = "ballot"
    typical_tokens = 2500
    blank: ClassVar = {"votes": []}

    votes: list[BallotVote]


class Argument(Shape):
    id: str
    assigned_case: OptionalText = ""
    argument: str
    quote: OptionalText = ""
    support: Supports = []
    stance: Stance
    severity: Severity
    stands_without_rule: bool = False


class Arguments(LookingReply):
    name = "argument"
    typical_tokens = 1500
    blank: ClassVar = {"arguments": []}

    arguments: list[Argument]


class OptionArgument(Shape):
    id: str
    argument: str
    option: Option


class OptionArguments(Reply):
    name = "options"
    typical_tokens = 1000

    arguments: list[OptionArgument]


class Pick(Shape):
    id: str
    reason: str


class Ranking(Reply):
    name = "ranking"
    typical_tokens = 600

    top: list[Pick]


class Advice(Shape):
    id: str
    recommendation: str


class Synthesis(Reply):
    name = "synthesis"
    typical_tokens = 1000

    summary: str
    divergences: list[Advice]
    recommendation: str
