"""Fits documents into a budget by the worth of each section: rules before installation steps."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.diff.outline import sections
from bot.paths import words_of
from bot.record.subject import Passage
from bot.subject.cite import occurs
from bot.text import CHARS_PER_TOKEN, clip, tokens

LEFT_OUT = "[a part is left out]"
_PIECE_TOKENS = 300
_MAX_CHARS = 400_000  # of one document
_RULE_TITLE = re.compile(
    r"rule|convention|guideline|style|standard|review|security|invariant|architect|principle|pitfall|gotcha"
    r"|requirement|acceptance|criteria|constraint|compatib|error|naming|design|règle|sécurité|exigence",
    re.IGNORECASE,
)
_CHORE_TITLE = re.compile(
    r"install|set(?:ting)? ?up|getting started|quick ?start|prerequisite|environment|building|running|command"
    r"|\bclon|\bfork|licen[sc]|conduct|\bcla\b|sign|thank|acknowledg|contents|community|contact|sponsor"
    r"|report|releas|changelog|troubleshoot|prérequis|démarr",
    re.IGNORECASE,
)
_RULE = re.compile(
    r"\b(?:must|never|always|should|shall|do not|don['\u2019]t|avoid|prefer|forbidden|required|instead of"
    r"|doit|doivent|jamais|toujours|évite[rz])\b",
    re.IGNORECASE,
)
_COMMAND = re.compile(
    r"^[\s$>`*-]*(?:git|pip3?|uv|npm|npx|pnpm|yarn|brew|apt|apt-get|sudo|cd|docker|cargo|make|curl) ",
    re.MULTILINE,
)


@dataclass(frozen=True)
class _Piece:
    document: int
    index: int
    text: str
    titles: str  # of its section and those above it
    opens_section: bool


def excerpts(
    documents: Sequence[Passage], topics: Collection[str], max_tokens: int, favoured: Collection[str] = ()
) -> tuple[Passage, ...]:
    """Returns the documents whole if they fit, or else their best parts in order, with each gap marked.

    A part gains by naming `topics`, and by lying in a document whose heading is `favoured`.
    """
    if sum(tokens(each.heading) + tokens(each.text) for each in documents) <= max_tokens:
        return tuple(documents)
    size = max(min(_PIECE_TOKENS, max_tokens // 8), 1)
    pieces = [list(_pieces(number, each.text, size)) for number, each in enumerate(documents)]
    ranked = [
        (worth + (document.heading in favoured), piece)
        for document, own in zip(documents, pieces, strict=True)
        for worth, piece in _ranked(own, frozenset(topics), max_tokens)
    ]
    chosen: dict[int, dict[int, _Piece]] = {}
    for _, piece in sorted(ranked, key=lambda pair: -pair[0]):
        cost = _cost(piece, chosen.get(piece.document), documents[piece.document].heading)
        if cost <= max_tokens:
            max_tokens -= cost
            chosen.setdefault(piece.document, {})[piece.index] = piece
    return tuple(
        Passage(documents[number].heading, _joined(chosen[number], len(pieces[number])))
        for number in sorted(chosen)
    )


def cited_parts(documents: Sequence[Passage], quotes: Collection[str]) -> tuple[Passage, ...]:
    """Keeps the parts that hold a quote, each under its titles. A quote may also run across two parts."""
    found = []
    for number, document in enumerate(documents):
        own = [quote for quote in quotes if occurs(quote, [document.text])]
        pieces = list(_pieces(number, document.text, _PIECE_TOKENS)) if own else []
        runs = [*([piece] for piece in pieces), *pairwise(pieces), pieces]
        holders = (next((run for run in runs if _holds(run, quote)), ()) for quote in own)
        if chosen := {piece.index: piece for run in holders for piece in run}:
            found.append(Passage(document.heading, _joined(chosen, len(pieces))))
    return tuple(found)


def _holds(run: Sequence[_Piece], quote: str) -> bool:
    return occurs(quote, ["\n".join(piece.text for piece in run)])


def _pieces(document: int, text: str, size: int) -> Iterator[_Piece]:
    """Cuts a document into its sections, and a long section at the ends of paragraphs where it can."""
    rows = text[:_MAX_CHARS].split("\n")
    titles = {0: ""} | sections(rows)
    index = 0
    for start, end in pairwise([*titles, len(rows)]):
        run: list[str] = []
        used, opens = 0, True
        for at in range(start, end):
            run.append(clip(rows[at], 4 * size * CHARS_PER_TOKEN))
            used += tokens(run[-1]) + 1
            if at == end - 1 or used >= (size if rows[at].strip() else size // 2):
                yield _Piece(document, index, "\n".join(run), titles[start], opens)
                run, used, opens, index = [], 0, False, index + 1


def _ranked(pieces: Sequence[_Piece], topics: frozenset[str], budget: int) -> Iterator[tuple[float, _Piece]]:
    """Worth falls as one document fills the budget, so that a long one crowds out no other."""
    taken = 0
    for worth, piece in sorted(((_worth(each, topics), each) for each in pieces), key=lambda pair: -pair[0]):
        yield worth - min(2 * taken / max(budget, 1), 2), piece
        taken += tokens(piece.text)


def _worth(piece: _Piece, topics: frozenset[str]) -> float:
    per_paragraph = 100 / max(tokens(piece.text), 50)
    rules = min(len(_RULE.findall(piece.text)) * per_paragraph, 2) * 1.5
    commands = min(len(_COMMAND.findall(piece.text)) * per_paragraph, 2)
    on_topic = min(len(topics.intersection(words_of(f"{piece.titles} {piece.text}"))), 4) / 2
    return _worth_of_titles(piece.titles) + rules - commands + on_topic


def _worth_of_titles(titles: str) -> float:
    """The nearest title that says anything decides; one above the section counts for half."""
    for distance, title in enumerate(reversed(titles.split(" > "))):
        worth = 2 if _RULE_TITLE.search(title) else -2 if _CHORE_TITLE.search(title) else 0
        if worth:
            return worth / 2 if distance else worth
    return 0


def _cost(piece: _Piece, chosen: dict[int, _Piece] | None, heading: str) -> int:
    """Counts a piece's tokens with the heading and the marks that it may bring, and so never too few."""
    opening = 0 if chosen else tokens(heading) + tokens(LEFT_OUT) + 1
    follows = piece.index == 0 or piece.index - 1 in (chosen or ())
    return opening + (0 if follows else tokens(_gap_before(piece)) + 1) + tokens(piece.text + "\n")


def _gap_before(piece: _Piece) -> str:
    return f"{LEFT_OUT}\n({piece.titles})" if piece.titles and not piece.opens_section else LEFT_OUT


def _joined(chosen: dict[int, _Piece], count: int) -> str:
    rows = []
    for index, piece in sorted(chosen.items()):
        if index and index - 1 not in chosen:
            rows.append(_gap_before(piece))
        rows.append(piece.text)
    return "\n".join(rows if count - 1 in chosen else [*rows, LEFT_OUT])
