"""Our requests and the stand-in's replies, held to the types in the makers' own SDKs."""

import collections.abc
import json
import types
import typing

import pytest
from pydantic import TypeAdapter
from typing_extensions import get_type_hints, is_typeddict

from bot.providers.schema import strict_schema
from bot.replies import Arguments, Ballot, Critique, Ranking, Synthesis
from tests.providers.asking import GOOD, HTTP_SEATS, ask_over, in_turn, question
from tests.servers.models import CutOff, ModelServer, Refusal

SHAPES = (Critique, Ballot, Arguments, Ranking, Synthesis)
pytestmark = pytest.mark.campaign  # importing the three SDKs takes seconds


def fits(value, kind):
    """Pydantic would pass over unknown keys, and check an Iterable only when it is read."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin in (typing.Required, typing.NotRequired, typing.Annotated):
        return fits(value, inner[0])
    if origin in (typing.Union, types.UnionType):
        return any(fits(value, choice) for choice in inner)
    if origin is typing.Literal:
        return value in inner
    if is_typeddict(kind):
        hints = get_type_hints(kind, include_extras=True)
        required = {name for name, hint in hints.items() if typing.get_origin(hint) is typing.Required}
        whole = isinstance(value, dict) and required <= set(value) <= set(hints)
        return whole and all(fits(item, hints[name]) for name, item in value.items())
    if origin in (list, collections.abc.Iterable, collections.abc.Sequence):
        return isinstance(value, list) and all(fits(item, inner[0]) for item in value)
    return isinstance(value, origin or kind)


def exchanges(protocol, panel="current"):
    """A first try, one with less reasoning, and one that is answered."""
    with ModelServer(in_turn(CutOff(), Refusal(), GOOD)) as server:
        ask_over(server, protocol, question(HTTP_SEATS[protocol], ids=("F1",)), panel=panel)
    assert len(server.requests) == 3
    return [(request.body, request.response, request.events) for request in server.requests]


@pytest.mark.parametrize("panel", ["classic", "current"])
def test_anthropic(panel):
    from anthropic.types import Message, RawMessageStreamEvent
    from anthropic.types.message_create_params import MessageCreateParamsStreaming as Params

    for body, response, events in exchanges("anthropic", panel):
        assert fits(body, Params)
        Message.model_validate(response)
        TypeAdapter(list[RawMessageStreamEvent]).validate_python([e for e in events if e["type"] != "ping"])
    assert not fits(body | {"output_config": {"effort": "some"}}, Params)
    assert not fits(body | {"system": [{"type": "text", "text": "", "cache": True}]}, Params)


@pytest.mark.parametrize("shape", SHAPES)
def test_anthropics_sdk_would_strip_no_rule_from_our_schemas(shape):
    from anthropic import transform_schema

    # It drops the type beside an enum, which says nothing that the enum does not.
    ours = json.dumps(strict_schema(shape)).replace('"type": "string", "enum"', '"enum"')
    assert transform_schema(strict_schema(shape)) == json.loads(ours)


def test_openai_responses():
    from openai.types.responses import Response, ResponseStreamEvent
    from openai.types.responses.response_create_params import ResponseCreateParamsStreaming as Params

    for body, response, events in exchanges("responses"):
        assert fits(body, Params)
        assert body["store"] is False
        Response.model_validate(response)
        TypeAdapter(list[ResponseStreamEvent]).validate_python(events)


@pytest.mark.parametrize(
    ("protocol", "extensions"),
    [("compatible", ()), ("openrouter", ("provider", "reasoning", "session_id")), ("zai", ("thinking",))],
)
def test_chat_completions(protocol, extensions):
    from openai.types.chat import ChatCompletion, ChatCompletionChunk
    from openai.types.chat.completion_create_params import CompletionCreateParamsStreaming as Params

    for body, response, events in exchanges(protocol):
        assert fits({name: value for name, value in body.items() if name not in extensions}, Params)
        if response["choices"][0]["finish_reason"] != "sensitive":  # Z.AI's own word
            ChatCompletion.model_validate(response)
            TypeAdapter(list[ChatCompletionChunk]).validate_python(events[:-1])


@pytest.mark.filterwarnings("error::UserWarning")  # how this SDK reports an unknown enum value
def test_gemini():
    from google.genai import types as genai

    for body, response, events in exchanges("gemini"):
        assert set(body) == {"contents", "systemInstruction", "generationConfig"}
        for content in (body["systemInstruction"], *body["contents"]):
            genai.Content.model_validate(content)
        genai.GenerationConfig.model_validate(body["generationConfig"])
        for one in (response, *events):
            genai.GenerateContentResponse.model_validate(one)
