"""An event that needs no debate does not load what a debate needs."""

import subprocess
import sys

from tests.shop import BAD_ORDERS, injection
from tests.tools import ROOT

LIST = "import sys; from bot.cli import main; assert main(['action']) == 0; print(*sys.modules)"
FOR_A_DEBATE = {
    "asyncio",
    "httpx2",
    "bot.pipeline",
    "bot.providers.panel",
    "bot.code.lookup",
    "bot.debate.critique",
}


def loaded(world, event):
    command = [sys.executable, "-c", LIST]
    done = subprocess.run(command, env=world.environ(event), cwd=ROOT, capture_output=True, check=True)
    return set(done.stdout.decode().splitlines()[-1].split())


def test_only_a_debate_loads_the_providers(world):
    world.cast.claims = [injection()]
    pull = world.github.open_pull({"shop/orders.py": BAD_ORDERS})
    assert loaded(world, pull.event("opened")) >= FOR_A_DEBATE

    assert not loaded(world, pull.say("Thanks.")) & {*FOR_A_DEBATE, "github", "pydantic", "yaml"}

    world.github.commit("main", {"README.md": "# Newer\n"})
    pull.rebase()
    assert not loaded(world, pull.event("synchronize")) & FOR_A_DEBATE
    assert world.gate(pull) == "failure"

    waiver = pull.say(f"/multimind waive {world.id_of(pull, 'SQL')} The input is a constant.")
    assert not loaded(world, waiver) & FOR_A_DEBATE
    assert world.gate(pull) == "success"
