"""The table of `/multimind` commands. Parsing, rights, dispatch and help all follow from it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches

from bot.forge.command_text import CommandText
from bot.i18n import phrase
from bot.lifecycle.job import Job
from bot.lifecycle.on_debate import on_debate
from bot.lifecycle.on_decision import on_challenge, on_decide, on_override, on_unwaive, on_waive
from bot.lifecycle.on_fix import on_fix
from bot.lifecycle.on_lesson import on_forget, on_lessons, on_remember
from bot.lifecycle.on_next import on_next
from bot.lifecycle.on_question import on_question
from bot.lifecycle.request import Request, reply
from bot.lifecycle.rights import may_teach, may_waive, open_pull, valid_settings
from bot.render import markdown as md
from bot.render.notices import help_text

Handler = Callable[[Job, Request], None]
# A point's id is not the start of a path, such as f1/logo.bin.
POINT = re.compile(r"[#`*]*(F\d{1,9})\b(?![\w.-]*/|[\w-]*\.\w)[`*]*[\s:,.;—–-]*", re.IGNORECASE)
LESSON = re.compile(r"[#`*]*(L\d{1,9})\b[`*]*", re.IGNORECASE)
NEAR_MISS = 0.75  # how alike a word and a verb must be
_QUESTION_MARK = re.compile(r"[?？؟](?!\w)")
_QUESTION_WORD = re.compile(
    r"(what|where|when|which|who|how|is|are|does|do|did|can|could|should|would)(n?['’]\w+)?"
    r"|pourquoi|est-ce|qu['’]est-ce"
)


@dataclass(frozen=True)
class Command:
    verb: str
    handler: Handler
    help: dict[str, str]  # each way to write it, and what that does
    needs: tuple[Handler, ...] = ()  # see `rights.py`
    id: re.Pattern[str] | None = None  # what its first word may name
    aliases: tuple[str, ...] = ()  # each is also the first word of what follows, unless an id does
    for_every_job: bool = False  # when it names none; else it is for the job without a name
    debates: bool = False  # so a run that fails sets the gate, instead of replying
    runs_once: bool = False  # a re-run does nothing once the reply is there


def _on_help(job: Job, request: Request) -> None:
    """Lists the commands. Somebody who wrote one that does not exist gets a short hint."""
    say, word = job.say, md.code(request.verb[:40])
    if request.verb == HELP.verb:
        words = help_text([usage for command in COMMANDS for usage in command.help.items()], say)
    elif meant := _nearest(request.verb):
        usage = md.code(say(next(iter(meant.help))))
        words = say("There is no command {word}. Did you mean {usage}?", word=word, usage=usage)
    else:
        words = say(
            "There is no command {word}. Comment `/multimind ask QUESTION`, or `/multimind help`.",
            word=word,
        )
    reply(job, request.event, words)


HELP = Command("help", _on_help, {phrase("/multimind help"): phrase("Shows this list.")}, for_every_job=True)
ASK = Command(
    "ask",
    on_question,
    {phrase("/multimind ask [F3] QUESTION"): phrase("One seat answers, with quotes. It changes no verdict.")},
    needs=(open_pull, valid_settings),
    id=POINT,
    aliases=("why", "explain"),
    runs_once=True,
)
COMMANDS = (
    Command(
        "",
        on_debate,
        {phrase("/multimind"): phrase("Debates the current commit again, reading everything.")},
        needs=(open_pull,),
        for_every_job=True,
        debates=True,
    ),
    Command(
        "review",
        on_debate,
        {
            phrase("/multimind review"): phrase(
                "The same for the code alone. Further words are a focus for the panel."
            )
        },
        needs=(open_pull,),
        for_every_job=True,
        debates=True,
    ),
    Command(
        "prd",
        on_debate,
        {phrase("/multimind prd [PATH]"): phrase("The same for the requirement documents alone.")},
        needs=(open_pull,),
        for_every_job=True,
        debates=True,
    ),
    Command(
        "waive",
        on_waive,
        {
            phrase("/multimind waive F3 REASON"): phrase(
                "Lifts one blocker, on the record, with no model call."
            ),
            phrase("/multimind waive PATH REASON"): phrase(
                "Accepts a file that the panel cannot read, until it changes."
            ),
        },
        needs=(open_pull, may_waive),
        id=POINT,
    ),
    Command(
        "unwaive",
        on_unwaive,
        {phrase("/multimind unwaive F3 REASON"): phrase("Undoes a point's waiver, with no model call.")},
        needs=(open_pull, may_waive),
        id=POINT,
    ),
    Command(
        "decide",
        on_decide,
        {
            phrase("/multimind decide F3 TEXT"): phrase(
                "Records how a point is settled, with no model call. TEXT may be A or B."
            )
        },
        needs=(open_pull, may_waive),
        id=POINT,
    ),
    Command(
        "challenge",
        on_challenge,
        {
            phrase("/multimind challenge F3 ARGUMENT"): phrase(
                "Has the panel debate that point again, with your argument."
            )
        },
        needs=(open_pull, valid_settings),
        id=POINT,
    ),
    Command(
        "override",
        on_override,
        {
            phrase("/multimind override REASON"): phrase(
                "Passes this commit without a valid debate, on the record."
            )
        },
        needs=(open_pull, may_waive),
    ),
    ASK,
    Command(
        "fix",
        on_fix,
        {phrase("/multimind fix [F3]"): phrase("Drafts a fix, as suggestions and a patch. It never pushes.")},
        needs=(open_pull, valid_settings),
        id=POINT,
        runs_once=True,
    ),
    Command(
        "next",
        on_next,
        {
            phrase("/multimind next"): phrase(
                "Drafts the architecture note for a PRD, and the fixes for code."
            )
        },
        needs=(open_pull, valid_settings),
        runs_once=True,
    ),
    Command(
        "remember",
        on_remember,
        {phrase("/multimind remember [F3] LESSON"): phrase("Keeps a lesson for later pull requests.")},
        needs=(may_teach,),
        id=POINT,
        runs_once=True,
    ),
    Command(
        "forget",
        on_forget,
        {phrase("/multimind forget L3"): phrase("Drops a lesson.")},
        needs=(may_teach,),
        id=LESSON,
        runs_once=True,
    ),
    Command(
        "lessons", on_lessons, {phrase("/multimind lessons"): phrase("Lists the lessons.")}, runs_once=True
    ),
    HELP,
)
_BY_VERB = {verb: command for command in COMMANDS for verb in (command.verb, *command.aliases)}


def command_for(text: CommandText) -> Command:
    """Looks the verb up. Without one of the table's, a question is `ask`, and anything else gets a hint."""
    if _is_a_bare_question(text):
        return ASK
    return _BY_VERB.get(text.verb, HELP)


def id_and_words(text: CommandText) -> tuple[str, str]:
    """Splits what follows the verb into the id that it names, if any, and the rest."""
    command, words = command_for(text), text.whole if _is_a_bare_question(text) else text.words
    if found := command.id and command.id.match(words):
        return found[1].upper(), words[found.end() :]
    is_a_first_word = text.verb in command.aliases and words
    return "", f"{text.verb.title()} {words}" if is_a_first_word else words


def _is_a_bare_question(text: CommandText) -> bool:
    """Tells a question from a mistyped command, which must cost nothing, even with a question mark in it."""
    if not text.words or _BY_VERB.get(text.verb, HELP) is not HELP:
        return False
    if _QUESTION_WORD.fullmatch(text.verb):
        return True
    return bool(_QUESTION_MARK.search(text.whole)) and (text.verb == HELP.verb or not _nearest(text.verb))


def _nearest(verb: str) -> Command | None:
    return next((_BY_VERB[near] for near in get_close_matches(verb, _BY_VERB, n=1, cutoff=NEAR_MISS)), None)
