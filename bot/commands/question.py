"""Yes, no or pause."""

import contextlib
import os
import sys
from collections.abc import Collection
from typing import Literal

from bot.record.base import Mode
from bot.render.log import Log

Choice = Literal["yes", "no", "pause"]
_CHOICES: dict[Choice, tuple[str, ...]] = {
    "yes": ("y", "yes", "o", "oui"),
    "no": ("", "n", "no", "non"),
    "pause": ("p", "pause"),
}


def somebody_is_there() -> bool:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        return False
    with contextlib.suppress(OSError, AttributeError):  # not this process's own terminal, or Windows
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()  # reading would suspend a background job
    return True


def ask(display: Log, modes: Collection[Mode]) -> Choice:
    say = display.say
    if len(modes) > 1:
        question = say("Draft a patch and the architecture note? [y]es, [N]o, [p]ause:")
    elif "prd" in modes:
        question = say("Draft the architecture note? [y]es, [N]o, [p]ause:")
    else:
        question = say("Draft a patch for these points? It will not be applied. [y]es, [N]o, [p]ause:")
    while True:
        try:
            print(question, end=" ", file=display.stream, flush=True)
            typed = sys.stdin.buffer.readline().decode(errors="replace")
        except (KeyboardInterrupt, OSError):
            typed = ""
        if not typed.endswith("\n"):
            print(file=display.stream)
            return "no"
        for choice, words in _CHOICES.items():
            if typed.strip().lower() in words:
                return choice
