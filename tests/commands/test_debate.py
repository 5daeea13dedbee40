"""`multimind review` and `multimind prd`, as a person runs them."""

import contextlib
import io
import json
import os
import random
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from bot.cli import main
from bot.commands import debate
from bot.pipeline import ESTIMATE_SHARE
from bot.providers import retries
from tests.cast import SEATS, Cast, Claim
from tests.fakes.connector import scripted_models
from tests.making import some_in_a_campaign
from tests.servers import models as faults
from tests.servers.models import KEYS
from tests.shop import BAD_ORDERS, BASE, CALL, FIXED_ORDERS, INJECTED, OTHER, PRD, WEB, injection


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    return subprocess.run(["git", *identity, *arguments], check=True, capture_output=True).stdout


def write(files):
    for path, text in files.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text)


@pytest.fixture
def models(tmp_path, monkeypatch, request):
    """A project with a bad change in its work tree and in change.diff, and one key."""
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    write(BASE | {".github/multimind.yml": "panel: current\n", ".gitignore": "*.diff\n*.json\n.env.local\n"})
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "Start")
    write({"shop/orders.py": BAD_ORDERS})
    Path("change.diff").write_bytes(git("diff"))
    with scripted_models(Cast(injection()), monkeypatch, request) as server:
        yield server


def reports(folder="docs/debates"):
    return sorted(Path(folder).glob("*.md"))


def test_the_branch_name_brings_in_the_spec_of_the_base(models):
    write({"docs/prd/order-search.md": "A search takes under a second.\n"})
    git("add", "docs")
    git("commit", "-m", "Specify the search")
    git("switch", "-c", "feature/order-search")
    main(["review"])
    assert "A search takes under a second." in models.requests[0].prompt


@pytest.mark.parametrize("source", [[], ["--base", "main"], ["change.diff"], ["-"]])
def test_every_source_gives_the_documented_result(models, capsys, monkeypatch, source):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path("change.diff").read_bytes())))
    assert main(["review", *source, "--json", "-"]) == 1
    out, err = capsys.readouterr()
    result = json.loads(out)
    point = {
        "id": "F1",
        "title": "SQL injection in find",
        "path": "shop/orders.py",
        "line": 2,
        "verified": True,
        "priority": "P0",
        "score": 7.7,
    }
    assert [result[key] for key in ("schema_version", "mode", "verdict", "not_read")] == [
        1,
        "review",
        "blocked",
        [],
    ]
    assert [{key: one[key] for key in point} for one in result["points"]] == [point]
    assert result["frictions"] == [
        {"id": "F1", "kind": "challenge", "turns": 2, "status": "resolved", "chosen": None}
    ]
    assert [(seat["id"], seat["status"], seat["reason"]) for seat in result["seats"]] == [
        (s, "active", None) for s in SEATS
    ]
    assert result["usage"]["calls"] == len(models.requests) == 20
    assert reports() == [Path(result["report"])]
    assert f"Report: {result['report']}" in err
    assert "\x1b" not in err


def test_the_report_has_every_section_in_order(models):
    main(["review", "change.diff"])
    text = reports()[0].read_text()
    assert re.findall("^## (.*)", text, re.MULTILINE) == [
        "Executive summary",
        "Actions",
        "Next step",
        "The full record",
    ]
    assert re.findall("<summary>((?:Round|Checklist).*)</summary>", text) == [
        "Round 1: critique",
        "Round 2: frictions",
        "Round 3: targeted debate",
        "Round 4: convergence",
        "Round 5: consensus",
        "Checklist: 9 of 9",
    ]
    assert "- [ ] **F1** SQL injection in find" in text
    assert all(
        words in text.partition("## Next step")[2] for words in ("shop/orders.py:2", INJECTED, "Test:")
    )


def test_a_clean_change_passes_and_no_report_is_overwritten(models):
    write({"shop/orders.py": FIXED_ORDERS})
    assert [main(["review", "--out", "out/deep"]) for _ in range(2)] == [0, 0]
    assert len(reports("out/deep")) == 2


def test_nothing_to_review_needs_no_key(models, monkeypatch, capsys):
    git("checkout", ".")
    monkeypatch.delenv("OPENROUTER_API_KEY")
    assert (main(["review"]), reports()) == (0, [])
    assert "Nothing to review" in capsys.readouterr().err


def test_an_empty_diff_file_is_named(models, capsys):
    write({"change.diff": "\n"})
    assert (main(["review", "change.diff"]), models.requests) == (0, [])
    assert "change.diff is empty" in capsys.readouterr().err


def test_a_prd_gets_its_own_prompts_and_an_architecture_brief(models):
    write({"plan.txt": PRD})
    models.script.claims = [Claim("No expiry rule", "plan.txt", "never expires")]
    assert main(["prd", "plan.txt", "--json", "result.json"]) == 1
    assert json.loads(Path("result.json").read_text())["mode"] == "prd"
    assert "requirements document" in models.requests[0].prompt
    assert "Architecture brief" in reports()[0].read_text()


def test_under_three_seats_nobody_is_called(models, monkeypatch, capsys):
    monkeypatch.delenv("OPENROUTER_API_KEY")
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEYS["anthropic"])
    assert (main(["review"]), models.requests, reports()) == (3, [], [])
    assert "OPENROUTER_API_KEY" in capsys.readouterr().err


@pytest.mark.journey
def test_the_key_may_come_from_env_local(models, monkeypatch):
    monkeypatch.delenv("OPENROUTER_API_KEY")
    write({".env.local": f"export OPENROUTER_API_KEY='{KEYS['openrouter']}'\n"})
    monkeypatch.chdir("shop")
    assert (main(["review"]), len(reports("../docs/debates"))) == (1, 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["review", "none.diff"], "There is no file none.diff"),
        (["review", "shop"], "is a folder"),
        (["review", "README.md"], "README.md"),
        (["review", "--base", "nowhere"], "no branch or commit nowhere"),
        (["review", "--panel", "newest"], "'classic', 'current'"),
        (["review", "--config", "README.md.yml"], "There is no file"),
        (["review", "--out", "README.md/x"], "--out"),
        (["review", "--json", "shop"], "is a folder"),
        (["review", "--pr", "shop"], "OWNER/REPO#N"),
        (["review", "--local", "change.diff"], "Put --local after the file"),
        (["prd", "none.md"], "There is no file"),
    ],
)
def test_bad_input_is_exit_2_before_any_call(models, capsys, arguments, cause):
    assert (main(arguments), models.requests) == (2, [])
    assert cause in capsys.readouterr().err


def test_a_fault_of_our_own_is_not_read_as_a_verdict(models, monkeypatch, capsys):
    monkeypatch.setattr(debate, "apply_run", lambda *_: 1 / 0)
    assert main(["review"]) == 3
    assert "MULTIMIND_DEBUG=1" in capsys.readouterr().err


@pytest.mark.parametrize("key", [True, False])
def test_a_dry_run_estimates_without_a_request(models, monkeypatch, capsys, key):
    if not key:
        monkeypatch.delenv("OPENROUTER_API_KEY")
    assert (main(["review", "--dry-run", "--json", "plan.json"]), models.requests, reports()) == (0, [], [])
    plan = json.loads(Path("plan.json").read_text())
    clean, typical, contested = plan["range"]["clean"], plan["usage"], plan["range"]["contested"]
    assert [usage["calls"] for usage in (clean, typical, contested)] == [6, 12, 79]
    assert 0.1 < clean["cost_usd"] < typical["cost_usd"] < contested["cost_usd"] / 3 < 1
    out = capsys.readouterr().out
    assert all(words in out for words in ("Total: 12 calls", "is clean: 6 calls", "is contested: 79 calls"))


def test_no_look_up_shows_a_seat_what_is_kept_from_it(models, tmp_path):
    hidden = ["private/plan.py", "scratch.json", ".env.production", "link.py"]
    write({".github/multimind.yml": "panel: current\nignore: [private/**]\n", "open.txt": "PLAIN find\n"})
    write(dict.fromkeys([*hidden[:3], tmp_path / "outside.py"], "def find(): return 'MARKER'\n"))
    Path("link.py").symlink_to(tmp_path / "outside.py")
    git("add", ".github", "open.txt", hidden[0], *hidden[2:])
    git("commit", "-m", "More")
    models.script.lookups["critique"] = [
        [(kind, path) for kind in ("read", "before") for path in hidden],
        [("search", "return 'MARK"), ("symbol", "find"), ("read", "../outside.py"), ("read", "open.txt")],
    ]
    models.script.claims[0].extra["support"] = [
        {"path": path, "line": 1, "quote": "def find():"} for path in hidden
    ]
    assert main(["review"]) == 1
    seen = "".join(request.prompt for request in models.requests) + reports()[0].read_text()
    assert ("PLAIN" in seen, "MARKER" in seen) == (True, False)


@pytest.mark.parametrize(
    ("affordable", "saving", "first_look"),
    [
        ("", None, True),
        ("lookup_turns: 0", "get no look-ups", True),
        ("lookup_turns: 0\nfirst_look_tokens: 0", "no first look", False),
    ],
)
def test_near_the_cap_the_seats_read_less_and_people_are_told(models, capsys, affordable, saving, first_look):
    write({"shop/web.py": WEB})
    git("add", "shop/web.py")
    git("commit", "-m", "More")
    write({"../less.yml": f"panel: current\n{affordable}\n"})
    main(["review", "--dry-run", "--json", "plan.json", "--config", "../less.yml"])
    cap = json.loads(Path("plan.json").read_text())["usage"]["cost_usd"] / ESTIMATE_SHARE + 1e-6
    write({".github/multimind.yml": f"panel: current\nmax_cost_usd: {cap}\n"})
    git("commit", "-m", "Cap", ".github")
    capsys.readouterr()
    assert (main(["review", "--dry-run"]), main(["review"])) == (0, 1)
    for text in (capsys.readouterr().out, reports()[0].read_text()):
        assert saving in text if saving else "To stay within" not in text
    assert ("look things up" in models.requests[0].prompt) == (saving is None)
    assert (CALL in models.requests[0].prompt) == first_look


def test_a_debate_over_the_cap_does_not_start(models, capsys):
    write({"cheap.yml": "panel: current\nmax_cost_usd: 0.1\n"})
    assert (main(["review", "change.diff", "--config", "cheap.yml"]), models.requests) == (3, [])
    assert "max_cost_usd is $0.10" in capsys.readouterr().err


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_writes_what_there_is(models, number):
    asked = threading.Event()
    models.script.fault = lambda request: (
        (asked.set() or faults.Trickle()) if request.shape == "ballot" else None
    )
    with subprocess.Popen([sys.executable, "-m", "bot", "review"], stderr=subprocess.PIPE) as process:
        assert asked.wait(60)
        process.send_signal(number)
        log = process.communicate(timeout=60)[1].decode()
    assert (process.returncode, "Traceback" in log) == (3, False)
    assert all(words in reports()[0].read_text() for words in ("SQL injection", number.name))


def test_a_terminal_gets_the_tree_and_the_box_and_no_foreign_escape(models):
    models.script.words["summary"] = "[bold red]Loud\x1b]0;title\x07[/]"
    models.script.lookups["critique"] = [[("read", "README.md"), ("search", "\x1b]0;title\x07")]]
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "bot", "review"]
    environ = os.environ | {"TERM": "xterm", "COLUMNS": "120"}
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=theirs, env=environ) as process:
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # how Linux ends a terminal's output
            while chunk := os.read(ours, 65536):
                shown += chunk
    text = shown.decode()
    assert process.returncode == 1
    assert all(
        words in text
        for words in ("Cautious Architect", "└──", "Turn 2", "╭", "docs/debates/", "[bold red]Loud")
    )
    assert "kimi looks up: read README.md" in text
    assert "\x1b]0;" not in text


FAULTS = [
    *(faults.Status(code) for code in (429, 500, 529)),
    *(faults.Text(text) for text in ("", "{", "[]", '{"votes": 1}', "\ud800")),
    *(
        faults.Drop(),
        faults.CutOff(),
        faults.Refusal(),
        faults.ErrorInside(),
        faults.WrongKey(),
        faults.NoCredit(),
    ),
    faults.OtherModel("other/model", {}),
]


@pytest.mark.parametrize("seeds", some_in_a_campaign([range(6)], [range(6, 100), range(100, 200)]))
@pytest.mark.journey
def test_soak_of_200_debates_with_a_fifth_of_the_calls_failing(models, monkeypatch, capsys, seeds):
    monkeypatch.setattr(retries, "WAITS", (0, 0))
    monkeypatch.setenv("MULTIMIND_DEBUG", "1")
    outcomes = set()
    for seed in seeds:
        dice = {seat: random.Random(f"{seed} {seat}") for seat in SEATS}
        models.script.claims = [injection(by=SEATS, vote=("critical", "minor")[seed % 2])]
        models.script.fault = lambda r, dice=dice: (
            dice[r.seat].choice(FAULTS) if dice[r.seat].random() < 0.2 else None
        )
        status = main(["review", "change.diff", "--json", "result.json"])
        result = json.loads(Path("result.json").read_text())
        finishers = result["record"]["debates"][0].get("finishers", [])
        assert Path(result["report"]).read_text().count("<summary>Round") == 5
        assert status == ((1, 0)[seed % 2] if len(finishers) >= 3 else 3), seed
        outcomes.add(len(finishers))
    assert len(outcomes) > 1  # seats really did drop out
    assert "Traceback" not in capsys.readouterr().err


def test_a_closed_progress_pipe_loses_no_paid_debate(models):
    closed = threading.Event()
    models.script.fault = lambda request: None if closed.wait(60) else faults.Drop()
    with subprocess.Popen([sys.executable, "-m", "bot", "review"], stderr=subprocess.PIPE) as process:
        process.stderr.readline()
        process.stderr.close()
        closed.set()
    assert (process.returncode, len(reports())) == (1, 1)


def test_json_does_not_replace_a_document(models):
    write({"a.md": PRD, "b.md": PRD})
    assert (main(["prd", "--json", "a.md", "b.md"]), Path("a.md").read_text()) == (2, PRD)


@pytest.mark.journey
def test_the_users_own_key_reaches_no_model(models, monkeypatch):
    own = "made-up.key-0123456789"  # in no format that masking knows
    monkeypatch.setenv("MULTIMIND_INHOUSE_KEY", own)
    write({"shop/ai.py": f'client = ZhipuAI("{own}")\n'})
    main(["review"])
    assert own not in "".join(request.prompt for request in models.requests)


def test_a_placeholder_key_does_not_unblock_a_finding(models, monkeypatch):
    monkeypatch.setenv("MULTIMIND_INHOUSE_KEY", "customer")  # any word of 8 letters, such as "password"
    assert main(["review"]) == 1


def test_an_untracked_nested_repository_is_listed(models, capsys):
    write({"service/app.py": "import os\n"})
    git("init", "service")
    main(["review", "--json", "-"])
    assert "service" in json.dumps(json.loads(capsys.readouterr().out)["not_read"]) + "".join(
        request.prompt for request in models.requests
    )


def test_init_action_fills_the_placeholder_as_init_said(models, capsys):
    main(["init"])
    assert "--action OWNER/REPO@REF writes it for you" in capsys.readouterr().out
    main(["init", "--action", "acme/multi-mind@v0"])
    assert "acme/multi-mind@v0" in Path(".github/workflows/multimind.yml").read_text()


def test_advice_says_that_a_retired_models_maker_needs_the_current_panel(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("ANTHROPIC", "OPENAI", "GEMINI"):
        monkeypatch.setenv(f"{name}_API_KEY", "made-up-key")
    assert main(["doctor"]) == 3
    assert "For gpt (panel: current): OPENAI_API_KEY" in capsys.readouterr().out


def test_doctor_calls_each_seat_from_the_command_line(models, capsys):
    assert main(["doctor", "--call"]) == 0
    assert sorted(request.seat for request in models.requests) == sorted(SEATS)
    assert "Seats that answered: 6 of 6" in capsys.readouterr().out


@pytest.mark.journey
def test_review_pr_keeps_the_users_own_ignore(world, monkeypatch, tmp_path):
    world.settings("panel: current\n")
    pull = world.github.open_pull({"private/pricing.py": "MARGIN = 'confidential'\n"} | OTHER)
    environ = world.environ(pull.event("opened"))
    for name, value in (environ | {"GITHUB_TOKEN": world.github.token}).items():
        monkeypatch.setenv(name, value)
    (tmp_path / ".github").mkdir(exist_ok=True)
    (tmp_path / ".github/multimind.yml").write_text("panel: current\nignore: ['private/**']\n")
    monkeypatch.chdir(tmp_path)
    assert main(["review", "--pr", f"{environ['GITHUB_REPOSITORY']}#{pull.number}"]) == 0
    assert "confidential" not in "".join(request.prompt for request in world.models.requests)
