import pytest

from bot.code.attributes import Attributes
from bot.code.trees import MAX_FILE_BYTES, MemoryTree

RULES = {".gitattributes": '"gen code/*" linguist-generated\nvault/** filter=crypt\n'}
PATHS = ["gen code/a.py", "vault/a.py", "app.py"]


def judged(files, paths=PATHS):
    """Returns the paths that are generated, and those that may be encrypted."""
    attributes = Attributes(MemoryTree(files), paths)
    questions = attributes.is_generated_or_vendored, attributes.may_be_encrypted
    return tuple(list(filter(question, paths)) for question in questions)


def test_a_path_outside_the_tree_spoils_no_other_answer():
    outside = ["../a.py", "/vault/a.py", "a\0b", "", "vault/../../a.py"]
    files = RULES | {"../.gitattributes": "* filter=crypt\n"}
    assert judged(files, [*outside, *PATHS]) == (["gen code/a.py"], ["vault/a.py"])


def test_rules_that_cannot_be_read_may_encrypt_everything_below_them():
    assert judged({"vault/.gitattributes": "#" * (MAX_FILE_BYTES + 1)}) == ([], ["vault/a.py"])


@pytest.mark.parametrize(("files", "encrypted"), [(RULES, PATHS), ({".gitattributes": "* text=auto\n"}, [])])
def test_without_git_no_file_is_excused_or_laid_open(monkeypatch, tmp_path, files, encrypted):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert judged(files) == ([], encrypted)
