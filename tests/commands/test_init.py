import json
import re
import shlex
from types import SimpleNamespace

import pytest
import yaml

from bot.cli import main, parser
from bot.commands import init as command
from bot.commands.init import PLACEHOLDER, SKILL, WORKFLOW
from bot.settings import DEFAULT_PATH, Settings, parse_settings
from tests.tools import run
from tests.world import open_world

FORKS = ".github/workflows/multimind.forks.yml"
ACTION = ("--action", "acme/multi-mind@v0")


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.delenv("GITHUB_SERVER_URL", raising=False)
    return folder


@pytest.fixture
def init(project, capsys):
    def init(*flags, status=0):
        assert main(["init", *flags]) == status
        return "".join(capsys.readouterr())

    return init


def files_in(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_text() for file in folder.rglob("*") if file.is_file()
    }


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def step(project):
    return yaml.safe_load((project / WORKFLOW).read_text())["jobs"]["debate"]["steps"][0]


def test_it_writes_its_files_at_the_top_and_says_what_is_left(project, init, monkeypatch):
    run("git", "init", project)
    write(project, {"docs/CODEOWNERS": "", "docs/checkout-prd.md": "", "docs/debates/1-prd.md": ""})
    before = files_in(project)
    monkeypatch.chdir(project / "docs")
    said = init(*ACTION)
    assert files_in(project).keys() - before.keys() == {WORKFLOW, FORKS, DEFAULT_PATH}
    assert step(project)["uses"] == ACTION[1]
    for words in ("OPENROUTER_API_KEY", "multimind/gate", "multimind/reports", "add to docs/CODEOWNERS"):
        assert words in said
    assert re.findall(r"(?m)^  (\S+\.md)$", said) == ["docs/checkout-prd.md"]
    assert PLACEHOLDER not in said and "not a git repository" not in said


def test_without_an_address_the_first_step_is_to_give_one(project, init):
    said = init()
    assert step(project)["uses"] == PLACEHOLDER
    assert f"replace {PLACEHOLDER}" in said and "not a git repository" in said


@pytest.mark.parametrize(
    ("url", "revision", "uses"),
    [
        ("https://github.com/acme/bot.git", "v0.1.0", "acme/bot@v0.1.0"),
        ("ssh://git@github.com/acme/bot", None, "acme/bot@abc123"),
        ("https://git.example/acme/bot", "v0", PLACEHOLDER),
    ],
)
def test_a_copy_installed_from_github_names_itself(project, init, monkeypatch, url, revision, uses):
    origin = json.dumps({"url": url, "vcs_info": {"commit_id": "abc123", "requested_revision": revision}})
    monkeypatch.setattr(
        command.metadata, "distribution", lambda _: SimpleNamespace(read_text=lambda _: origin)
    )
    init()
    assert step(project)["uses"] == uses


@pytest.mark.parametrize("value", ["", "acme/bot", "bot@v1", "a/b@v1\nrun: x", "a/b@${{ x }}", "a/../b@v1"])
def test_a_bad_address_writes_nothing(project, init, value):
    assert "OWNER/REPO@REF" in init("--action", value, status=2)
    assert files_in(project) == {}


def test_it_overwrites_only_when_forced(project, init):
    theirs = {
        WORKFLOW: "name: Mine\n",
        FORKS: "name: Mine\n",
        DEFAULT_PATH: "prd_paths: [product/*.md]\n",
        SKILL: "Mine\n",
    }
    theirs |= {f"product/{n:02}.md": "" for n in range(12)}
    write(project, theirs)
    said = init(*ACTION, "--skill")
    assert (files_in(project), said.count("--force replaces it")) == (theirs, 4)
    assert "  product/09.md\n  and 2 more files" in said
    assert init(*ACTION, "--force").count("Replaced") == 3
    assert (step(project)["uses"], (project / SKILL).read_text()) == (ACTION[1], "Mine\n")
    assert init(*ACTION).count("is up to date") == 3


def test_it_never_writes_through_a_link(project, init, tmp_path):
    write(tmp_path, {"elsewhere": "Mine\n"})
    (project / WORKFLOW).parent.mkdir(parents=True)
    (project / WORKFLOW).symlink_to(tmp_path / "elsewhere")
    (project / DEFAULT_PATH).symlink_to(tmp_path / "absent")
    init(*ACTION)
    init(*ACTION, "--force")
    assert ((tmp_path / "elsewhere").read_text(), (tmp_path / "absent").exists()) == ("Mine\n", False)


@pytest.mark.parametrize(
    ("files", "words"), [({".github": "a file"}, "cannot be written"), ({DEFAULT_PATH: "pannel: x"}, "panel")]
)
def test_an_obstacle_is_explained_and_nothing_changes(project, init, files, words):
    write(project, files)
    assert words in init(*ACTION, status=2)
    assert files_in(project) == files


@pytest.mark.parametrize("language", ["fr", "no"])  # YAML would read a bare `no` as false
def test_the_language_goes_into_the_settings(project, init, language):
    init(*ACTION, "--language", language)
    assert parse_settings((project / DEFAULT_PATH).read_bytes()).language == language


def test_every_example_in_the_settings_is_valid_and_states_the_default_where_there_is_one(project, init):
    init(*ACTION)
    settings = parse_settings(re.sub(r"(?m)^#(?=\w|  )", "", (project / DEFAULT_PATH).read_text()).encode())
    changed = {
        name for name in settings.model_fields_set if getattr(settings, name) != getattr(Settings(), name)
    }
    assert changed == {
        "panel",
        "skip",
        "ignore",
        "allow_secrets",
        "max_cost_usd_per_month",
        "prd_paths",
        "knowledge",
        "instructions",
        "seats",
        "fail_on",
        "effort",
    }
    assert len(settings.model_fields_set) == len(changed) + 9


def test_the_skill_runs_commands_that_exist_and_only_when_asked(project, init):
    init(*ACTION, "--skill")
    _, head, body = (project / SKILL).read_text().split("---\n", 2)
    assert {"name": "multi-mind", "disable-model-invocation": True}.items() <= yaml.safe_load(head).items()
    named = {
        parser().parse_args(shlex.split(words)).command for words in re.findall("`multimind (.+?)`", body)
    }
    assert named == {"review", "findings", "prd", "doctor"}


def test_the_pull_request_that_adds_the_bot_is_debated_by_the_current_panel(project, init, tmp_path):
    init(*ACTION)
    with open_world(tmp_path) as world:
        pull = world.github.open_pull(files_in(project))
        ran = world.run(pull.event("opened"), panel=step(project)["with"]["panel"])
        assert (world.gate(pull), ran.result["verdict"]) == ("success", "pass")
        assert len({call.seat for call in ran.calls}) == 6
        assert not any("opus-4" in call.model for call in ran.calls)


@pytest.mark.parametrize(
    ("author", "files", "gate"),
    [
        ("dependabot[bot]", ["web/package.json", "web/package-lock.json"], "success"),
        (
            "dependabot[bot]",
            ["api/requirements/dev.txt", "requirements-dev.txt", "go.mod", "go.sum"],
            "success",
        ),
        ("dependabot[bot]", [".github/workflows/ci.yml", "Dockerfile", "app/App.csproj"], "success"),
        ("dependabot[bot]", ["package.json", "shop/orders.py"], "error"),
        ("author", ["package.json"], "error"),
    ],
)
def test_dependabots_bumps_pass_with_no_key(project, init, tmp_path, author, files, gate):
    init(*ACTION)
    with open_world(tmp_path) as world:
        world.settings((project / DEFAULT_PATH).read_text().replace("fail_on: never", "fail_on: p0"))
        pull = world.github.open_pull({name: f"{name}\n" for name in files}, author=author)
        assert (world.run(pull.event("opened"), keys=False).calls, world.gate(pull)) == ([], gate)


def test_a_named_job_gets_its_own_workflow_settings_and_concurrency_group(project, capsys):
    assert main(["init", "--action", "acme/multi-mind@v0", "--name", "Payments"]) == 0
    text = (project / ".github/workflows/multimind-payments.yml").read_text()
    job = yaml.safe_load(text)["jobs"]["debate"]
    inputs = job["steps"][0]["with"]
    assert (inputs["name"], (project / inputs["config"]).is_file()) == ("payments", True)
    assert job["concurrency"]["group"].startswith("multimind/payments-${{")
    assert all(
        f"'/multimind/payments {verb}'" in job["concurrency"]["group"] for verb in ("waive", "override")
    )
    assert "require the status check multimind/gate/payments" in capsys.readouterr().out
    assert not (project / WORKFLOW).exists()
    assert main(["init", "--name", "../x"]) == 2


@pytest.mark.parametrize(
    ("remote", "variable", "server"),
    [
        ("https://github.com/acme/shop.git", "", ""),
        ("git@GitHub.com:acme/shop.git", "https://git.example", ""),
        ("ssh://git@ssh.github.com:443/acme/shop", "", ""),
        ("git@github.com-work:acme/shop", "", ""),
        ("acme@acme.ghe.com:acme/shop", "", ""),
        ("work:acme/shop", "", ""),
        ("/srv/shop.git", "", ""),
        ("git@github.work:acme/shop", "https://github.com", ""),
        ("https://me:hunter2@git.example:8443/acme/shop", "", "git.example"),
        ("git@github.company.example:acme/shop", "", "github.company.example"),
        ("https://ghe/acme/shop", "", "ghe"),
        ("work:acme/shop", "https://git.example", "git.example"),
    ],
)
def test_the_workflow_suits_the_remotes_host(project, init, monkeypatch, remote, variable, server):
    run("git", "init", project)
    run("git", "remote", "add", "backup", "https://elsewhere.example/acme/shop")
    run("git", "remote", "add", "origin", remote)
    monkeypatch.setenv("GITHUB_SERVER_URL", variable)
    said = init(*ACTION)
    job = yaml.safe_load((project / WORKFLOW).read_text())["jobs"]["debate"]
    expected = (False, ["self-hosted", "linux"]) if server else (True, "ubuntu-latest")
    assert ("queue" in job["concurrency"], job["runs-on"]) == expected
    assert re.findall(r"(\S+) is taken for GitHub Enterprise Server", said) == ([server] if server else [])
    assert "hunter2" not in said


def test_a_kept_workflow_that_the_server_would_refuse_is_named(project, init, monkeypatch):
    assert "No remote names a host" in init(*ACTION)
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://git.example")
    assert "that server will not run it" in init(*ACTION)
    assert "that server will not run it" not in init(*ACTION, "--force")


@pytest.mark.parametrize(("name", "gate"), [("package.json", "success"), ("shop/orders.py", "error")])
def test_renovates_bumps_pass_with_no_debate(project, init, tmp_path, name, gate):
    init(*ACTION)
    with open_world(tmp_path) as world:
        world.settings((project / DEFAULT_PATH).read_text().replace("fail_on: never", "fail_on: p0"))
        pull = world.github.open_pull({name: "x = 1\n"}, author="renovate[bot]")
        assert (world.run(pull.event("opened"), keys=False).calls, world.gate(pull)) == ([], gate)


def test_it_writes_the_trial_that_it_recommends(project, init):
    said = init(*ACTION)
    assert said.index("multimind stats") < said.index("`fail_on: p0`") < said.index("require the status")
    fail_on = parse_settings((project / DEFAULT_PATH).read_bytes()).fail_on
    assert (fail_on.review, fail_on.prd) == ("never", "never")
