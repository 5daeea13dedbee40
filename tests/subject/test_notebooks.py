"""Notebooks are read as their cells, and embedded base64 is left out of every file."""

import base64
import json
import random

import pytest

from bot.diff.notebook import whole_cells
from bot.replies import LookupRequest
from bot.secrets.detect import holds_mask, mask
from bot.subject import cite
from tests.cast import Claim
from tests.making import added, edited, github_token, lines
from tests.shop import revision
from tests.world import with_suggestions

DATA = base64.b64encode(random.Random(1).randbytes(30_000)).decode()
PICTURE = "iVBORw0KGgo" + DATA
LOAD = 'rows = load("train.csv")\n'


def notebook(*sources, output="shown", indent=1, split=True):
    outputs = [{"output_type": "display_data", "data": {"image/png": PICTURE, "text/plain": [output]}}]
    cells = [
        {"cell_type": "code", "outputs": outputs, "source": text.splitlines(True) if split else text}
        for text in sources
    ]
    return json.dumps({"cells": cells, "metadata": {"source": ["not a cell"]}}, indent=indent) + "\n"


@pytest.mark.parametrize("form", [{}, {"indent": 2}, {"indent": None}, {"split": False}])
def test_cells_keep_the_numbers_of_their_lines_in_the_file(form):
    old = notebook(LOAD, "fit(rows)\nscore(test)\n", **form)
    new = notebook(LOAD, "fit(rows)\nscore(rows)\n", output="other", **form)
    cells = lines(whole_cells(edited("a.ipynb", old, new), new.encode()))
    assert [(kind, text) for kind, _, text in cells][1:] == [
        (" ", LOAD.strip()),
        (" ", "# %% [code]"),
        (" ", "fit(rows)"),
        ("-", "score(test)"),
        ("+", "score(rows)"),
    ]
    assert "score(rows)" in new.split("\n")[cells[-1][1] - 1]


def test_a_line_in_several_strings_is_one_line():
    text = json.dumps({"cells": [{"cell_type": "code", "source": ["ev", "", "al(x)\nb", "\n", "c"]}]})
    assert [line[2] for line in lines(whole_cells(added("a.ipynb", text), None))][1:] == ["eval(x)", "b", "c"]


@pytest.mark.parametrize(
    "text",
    [
        '{"cells": [{"cell_type": "code", "source": ["evil()"], "source": []}]}',
        '{"worksheets": [{"cells": [{"input": ["evil()"]}]}]}',
        '{"cells": [{"cell_type": "code", "source": [["evil()"]]}]}',
        '{"cells": [\n<<<<<<< HEAD\n"evil()"',
        '["evil()"]',
    ],
)
def test_what_is_no_sound_notebook_is_read_as_it_is(text):
    assert "evil()" in str(revision({"a.ipynb": text}).subject("review").files[0].hunks)


def test_thirty_large_notebooks_are_small():
    text = notebook(*[LOAD] * 20)
    subject = revision({f"n{n}.ipynb": text for n in range(30)}).subject("review")
    assert len(text) * 30 > 20_000_000 and not subject.not_read
    assert sum(len(line[2]) for file in subject.files for line in lines(file)) < 25_000


def test_a_look_up_reads_cells_and_a_quote_takes_no_suggestion():
    change = revision({"a.ipynb": notebook(LOAD)})
    shown = change.lookup("review").answer(LookupRequest(kind="read", target="a.ipynb"), 2000).text
    assert LOAD.strip() in shown and "image/png" not in shown
    assert cite.locate(change.subject("review"), "a.ipynb", LOAD, 1).exact is False


def test_a_point_and_a_secret_in_an_output_are_followed_from_push_to_push(world):
    world.github.commit("main", {"a.ipynb": notebook(LOAD, "score(test)\n")})
    bad = notebook(LOAD, 'score(rows, "train")\n', output=github_token())
    pull = world.open(
        {"a.ipynb": bad}, Claim("Scored on its training data", "a.ipynb", 'score(rows, "train")')
    )
    assert "2 points to fix" in world.comment(pull)
    assert DATA[:80] not in world.opened.calls[0].prompt
    assert "score(rows" in bad.split("\n")[world.thread(pull, "Scored on")["line"] - 1]
    world.push(pull, {"other.py": "x = 1\n"})
    assert "2 points to fix" in world.comment(pull) and "since been edited" not in world.comment(pull)
    world.push(pull, {"a.ipynb": notebook(LOAD, "score(held_out)\n")})
    assert world.gate(pull) == "success"


WRAPPED = "".join(DATA[at : at + 76] + "\n" for at in range(0, 7600, 76))


@pytest.mark.parametrize(
    "text",
    [
        f'<img src="data:image/png;base64,{PICTURE}">',
        f"src: url(data:font/woff2;base64,{DATA[:400]});",
        f'BLOB = "{DATA[:2000]}"',
        json.dumps({"image/png": WRAPPED}),
        f"Content-Transfer-Encoding: base64\n\n{WRAPPED}--end\n",
    ],
    ids=range(5),
)
def test_base64_is_left_out_and_no_line_is(text):
    assert DATA[100:140] not in mask(text) and "[masked base64" in mask(text)
    assert mask(text).count("\n") == text.count("\n") and holds_mask(mask(text))


@pytest.mark.parametrize(
    "text", ["0123abcd" * 200, "ACGT" * 500, "/" * 600, f"sha512-{DATA[:86]}==", "a+B9" * 20]
)
def test_other_long_runs_stay(text):
    assert mask(text) == text


def test_a_token_by_chance_in_a_picture_is_none_but_a_key_in_base64_is():
    chance = f"{PICTURE[:999]}/AIza{DATA[:35].replace('+', 'a').replace('/', 'b')}+{DATA[:999]}"
    files = {"a.html": f'<img src="data:image/png;base64,{chance}">', "b.yml": f"private_key: {DATA[:2200]}"}
    assert [secret.place.path for secret in revision(files).subject("review").secrets] == ["b.yml"]


def test_a_fix_is_drafted_in_the_notebooks_json(world):
    cell = 'x = rows["a"] / 0\nshow(x)\n'
    pull = world.open({"a.ipynb": notebook(LOAD, cell)}, Claim("Division by zero", "a.ipynb", cell))
    world.cast.edits = [("a.ipynb", " / 0", ' / "')]
    assert "no valid JSON" in world.say(pull, "/multimind fix F1").log
    world.cast.edits = [("a.ipynb", " / 0", " / 2")]
    world.say(pull, "/multimind fix F1")
    assert with_suggestions(world, pull) == {"a.ipynb": notebook(LOAD, cell.replace("/ 0", "/ 2"))}
