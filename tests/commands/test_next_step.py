"""The question that ends a debate on a terminal, and `multimind next`."""

import contextlib
import io
import json
import os
import select
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import cmarkgfm
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.assist.edits import Edit, diff_of, edited
from bot.assist.files import File
from bot.assist.rapporteur import FaultyDraftError
from bot.cli import main
from bot.commands import debate, next_step
from bot.providers import panel
from tests.cast import Cast, Claim
from tests.commands.test_debate import git, write
from tests.fakes.connector import scripted_models
from tests.servers import models as faults
from tests.servers.models import KEYS
from tests.shop import BAD_ORDERS, BASE, FIXED_ORDERS, INJECTED, ORDERS, PRD, injection

FILE = "shop/orders.py"
FIX = {"path": FILE, "search": INJECTED, "replace": ORDERS.split("\n")[1].strip()}
TOKEN = "ghp_" + "a1B2c3D4e5" * 4
QUESTION = b"[p]ause"


class Drafting(Cast):
    def __init__(self, *claims):
        super().__init__(*claims)
        self.edits = [[FIX]]  # one list for each try; the last is repeated
        self.sections = [{"title": "Parts", "paragraphs": ["Scripted design."], "bullets": ["A store."]}]

    def patch(self, seat, prompt):
        return {"edits": self.edits.pop(0) if self.edits[1:] else self.edits[0], "summary": "Scripted patch."}

    def note(self, seat, prompt):
        return {"sections": self.sections}


@pytest.fixture
def models(tmp_path, monkeypatch, request):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    write(
        BASE | {".github/multimind.yml": "panel: current\n", ".gitignore": "/*.json\n/*.yml\n/private.py\n"}
    )
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "Start")
    write({FILE: BAD_ORDERS})
    monkeypatch.setenv("MULTIMIND_DEBUG", "1")
    with scripted_models(Drafting(injection()), monkeypatch, request) as server:
        yield server


@pytest.fixture
def typing(monkeypatch, capsys):
    """Runs a command in this process as if on a terminal, and checks that it asks once for each answer."""

    def typing(arguments, *answers, terminals=("stdin", "stderr")):
        monkeypatch.setenv("TERM", "dumb")
        with monkeypatch.context() as patched:
            patched.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"".join(answers))))
            for name in terminals:
                patched.setattr(getattr(sys, name), "isatty", lambda: True)
            status = main(arguments)
        shown = capsys.readouterr().err
        assert shown.count(QUESTION.decode()) == len(answers), shown
        return status, shown

    return typing


def on_a_terminal(arguments, *answers):
    """Runs a real process, and gives each answer when asked: bytes, or a function of the process."""
    ours, theirs = os.openpty()
    streams = {"stdin": theirs, "stderr": theirs, "stdout": theirs}
    environ = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    shown, given_ = b"", 0
    with subprocess.Popen([sys.executable, "-m", "bot", *arguments], env=environ, **streams) as process:
        os.close(theirs)
        with contextlib.closing(os.fdopen(ours, "r+b", 0)) as terminal, contextlib.suppress(OSError):
            while chunk := next_output(terminal):
                shown += chunk
                if shown.count(QUESTION) > given_:
                    answer = answers[given_] if given_ < len(answers) else b"\n"
                    terminal.write(answer if isinstance(answer, bytes) else answer(process) or b"")
                    given_ += 1
    assert (given_, b"Traceback" in shown) == (len(answers), False), shown.decode()
    return process.returncode, shown.decode().replace("\r\n", "\n")


def next_output(terminal):
    """Giving up in silence would close the terminal, which the command takes for an answer."""
    assert select.select([terminal], [], [], 120)[0], "the command is still waiting"
    return terminal.read(65536)


def command_in(shown):
    return shlex.split(shown.strip().split("\n")[-1 - ("cost" in shown.strip().split("\n")[-1])])


def saved(pattern, folder="docs/debates"):
    return sorted(Path(folder).glob(pattern))


def drafts(models):
    return [request for request in models.requests if request.shape in ("patch", "note")]


@pytest.fixture(scope="module")
def first_debate():
    """Holds the files that one debate wrote. Every test starts from the same project."""
    return {}


@pytest.fixture
def result(models, first_debate):
    if not first_debate:
        assert main(["review", "--json", "result.json"]) == 1
        first_debate.update({path: path.read_text() for path in (Path("result.json"), *saved("*.md"))})
        models.requests.clear()
    write(first_debate)
    return "result.json"


def test_yes_saves_a_patch_and_the_command_that_applies_it(models, monkeypatch):
    monkeypatch.chdir("shop")
    status, shown = on_a_terminal(["review"], b"what\n", b" Yes\n")
    assert (status, Path("orders.py").read_text()) == (1, BAD_ORDERS)
    assert [request.seat for request in drafts(models)] == ["claude"]
    (report,), (patch,) = saved("*.md", "../docs/debates"), saved("*.patch", "../docs/debates")
    assert patch.stem == report.stem
    subprocess.run(command_in(shown), check=True)
    assert Path("orders.py").read_text() == ORDERS
    models.requests.clear()
    assert (main(["review"]), models.requests) == (0, [])  # the patch is not taken for a change


@pytest.mark.parametrize("answer", [b"\n", b"non\n", b""])
def test_enter_and_the_end_of_input_mean_no(models, typing, answer):
    status, _ = typing(["review"], answer)
    assert (status, drafts(models), [path.suffix for path in saved("*")]) == (1, [], [".md"])


def test_ctrl_c_means_no(models):
    status, _ = on_a_terminal(["review"], lambda process: process.send_signal(signal.SIGINT))
    assert (status, drafts(models), [path.suffix for path in saved("*")]) == (1, [], [".md"])


@pytest.mark.parametrize("stream", ["stdin", "stderr"])
def test_nothing_is_asked_unless_both_streams_are_terminals(models, typing, stream):
    assert typing(["review"], terminals=[stream])[0] == 1


@pytest.mark.parametrize(("text", "status"), [(FIXED_ORDERS, 0), (f"{ORDERS}KEY = '{TOKEN}'\n", 1)])
def test_nothing_is_asked_with_nothing_for_a_patch_to_fix(models, typing, text, status):
    write({FILE: text})
    assert typing(["review"])[0] == status


def test_pause_prints_a_command_that_resumes(models, typing, capsys):
    write({"my team's.yml": "language: fr\n"})
    arguments = ["review", "--config", "my team's.yml", "--panel", "current", "--out", "two  spaces"]
    status, shown = typing(arguments, b"p\n")
    assert (status, drafts(models)) == (1, [])
    program, *rest = command_in(shown)
    assert (program, main(rest)) == ("multimind", 0)
    assert 'tag "fr"' in drafts(models)[0].prompt
    subprocess.run(command_in(capsys.readouterr().out), check=True)
    assert (Path(FILE).read_text(), len(saved("*.patch", "two  spaces"))) == (ORDERS, 1)


def test_oui_drafts_the_note_and_its_words_stay_text(models, typing):
    write({"plan.md": PRD})
    models.script.claims = [Claim("No expiry rule", "plan.md", "never expires", vote="major")]
    nasty = "<script>x</script> ![i](https://example.com/i.png) @team\n# Heading \x1b[2J"
    models.script.sections.append({"title": nasty, "paragraphs": [nasty], "bullets": [nasty]})
    assert typing(["prd", "plan.md"], b"oui\n")[0] == 0
    (note,) = saved("*-architecture.md")
    page = cmarkgfm.github_flavored_markdown_to_html(note.read_text())
    assert (page.count("<h1"), page.count("<h2"), page.count("&lt;script&gt;")) == (1, 2, 3)
    assert not any(live in page for live in ("<img", "<a ", "\x1b"))
    assert all(
        words in drafts(models)[0].prompt for words in ("10 to 500 euros", "No expiry", "Scripted risk")
    )


def test_a_paused_prd_from_outside_the_project_resumes(models, typing):
    write({"../plan.md": f"{PRD}\nThe old key was {TOKEN}.\nOurs is {KEYS['openrouter']}\n"})
    _, shown = typing(["prd", "../plan.md"], b"pause\n")
    assert main(command_in(shown)[1:]) == 0
    assert "10 to 500 euros" in drafts(models)[0].prompt
    assert TOKEN not in drafts(models)[0].prompt + saved("*.json")[0].read_text()
    assert KEYS["openrouter"] not in saved("*.json")[0].read_text()


def test_code_and_requirements_get_both_drafts_from_one_answer(models, typing):
    write({"gift-prd.md": PRD})
    assert typing(["review"], b"y\n")[0] == 1
    assert (len(saved("*.patch")), len(saved("*-architecture.md"))) == (1, 1)


def test_the_deadline_starts_again_after_the_answer(models, monkeypatch):
    now = panel.time.monotonic

    def after_a_day(*_):
        monkeypatch.setattr(panel, "time", type("Later", (), {"monotonic": lambda: now() + 86_400}))
        return "yes"

    monkeypatch.setattr(debate, "somebody_is_there", lambda: True)
    monkeypatch.setattr(next_step, "ask", after_a_day)
    assert (main(["review"]), len(saved("*.patch"))) == (1, 1)


@pytest.mark.journey
def test_the_debate_counts_against_the_cap_and_a_failed_draft_can_be_resumed(models, typing):
    write({"cap.yml": "panel: current\nmax_cost_usd: 2\n"})
    # The last call of the debate is billed for nearly all of the cap.
    words = json.dumps({"summary": "S.", "divergences": [], "recommendation": "R."})
    choice = {"message": {"content": words}, "finish_reason": "stop"}
    dear = faults.Raw(json.dumps({"choices": [choice], "usage": {"prompt_tokens": 9, "cost": 1.99}}).encode())
    models.script.fault = lambda request: dear if request.shape == "synthesis" else None
    status, shown = typing(["review", "--config", "cap.yml"], b"y\n")
    assert (status, drafts(models)) == (1, [])
    assert "max_cost_usd is $2.00" in shown
    assert (main(command_in(shown)[1:]), len(saved("*.patch"))) == (0, 1)


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (FIX | {"search": "no such line"}, "not in shop/orders.py"),
        (FIX | {"search": "return"}, "more than once"),
        (FIX | {"replace": INJECTED}, "change nothing"),
        (FIX | {"replace": "return '[masked]'"}, "secret or its mask"),
        (FIX | {"replace": "return 1 # \u202e"}, "invisible"),
        *(
            ({"path": path, "search": "amount", "replace": "x"}, "not one of the files shown")
            for path in ("shop/refunds.py", "../outside.py", ".git/config", "new.py")
        ),
    ],
)
def test_a_faulty_draft_goes_back_with_its_reason(models, result, edit, reason):
    models.script.edits = [[edit], [FIX]]
    assert main(["next", result]) == 0
    assert [reason in request.prompt for request in drafts(models)] == [False, True]
    git("apply", "--check", str(saved("*.patch")[0]))


def test_what_git_refuses_is_not_saved(models, result):
    git("config", "apply.whitespace", "error")
    models.script.edits = [[FIX | {"replace": "return []  "}], [FIX]]
    assert main(["next", result]) == 0
    assert "git apply failed" in drafts(models)[1].prompt


@pytest.mark.journey
def test_tries_are_bounded_and_go_to_the_heaviest_seat_left(models, result):
    models.script.fault = lambda request: faults.WrongKey() if request.seat == "claude" else None
    models.script.edits = [[FIX | {"search": "no such line"}]]
    assert (main(["next", result]), saved("*.patch")) == (3, [])
    assert [request.seat for request in drafts(models)] == ["claude", *["gpt"] * 3, *["glm"] * 3]


def test_a_rapporteur_who_finds_nothing_to_edit_is_not_pressed(models, result, capsys):
    models.script.edits = [[]]
    assert (main(["next", result]), len(drafts(models))) == (3, 1)
    assert "proposes no edit: Scripted patch." in capsys.readouterr().err


@pytest.mark.parametrize("change", ["checkout", "delete", "ignore", "link"])
def test_a_work_tree_without_the_reviewed_code_costs_nothing(models, result, capsys, change):
    Path(FILE).rename("../outside.py")
    if change == "link":
        Path(FILE).symlink_to(Path("../outside.py").resolve())
    elif change != "delete":
        write({FILE: ORDERS if change == "checkout" else BAD_ORDERS})
    if change == "ignore":
        write({".github/multimind.yml": "panel: current\nignore: [shop/]\n"})
    assert (main(["next", result]), drafts(models)) == (2, [])
    assert "does not hold the reviewed code of shop/orders.py" in capsys.readouterr().err


def test_no_secret_and_no_private_file_reaches_the_model_or_the_patch(models, result):
    write({FILE: f"KEY = '{TOKEN}'\n{BAD_ORDERS}", "private.py": "hush", ".env": "hush", "../out.py": "hush"})
    values = json.loads(Path(result).read_text())
    values["record"]["debates"][0]["paths"] += ["private.py", ".env", "../out.py"]
    Path(result).write_text(json.dumps(values))
    assert main(["next", result]) == 0
    prompt, (patch,) = drafts(models)[0].prompt, saved("*.patch")
    assert ("KEY = '[masked]'" in prompt, TOKEN in prompt, "hush" in prompt) == (True, False, False)
    assert not any(words in patch.read_text() for words in (TOKEN, "[masked]"))
    git("apply", str(patch))
    assert Path(FILE).read_text() == f"KEY = '{TOKEN}'\n{ORDERS}"


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.partition("\n\n")[0].encode(),
        lambda text: text.partition("\n\n")[0].replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: f"# café\n{text}".encode("cp1252"),
        lambda text: f"# 按客户查找订单\n{text}".encode("gbk"),
        lambda text: text.replace("\n", "\r\n", 1).encode(),
    ],
)
def test_line_ends_and_encodings_survive(models, result, saved_as):
    Path(FILE).write_bytes(saved_as(BAD_ORDERS))
    assert main(["next", result]) == 0
    git("apply", str(saved("*.patch")[0]))
    assert Path(FILE).read_bytes() == saved_as(ORDERS)


def test_a_long_file_is_shown_around_its_points(models, result):
    filler = "".join(f"value_{n} = {n}\n" for n in range(20_000))
    write({FILE: BAD_ORDERS + filler})
    assert main(["next", result]) == 0
    prompt = drafts(models)[0].prompt
    assert (INJECTED in prompt, "[lines left out]" in prompt, "value_9000" in prompt) == (True, True, False)


@given(
    lines=st.lists(st.sampled_from(["a", "", "  b", "--- c", "\\ d", "é\x0c"]), max_size=8),
    at=st.integers(0, 8),
    new=st.sampled_from(["x", "x\ny", "a\n\na"]),
    end=st.sampled_from(["\n", "\r\n"]),
    final=st.booleans(),
    name=st.sampled_from(["f.py", "a b.py", 'é"\\\t.py']),
)
def test_git_makes_of_any_patch_what_the_edit_meant(tmp_path_factory, lines, at, new, end, final, name):
    text = "\n".join([*lines[:at], "OLD", *lines[at:]]).rstrip("\n") + "\n" * final
    file = tmp_path_factory.mktemp("patched") / name
    file.write_bytes(text.replace("\n", end).encode())
    files = {name: File(name, file.read_bytes())}
    diff = diff_of(edited([Edit(path=name, search="OLD", replace=new)], files), files)
    subprocess.run(["git", "apply"], input=diff, cwd=file.parent, check=True, capture_output=True)
    assert file.read_bytes() == text.replace("OLD", new).replace("\n", end if "\n" in text else "\n").encode()


def test_a_line_that_hides_a_secret_cannot_be_edited():
    files = {"a.py": File("a.py", f"key = '{TOKEN}'\n".encode())}
    with pytest.raises(FaultyDraftError, match="secret"):
        edited([Edit(path="a.py", search="key = '[masked]'", replace="key = None")], files)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "is not the result of a debate") for text in ("# Report", "", "[]", "{}", '"x"')),
        ('{"schema_version": 1, "record": {"debates": 3}}', "is not the result of a debate"),
        ('{"schema_version": 1, "record": null}', "held no debate"),
        ('{"schema_version": 1, "dry_run": true}', "held no debate"),
        ('{"schema_version": 2}', "from a later Multi-Mind"),
    ],
)
def test_other_files_are_refused(models, capsys, text, cause):
    write({"other.json": text})
    assert (main(["next", "other.json"]), models.requests) == (2, [])
    assert cause in capsys.readouterr().err


def test_a_result_saved_by_powershell_is_read(models, result):
    Path(result).write_text(Path(result).read_text(), encoding="utf-16")
    assert (main(["next", result]), len(saved("*.patch"))) == (0, 1)


def test_a_local_debate_is_not_resumed_on_hosted_models(models, result, capsys):
    Path(result).write_text(Path(result).read_text().replace('"OpenRouter"', '"embedded"'))
    assert (main(["next", result]), drafts(models)) == (2, [])
    assert "Add --local" in capsys.readouterr().err


@pytest.mark.journey
def test_an_incomplete_debate_is_not_drafted_from(models, typing, capsys):
    models.script.fault = lambda request: faults.WrongKey() if request.shape == "argument" else None
    assert typing(["review", "--json", "result.json"])[0] == 3
    assert (main(["next", "result.json"]), drafts(models)) == (3, [])
    assert "was incomplete" in capsys.readouterr().err
