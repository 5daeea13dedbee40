"""Reads the settings file, and explains what is wrong with it."""

import difflib
import re
from typing import Any

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.errors import UserError
from bot.settings import model
from bot.settings.model import Section, Settings
from bot.text import clip, decode

DEFAULT_PATH = ".github/multimind.yml"
MAX_BYTES = 200_000
# Aliases can make a small file expand without end.
MAX_VALUES = 20_000
MAX_EXPANDED_CHARS = 1_000_000
_LONG_WORD = re.compile(r"([\w-]{8})[\w-]{16,}")  # perhaps a key, pasted in the wrong place
_SECTIONS: dict[str, type[Section]] = {
    "allow_secrets": model.AllowedSecrets,
    "instructions": model.Instruction,
    "fail_on": model.FailOnByMode,
    "skip": model.SkipRule,
    "waivers": model.Waivers,
    "seats": model.SeatSettings,
    "weight": model.Weights,
    "price": model.PriceSettings,
}
_KEYS = {
    *model.BUILT_IN_SEATS,
    *Settings.model_fields,
    *(key for each in _SECTIONS.values() for key in each.model_fields),
}


def parse_settings(data: bytes, name: str = DEFAULT_PATH) -> Settings:
    try:
        return _validated(plain_values(data))
    except UserError as problem:
        raise UserError("{name}: {problem}", name=name, problem=problem) from None


def overridden(settings: Settings, **values: object) -> Settings:
    """Applies flags or inputs; one that is None or empty is not set."""
    given = {key: value for key, value in values.items() if value not in (None, "")}
    return _validated(settings.model_dump(exclude_unset=True) | given) if given else settings


def plain_values(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise UserError("the file is over {size} kB; is it the settings file?", size=MAX_BYTES // 1000)
    # Text copied from a web page is indented with no-break spaces; Ctrl-Z ends old Windows files.
    text = decode(data).replace("\u00a0", " ").rstrip("\x1a")
    # PyYAML refuses a tab after a value, which YAML allows.
    text = re.sub(r"(?<=\S)[ \t]++(?=[#\r\n]|$)|(?<=:)\t", lambda gap: gap[0].replace("\t", " "), text)
    try:
        roots = [root for root in yaml.compose_all(text, Loader=yaml.SafeLoader) if root.value]
        if len(roots) > 1:
            line = roots[1].start_mark.line + 1
            raise UserError("line {line} starts a second document; remove the --- above it.", line=line)
        return (_Plain().value(roots[0]) if roots else None) or {}
    except (ValueError, OverflowError):
        raise UserError("a backslash escape is not valid YAML. Put the value in single quotes.") from None
    except RecursionError:
        raise UserError("the values are nested too deeply, or an alias holds itself.") from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise UserError(
            "line {line} is not valid YAML ({problem}). Indent with spaces, "
            "and put quotes around a value that starts with * or holds a colon.",
            line=mark.line + 1 if mark else text.count("\n", 0, getattr(error, "position", 0)) + 1,
            problem=getattr(error, "problem", None) or getattr(error, "reason", ""),
        ) from None


class _Plain:
    """Keeps scalars as text, so that `language: no` and `model: 4.10` stay what was typed."""

    def __init__(self) -> None:
        self.left, self.chars = MAX_VALUES, 0

    def value(self, node: yaml.Node) -> Any:
        self.left -= 1
        if self.left < 0:
            raise UserError("the file holds over {n} values; remove repeated aliases.", n=MAX_VALUES)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item) for item in node.value]
        self.chars += len(node.value)
        if self.chars > MAX_EXPANDED_CHARS:
            raise UserError(
                "the file expands to over {size} kB; remove repeated aliases.",
                size=MAX_EXPANDED_CHARS // 1000,
            )
        if node.tag.startswith("!"):
            line = node.start_mark.line + 1
            raise UserError("line {line} has a value that starts with !; put quotes around it.", line=line)
        if not getattr(node, "style", None) and re.fullmatch("[“‘«].*[”’»]", node.value):
            raise UserError(
                "line {line} has curly quotes; type straight ones.", line=node.start_mark.line + 1
            )
        return None if node.tag.endswith(":null") else node.value

    def _mapping(self, node: yaml.MappingNode) -> dict[str, Any]:
        own: dict[str, Any] = {}
        for key_node, value_node in node.value:
            key = str(self.value(key_node)).strip().lower()
            if key in own:
                line = key_node.start_mark.line + 1
                raise UserError("line {line} sets {key} a second time; keep one.", line=line, key=key)
            own[key] = self.value(value_node)
        if isinstance(own.get("<<"), dict):
            own = own.pop("<<") | own
        # A key with no value is unset, but a misspelt one is still an error.
        return {key: value for key, value in own.items() if value is not None or key not in _KEYS}


def _validated(values: object) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        # A misspelt key also shows up as a missing one; the misspelling is the cause.
        first = min(error.errors(), key=lambda details: details["type"] != "extra_forbidden")
        raise explained(first) from None


def explained(error: ErrorDetails) -> UserError:
    steps = [step for step in error["loc"] if step != "[key]"]
    key = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")
    context = error.get("ctx", {})
    match error["type"]:
        case "extra_forbidden":
            above = steps[:1] + steps[2:-1] if len(steps) > 1 else []  # the second step is a name or index
            section = _SECTIONS[str(above[-1])] if above else Settings
            nearest = difflib.get_close_matches(str(steps[-1]), list(section.model_fields), 1, 0)[0]
            return UserError(
                "{key} is not a setting. The nearest one is {nearest}.", key=key, nearest=nearest
            )
        case "value_error" if key:
            return UserError("{key}: {problem}.", key=key, problem=context["error"])
        case "value_error":
            return UserError("{problem}.", problem=context["error"])
        case "missing":
            return UserError("{key} is missing; add it.", key=key)
        case _ if not key:
            return UserError("write the settings as lines of key: value, such as panel: current.")
    return UserError(
        "{key} cannot be {value}. Use {wanted}.",
        key=key,
        value=clip(_LONG_WORD.sub(r"\1…", repr(error["input"])), 60),
        wanted=_wanted(error["type"], context),
    )


def _wanted(kind: str, context: dict[str, Any]) -> UserError:
    if kind == "literal_error":
        return UserError("one of {choices}", choices=context["expected"].replace(" or ", ", "))
    if "gt" in context:
        return UserError("a number above {bound}", bound=context["gt"])
    if "ge" in context:
        return UserError("a number of at least {bound}", bound=context["ge"])
    if "le" in context:
        return UserError("a number of at most {bound}", bound=context["le"])
    wanted = {
        "bool": UserError("true or false"),
        "int": UserError("a whole number, in digits only"),
        "float": UserError("a plain number such as 20 or 7.5"),
        "finite": UserError("a plain number such as 20 or 7.5"),
        "tuple": UserError("a list, each item after a dash"),
        "string": UserError("some text"),
    }
    return wanted.get(kind.split("_")[0], UserError("lines of key: value"))
