"""What a JSON result remembers, as a pull request does in its comment and its report."""

from typing import Literal

from bot.gate.charges import charge, charge_for
from bot.gate.delivery import add_debate
from bot.gate.dossier import Dossier, updated
from bot.gate.packing import Scrub, pack, unpack
from bot.gate.state import Delivery, State
from bot.record.base import Record
from bot.record.run import Run
from bot.settings.model import FailOnByMode
from bot.subject.revision import Choice, FileAsRead, Revision

VERSION = 1
MAX_FILES = 200  # whose diff is kept; any other that changes is read whole
PrivacyFlag = Literal["config", "local"]  # each decides where the code may go


class Selection(Record):
    """Says which change was reviewed, so that `--since` can find its next version."""

    kind: Literal["work tree", "staged", "commits", "files"] = "commits"
    base: str = ""  # a branch, or a commit
    branch: str = ""
    paths: tuple[str, ...] = ()
    mode: Choice = "auto"
    flags: tuple[PrivacyFlag, ...] = ()  # that were given


class Memory(Record):
    state: State
    fail_on: FailOnByMode
    selection: Selection = Selection()
    dossier: Dossier = Dossier()
    files: dict[str, FileAsRead] = {}  # as all the seats last read them, masked  # noqa: RUF012


def after_a_run(memory: Memory, state: State, run: Run, revision: Revision) -> Memory:
    """Adds a run's cost, its rounds and what it read. `state` has its votes already."""
    settings = revision.settings
    state = charge(state, charge_for(run.started.isoformat(), "debate", run.started, run.seats))
    if state.debates > memory.state.debates:
        state = add_debate(state, run, settings)
    read = set(state.result("review").read or ())
    paths = list(revision.digests.get("review", ()))[:MAX_FILES]
    versions = (*memory.files.items(), *revision.as_read(paths).items())
    return memory.but(
        state=state.but(delivery=Delivery()),
        fail_on=settings.fail_on,
        dossier=updated(memory.dossier, state, settings),
        files={path: file for path, file in versions if file.digest in read},
    )


def packed(memory: Memory, scrub: Scrub) -> dict[str, object]:
    return {"version": VERSION, "packed": pack(memory, scrub)}


def unpacked(word: str) -> Memory:
    """Raises ValueError if it is damaged."""
    return Memory.model_validate(unpack(word))
