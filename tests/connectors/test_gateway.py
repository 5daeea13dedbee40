"""A real LiteLLM proxy stands between us and the stand-in, as a company's gateway would."""

import contextlib
import json
import socket
import subprocess
import time
from pathlib import Path

import httpx2
import pytest

from bot.cli import main
from tests.cast import Cast
from tests.conftest import CLOSED_PORT
from tests.evaluate.running import diff
from tests.providers.asking import GOOD, ask_once, in_turn, question
from tests.servers.models import KEYS, CutOff, ModelServer, Refusal, Status, TooLong, protocols
from tests.shop import BAD_ORDERS, ORDERS, injection
from tests.tools import litellm

pytestmark = pytest.mark.campaign

KEY = "sk-dummy-gateway-key-0123456789"
# For each of our models: LiteLLM's name for its maker, and the stand-in's protocol and path.
BEHIND = {
    "claude-opus-5-5": ("anthropic", "anthropic", "/anthropic"),
    "gpt-6.2-sol": ("openai", "responses", "/v1"),
    "gemini-3.1-pro-preview": ("gemini", "gemini", "/gemini/v1beta"),
    "glm-5.3": ("openai", "zai", "/zai/api/paas/v4"),
    "house-model": ("openai", "responses", "/v1"),
}
SEATS = ["claude", "gpt", "gemini", "glm", "inhouse"]
every_seat = pytest.mark.parametrize("seat", SEATS)


@pytest.fixture(scope="module")
def models():
    with ModelServer(None) as server, pytest.MonkeyPatch.context() as patched:
        # The stand-in knows only the parameters that we send, and the proxy adds some of its own.
        patched.setattr(protocols, "only", lambda body, names: None)
        yield server


@pytest.fixture(scope="module")
def gateway(models, tmp_path_factory):
    """Starts the proxy with its own price list and no telemetry, and gives its address."""
    folder = tmp_path_factory.mktemp("gateway")
    listed = [
        {
            "model_name": name,
            "litellm_params": {
                "model": f"{maker}/{name}",
                "api_base": models.url + path,
                "api_key": KEYS[wire],
                # The stand-in then checks that the schema and the prompt came through.
                "extra_headers": {"user-agent": "multimind/through-litellm"},
            },
        }
        for name, (maker, wire, path) in BEHIND.items()
    ]
    config = {
        "model_list": listed,
        "general_settings": {"master_key": KEY},
        "litellm_settings": {"telemetry": False},
        "router_settings": {"num_retries": 0, "disable_cooldowns": True},
    }
    (folder / "config.yml").write_text(json.dumps(config))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environ = {
        "HOME": str(folder),
        "LITELLM_MODE": "PRODUCTION",  # it then reads no .env file
        "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
        # Whatever else it tried to fetch would end on loopback.
        "HTTP_PROXY": CLOSED_PORT,
        "HTTPS_PROXY": CLOSED_PORT,
        "NO_PROXY": "127.0.0.1",
    }
    command = [litellm(), "--config", "config.yml", "--host", "127.0.0.1", "--port", str(port)]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=environ, stdout=log, stderr=log) as process,
    ):
        try:
            address = f"http://127.0.0.1:{port}"
            assert has_started(process, address), (folder / "log").read_text()
            yield address
        finally:
            process.kill()


def has_started(process, address):
    for _ in range(600):
        with contextlib.suppress(httpx2.TransportError):
            return httpx2.get(f"{address}/health/liveliness", trust_env=False).is_success
        if process.poll() is not None:
            break
        time.sleep(0.5)
    return False


def variables(gateway):
    addresses = {"ANTHROPIC": gateway, "OPENAI": gateway, "GEMINI": gateway, "GLM": f"{gateway}/v1"}
    return (
        {f"{name}_BASE_URL": address for name, address in addresses.items()}
        | {f"{name}_API_KEY": KEY for name in addresses}
        | {"MULTIMIND_INHOUSE_KEY": KEY}
    )


def custom_seat(gateway):
    route = {"route": "openai-compatible", "base_url": gateway, "model": "house-model"}
    return route | {"key_env": "MULTIMIND_INHOUSE_KEY", "persona": "Sceptic"}


@pytest.fixture
def ask(models, gateway):
    def ask(seat, *outcomes):
        models.script, models.requests = in_turn(*outcomes), []
        return ask_once(
            variables(gateway), question(seat), custom_seat(gateway) if seat == "inhouse" else None
        )

    return ask


def test_a_whole_debate_goes_through_it_on_five_protocols(models, gateway, tmp_path, monkeypatch):
    models.script, models.requests = Cast(injection()), []
    monkeypatch.chdir(tmp_path)
    for name, value in variables(gateway).items():
        monkeypatch.setenv(name, value)
    Path("team.yml").write_text(json.dumps({"panel": "current", "seats": {"inhouse": custom_seat(gateway)}}))
    Path("change.diff").write_text(diff("shop/orders.py", ORDERS, BAD_ORDERS))
    status = main(["review", "change.diff", "--config", "team.yml", "--json", "result.json"])
    result = json.loads(Path("result.json").read_text())
    assert [seat["id"] for seat in result["seats"] if seat["status"] == "active"] == SEATS, result["seats"]
    assert (status, [point["priority"] for point in result["points"]]) == (1, ["P0"])
    assert result["usage"]["calls"] == len(models.requests)
    counted = {seat["id"]: seat["usage"]["input_tokens"] for seat in result["seats"] if seat["id"] in SEATS}
    served = {
        seat: sum(request.input_tokens for request in models.requests if request.model == model)
        for seat, model in zip(SEATS, BEHIND, strict=True)
    }
    # Z.AI sends its usage unasked, so the proxy drops it. Our estimate must then err high.
    assert counted.pop("glm") >= served.pop("glm") > 0
    assert counted == served


@every_seat
@pytest.mark.parametrize("fault", [Status(429), Status(500), CutOff(json.dumps(GOOD)), Refusal()])
def test_a_passing_fault_behind_it_costs_one_try(ask, models, seat, fault):
    asked = ask(seat, fault, GOOD)
    assert asked.reply, asked.seat.reason
    assert (asked.reply.model_dump(), asked.seat.usage.calls, len(models.requests)) == (GOOD, 2, 2)


@every_seat
def test_a_lasting_fault_keeps_its_cause_in_the_gateways_words(ask, seat):
    asked = ask(seat, TooLong())
    assert (asked.reply, asked.seat.status) == (None, "out")
    assert "context_tokens" in asked.seat.reason
