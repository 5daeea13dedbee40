"""Writes and reads a commit status. Facts for later runs travel in the query of its link."""

import re
from dataclasses import asdict
from typing import Any, get_args
from urllib.parse import parse_qsl, urlencode, urlsplit

from bot.gate.history import Marks, Posted
from bot.gate.verdict import GateStatus
from bot.render.status import fitted

# The first release set no marks, and these words of its own stand in for them. They never change.
_LOST_IN_FIRST_RELEASE = (
    "The record of earlier blockers is lost.",
    "Le registre des points bloquants est perdu.",
)
_AUTHOR_IN_FIRST_RELEASE = "(authors"


def fields(context: str, shown: Posted, own: Posted | None) -> dict[str, str]:
    """Makes the request that shows one verdict, and records `own` in its link."""
    link = {"target_url": _link(shown, own)} if shown.url else {}
    return {"state": shown.status, "context": context, "description": fitted(shown.words), **link}


def parsed(status: Any) -> Posted:
    link, state, words = status["target_url"] or "", status["state"], status["description"] or ""
    common = {"context": status["context"], "created_at": status["created_at"], "shown": (state, words)}
    values = dict(parse_qsl(urlsplit(link).query))
    if "copy" in values:
        return Posted(state, Marks(), pull=0, words=words, **common)
    if "own" in values and values.get("state") in get_args(GateStatus):
        link, state, words = values["own"], values["state"], values.get("words", "")
    url = urlsplit(link)
    values = dict(parse_qsl(url.query))
    if "next" not in values and words.startswith(_LOST_IN_FIRST_RELEASE):
        values["cause"] = "lost"
    elif "next" not in values and state == "success" and _AUTHOR_IN_FIRST_RELEASE in words:
        values["cause"] = "author"
    marks = Marks(
        next_id=_number("", values.get("next", "")) or 1,
        undebated="undebated" in values,
        command=_number("", values.get("command", "")) or 0,
        **{name: values.get(name, "") for name in ("origin", "cause", "key", "seal")},
    )
    pull = _number("", values.get("pr", "")) or _number(".*/pull/", url.path)
    comment = _number("issuecomment-", url.fragment)
    return Posted(state, marks, pull=pull, comment=comment, words=words, url=link, **common)


def _link(shown: Posted, own: Posted | None) -> str:
    values: dict[str, object] = {"copy": 1}
    if own and (own.status, fitted(own.words)) != (shown.status, fitted(shown.words)):
        values = {"own": _link(own, own), "state": own.status, "words": fitted(own.words)}
    elif own:
        values = asdict(own.marks) | {"next": own.marks.next_id, "next_id": 0, "pr": own.pull}
    query = urlencode({name: 1 if value is True else value for name, value in values.items() if value})
    return urlsplit(shown.url)._replace(query=query).geturl()


def _number(before: str, text: str) -> int | None:
    found = re.fullmatch(f"{before}([0-9]{{1,18}})", text)
    return int(found[1]) if found else None
