import json
import os
import threading

import pytest

from bot.debate.context import SubjectCall
from bot.errors import UserError
from bot.providers.attempt import Attempt
from bot.providers.local.connector import messages
from bot.providers.local.model import find_local_model
from bot.providers.panel import open_panel
from bot.record.panel import Call
from bot.replies import Ballot, Critique
from bot.settings import Settings
from tests.providers.asking import ignore, question

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
UNUSED = ("notes", "lookups", "support", "stands_without_rule", "caused_by_change", "fixed_by_change")
pytest.importorskip("mistralrs", reason="needs the extra local")


def test_local_fills_three_free_seats_and_no_others():
    with open_panel(Settings(), {"OPENROUTER_API_KEY": "k"}, local=SMALL) as panel:
        seats = panel.seats()
    assert [seat.id for seat in seats] == ["claude", "gpt", "deepseek"]
    assert {(seat.model, seat.window, seat.price.of(9, 9)) for seat in seats} == {(SMALL, 6144, 0)}


def test_the_context_is_read_from_a_folder_or_an_earlier_download(tmp_path):
    folder = tmp_path / "hub/models--maker--model/snapshots/abc"
    folder.mkdir(parents=True)
    (folder / "config.json").write_text(json.dumps({"max_position_embeddings": 2048}))
    assert find_local_model(str(folder), {}).window == 1536
    assert find_local_model("maker/model", {"HF_HOME": str(tmp_path)}).window == 1536


def test_the_default_is_a_gguf_file_on_the_hub():
    model = find_local_model("", {})
    assert (model.source, model.gguf) == ("unsloth/Qwen3.5-4B-GGUF", "Qwen3.5-4B-Q4_K_M.gguf")


@pytest.mark.parametrize("name", ["change.diff", "./missing/folder", "models/missing.gguf", "/"])
def test_what_is_no_model_is_refused_at_once(name):
    with pytest.raises(UserError, match="is not a model"):
        find_local_model(name, {})


def test_only_the_end_of_the_prompt_differs_between_seats():
    call = Call("gpt", Ballot, "Rules.\n\nYou are the Perfectionist.\n\nMore rules.", "Code.", "Task.")
    texts = [message["content"] for message in messages(Attempt(call), "Perfectionist")]
    assert texts == ["Rules.\n\nMore rules.", "Code.\n\nTask.\n\nYou are the Perfectionist."]


def test_a_tiny_model_reads_the_code_after_its_task():
    call = Call("gpt", Critique, "Rules.", "Code.", "Task.")
    assert messages(Attempt(call), "Perfectionist", terse=True)[1]["content"] == "Task.\n\nCode."


def test_a_model_that_cannot_load_is_explained(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    with open_panel(Settings(), os.environ, local=str(tmp_path)) as panel:
        assert panel.ask([question("claude"), question("gpt")], ignore) == [None, None]
        assert all("could not be loaded" in seat.reason for seat in panel.seats()[:2])
        with pytest.raises(UserError, match="no .safetensors file"):  # noqa: RUF043
            panel.prepare()


@pytest.mark.campaign
@pytest.mark.real_model
def test_the_real_model_fills_a_ballot_and_stops_on_a_halt():
    call = SubjectCall("claude", Ballot, "Vote.", "Code.", "Task.", ("F1", "F2"), without=frozenset(UNUSED))
    with open_panel(Settings(), os.environ, local=SMALL) as panel:
        [ballot] = panel.ask([call], ignore)
        assert [vote.id for vote in ballot.votes] == ["F1", "F2"]
        assert panel.seats()[0].usage.output_tokens > 20
        threading.Timer(0.1, panel.halt, ("Enough.",)).start()
        assert panel.ask([question("gpt", Critique, "x = 1\n" * 1000)], ignore) == [None]
        assert panel.halted() == "Enough."
