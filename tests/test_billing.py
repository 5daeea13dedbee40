"""The cost benchmark's arithmetic, against sums worked out from the list prices."""

import json

import pytest

from benchmarks.billing import dollars_by_round
from tests.servers.models import Request

CLAUDE, GEMINI = "anthropic/claude-opus-5.5", "google/gemini-3.1-pro-preview"
MATERIAL, RESULTS = "m" * 40_000, "r" * 4000  # 10,000 and 1,000 tokens


def call(model, *texts, marked=False, asks=False, shape="critique"):
    blocks = [{"text": text} for text in texts]
    blocks[0] |= {"cache_control": {}} if marked else {}
    reply = {"choices": [{"message": {"content": json.dumps({"lookups": [{}] * asks})}}]}
    prompt = "".join(texts)
    details = {"model": model, "shape": shape, "schema": {"description": shape}, "prompt": prompt}
    body = {"messages": [{"content": blocks}]}
    return Request("openrouter", "", {}, body, **details, response=reply, input_tokens=len(prompt) // 4)


@pytest.mark.parametrize(
    ("model", "marked", "millionths"),
    [
        (CLAUDE, True, 10_000 * 5 + 10_000 * 0.2 + 1000 * 4 + 4000 * 20),
        (CLAUDE, False, 21_000 * 4 + 4000 * 20),
        (GEMINI, False, 11_000 * 2 + 10_000 * 0.2 + 4000 * 12),
    ],
)
def test_a_turn_of_look_ups_reads_the_cache_where_the_maker_would(model, marked, millionths):
    calls = [call(model, MATERIAL, marked=marked, asks=True), call(model, MATERIAL, RESULTS, marked=marked)]
    assert dollars_by_round(calls) == {1: pytest.approx(millionths / 1e6)}


def test_another_schema_reads_no_cache():
    dollars = dollars_by_round([call(GEMINI, MATERIAL), call(GEMINI, MATERIAL, shape="ballot")])
    assert dollars[2] == pytest.approx((10_000 * 2 + 2500 * 12) / 1e6)
