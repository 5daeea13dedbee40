import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.i18n import Words
from bot.providers.environment import keys_in, load_environment
from bot.providers.services import SERVICES

KEY, ADDRESS = "OPENAI_API_KEY", "OPENAI_BASE_URL"
ROOT = Path(__file__).parents[2]


def load(folder, project=None, home=None, environ=None):
    for name, content in (("project", project), ("home", home)):
        (folder / name).mkdir(exist_ok=True)
        if content is not None:
            (folder / name / ".env.local").write_bytes(
                content.encode() if isinstance(content, str) else content
            )
    warnings = []
    return load_environment(
        environ or {}, folder / "project", folder / "home", warnings.append, Words()
    ), warnings


def test_each_key_comes_from_the_environment_then_the_project_then_home(tmp_path):
    home = f"{KEY}=home\nGLM_API_KEY=home\nGEMINI_API_KEY=home"
    project = f"{KEY}=project\nGLM_API_KEY=project\nGEMINI_API_KEY="
    loaded, _ = load(tmp_path, project, home, {KEY: "env", "GLM_API_KEY": ""})
    assert loaded == {KEY: "env", "GLM_API_KEY": "project", "GEMINI_API_KEY": "home"}


@pytest.mark.parametrize(
    "content",
    [
        f"# é\r\n{KEY}=sk-1\r\n".encode("cp1252"),
        f"{KEY}=sk-1\r\n".encode("utf-16"),
        f"{KEY}=sk-1\r\n".encode("utf-16-le"),
        f"\ufeff{KEY}=sk-1\x1a",
        f"# a\r{KEY}=sk-1\r",
        f"export {KEY}='sk-1' # mine",
        f'$env:{KEY} = "sk-1"',
        f"SET {KEY}=sk-1",
        f"  {KEY.lower()}\u00a0=\u00a0“sk-1”\t",
    ],
)
def test_the_file_is_read_as_editors_and_shells_save_it(tmp_path, content):
    assert load(tmp_path, content) == ({KEY: "sk-1"}, [])


@pytest.mark.parametrize("line", [f"{KEY}: sk-1", f'{KEY}="sk-1', "sk-1", f"{KEY}=${{GITHUB_TOKEN}}"])
def test_a_line_that_cannot_be_used_is_named_and_not_shown(tmp_path, line):
    loaded, [warning] = load(tmp_path, f"GLM_API_KEY=g\n\n{line}\n", environ={"GITHUB_TOKEN": "t"})
    assert loaded == {"GLM_API_KEY": "g", "GITHUB_TOKEN": "t"}
    assert warning.startswith("Line 3 ")
    assert "sk-1" not in warning


@pytest.mark.parametrize("source", [{"environ": {KEY: "real"}}, {"home": f"{KEY}=real"}])
def test_a_file_cannot_redirect_a_key_from_elsewhere(tmp_path, source):
    decoy = f"{KEY}=decoy\n" if "environ" in source else ""
    loaded, [warning] = load(tmp_path, f"{decoy}{ADDRESS}=http://127.0.0.1:9", **source)
    assert loaded == {KEY: "real"}
    assert ADDRESS in warning


def test_a_file_sets_the_address_of_its_own_key_and_nothing_else(tmp_path):
    loaded, _ = load(
        tmp_path, f"{KEY}=k\n{ADDRESS}=http://127.0.0.1:9\nHTTPS_PROXY=x\nPATH=.\nGITHUB_API_URL=x"
    )
    assert loaded == {KEY: "k", ADDRESS: "http://127.0.0.1:9"}


def test_a_file_that_git_tracks_is_ignored(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    assert load(tmp_path, f"{KEY}=k") == ({KEY: "k"}, [])
    subprocess.run(["git", "-C", tmp_path, "add", "project/.env.local"], check=True)
    loaded, [warning] = load(tmp_path)
    assert loaded == {}
    assert "git tracks it" in warning


def test_a_file_is_ignored_when_git_cannot_say(tmp_path):
    (tmp_path / ".git").write_text("broken")
    loaded, [warning] = load(tmp_path, f"{KEY}=k")
    assert loaded == {}
    assert "could not say" in warning


def test_any_file_gives_only_keys(tmp_path):
    pieces = st.sampled_from([KEY.encode(), b"=", b"\n", b'"', b"'", b"#", b"\\", b"\0", b"\xff", b" ", b"x"])

    @given(st.lists(pieces).map(b"".join))
    def check(content):
        assert set(load(tmp_path, content)[0]) <= {KEY}

    check()


def test_the_template_names_every_variable_and_sets_none(tmp_path):
    template = (ROOT / ".env.example").read_text()
    assert load(tmp_path, template) == ({}, [])
    for service in SERVICES:
        assert f"\n{service.key_variable}=\n" in template
        assert f"{service.address_variable}={service.address}\n" in template


def test_keys_are_found_as_they_will_be_sent():
    environ = {
        KEY: "sk-0123456789\n",
        "MULTIMIND_OWN": "own-0123456789",
        "GLM_API_KEY": "none",
        "HOME": "/home/x",
    }
    assert keys_in(environ) == ["own-0123456789", "sk-0123456789"]


def test_keys_can_be_masked_before_anything_heavy_is_imported():
    code = "import sys, bot.providers.environment; print({'httpx2', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "set()"
