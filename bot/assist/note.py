"""An architecture note for debated requirements."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from bot.assist.files import read_files
from bot.assist.rapporteur import FaultyDraftError, Rapporteur, cards
from bot.debate import prompts
from bot.debate.looking import Looking
from bot.errors import UserError
from bot.paths import matches
from bot.record.debate import Debate, Friction
from bot.record.panel import Seat
from bot.record.point import Point
from bot.record.subject import Lookup, Passage
from bot.render import markdown as md
from bot.replies import LookingReply, Risk, Shape
from bot.secrets.detect import mask
from bot.settings import Settings
from bot.subject import cite
from bot.subject.context import within


class Section(Shape):
    title: str
    paragraphs: list[str]
    bullets: list[str]


class Note(LookingReply):
    """Code writes the Markdown, so that the model's words stay text."""

    name = "note"
    typical_tokens = 5000
    blank: ClassVar = {"sections": []}

    sections: list[Section]


@dataclass(frozen=True)
class NoteMaterial:
    documents: Sequence[Passage]
    points: Sequence[Point]  # the open ones
    frictions: Sequence[Friction]
    risks: Sequence[Risk]
    decisions: Mapping[str, str] = field(default_factory=dict)  # by the id of the point
    waivers: Mapping[str, str] = field(default_factory=dict)  # by the title of the point
    wish: str = ""  # of the person who asks for the note


def documents(root: Path, debate: Debate, debated: Mapping[str, str], settings: Settings) -> list[Passage]:
    """As they were debated if that text is at hand, else as the work tree has them."""
    files = read_files(root, (path for path in debate.paths if path not in debated), settings)
    texts = {path: "\n".join(file.lines) for path, file in files.items() if "\0" not in "".join(file.lines)}
    texts |= {path: mask(text) for path, text in debated.items() if not matches(settings.ignore, path)}
    if missing := [path for path in debate.paths if path not in texts]:
        raise UserError(
            "The work tree does not hold {paths}, or no model may read it. "
            "Run this in the project that has it, and check the ignore setting.",
            paths=", ".join(missing),
        )
    return [Passage(path, texts[path]) for path in debate.paths]


def draft_note(rapporteur: Rapporteur, given: NoteMaterial, lookup: Lookup, settings: Settings) -> str:
    say, texts = settings.say, given.documents
    points = [point for point in given.points if point.stands and _is_still_there(point, texts)]
    undecided = [point for point in points if point.id not in given.decisions]
    titles = {point.id: f" ({point.title})" for point in points}
    lists = {
        "What the team has decided": [
            f"{id_}{titles.get(id_, '')}: {words}" for id_, words in given.decisions.items()
        ],
        "What the team has accepted as it is": [f"{title}: {why}" for title, why in given.waivers.items()],
        "Where the panel was divided": [
            f"{friction.id}: " + " / ".join(camp.position for camp in friction.last_camps)
            for friction in given.frictions
            if friction.status == "divergence" and any(point.id == friction.id for point in undecided)
        ],
        "Risks that the seats named": [
            f"{risk.title} ({risk.probability}): {risk.scenario} {risk.mitigation}" for risk in given.risks
        ],
        "The person who asks for the note adds": [given.wish],
    }
    shortened = False

    def material(room: int) -> str:
        nonlocal shortened
        fitted = within(texts, room * 2 // 3)
        shortened = list(fitted) != list(texts)
        return prompts.joined(
            prompts.passages("The requirements", fitted),
            cards(undecided, room // 6),
            *(
                prompts.fence(label, prompts.shortened(mask("\n".join(rows)), room // 16))
                for label, rows in lists.items()
            ),
        )

    def looking(seat: Seat) -> Looking:
        turns = settings.lookup_turns if lookup.has_repository() else 0
        return Looking(lookup, rapporteur.panel, seat.window, turns, rapporteur.display.looked)

    seat, body = rapporteur.draft("prd", Note, material, prompts.prompt("draft-note"), _body, looking)
    paths = ", ".join(passage.heading for passage in texts)
    head = [say("A draft by {model}. The panel has not debated it.", model=seat.model)]
    if shortened:
        head.append(say("The requirements were too long for the model, which read only their start."))
    return md.paragraphs(f"# {say('Architecture note')} · {md.text(paths)}", *map(md.text, head), body) + "\n"


def _is_still_there(point: Point, documents: Sequence[Passage]) -> bool:
    """Tells whether the documents still hold the point's lines. A stored quote may have been cut short."""
    place = point.place
    if place is None or place.removed:
        return True
    text = place.whole_words
    return not point.stale and (not text or cite.occurs(text, [one.text for one in documents]))


def _body(note: Note) -> str:
    blocks = []
    for section in note.sections:
        bullets = md.bullets(filter(None, map(md.text, section.bullets)))
        words = md.paragraphs(*map(md.text, section.paragraphs), bullets)
        blocks.append(md.titled(f"## {md.text(section.title)}", words))
    if not any(blocks):
        raise FaultyDraftError("The note is empty.")
    return md.paragraphs(*blocks)
