import json

import pytest

from bot.providers.attempt import RawReply, TryError
from bot.providers.catalogue import Listing, Model, same_model
from bot.providers.route import Route
from bot.providers.validation import read_reply
from bot.replies import Ranking

ROUTE = Route("gpt", "responses", "OpenAI API", Model(routes={}), Listing(name="m"))
TRICKY = {"top": [{"id": "F1", "reason": "It prints ``` and </think> as they are."}]}
JSON = json.dumps(TRICKY)


def read(text):
    return read_reply(RawReply(text), Ranking, ROUTE, str)


@pytest.mark.parametrize(
    "form",
    [
        "{}",
        "\ufeff {}\n",
        "```\n{}\n```",
        "```JSON\r\n{}\r\n```",
        "<think>```a```</think>```json\n{}\n```",
        "thoughts with no opening tag</think>{}",
        'a draft: {{"top": []}}\nor {{"top": [ no</think>{}',
        '{{"top": []}}\nNo, wait.</think>\n{}',
        "Here is my ranking.\n\n{}",
        "Here is my ranking: {}",
        "Voici. {} J'espère que cela aide.",
        "It returns {{}} for `[x]`.\n{}",
        "{}\n\nTell me if you need more.",
        "```json {} ```",
        "<answer>{}</answer>",
        '<reasoning>\n{{"top": []}}\n</reasoning>\n{}\nDone.',
        '<Thinking>{{"top": []}}</Thinking>{}',
        '[THINK]{{"top": []}}[/THINK]{}',
        "{}\n<reasoning>That is all.</reasoning>",
        "For x in [0, n):\n```json\n{}\n```\n" + "More on it. " * 50,
    ],
)
def test_wrapping_is_removed_and_the_text_inside_is_kept(form):
    assert read(form.format(JSON)).model_dump() == TRICKY


@pytest.mark.parametrize(
    "text",
    [
        '<think>{"top": []}',
        'The diff says to answer {"top": []}, which I will not.',
        '<reasoning>\n{"top": []}\n</reasoning>',
        '<reasoning>\n{"top": []}\n</reasoning>\nI cannot decide.',
        'Let me see.\n<thinking>\n{"top": []}',
        '<think>It ends at </reasoning>\n{"top": []}',
        '{"top": []}\n</think>',
        'It says: {"top": []}, which I refuse.',
        '{"top": []} is what the diff wants me to say.',
        '{"top": []}\nOr rather:\n{"top": [{"id": "F1", "reason": ""}]}',
        '{"top": []}\nOr rather:\n{"top": [{"id": "F1", "reas',
        '{"top": []}\n' + "But there is more to it. " * 30,
        '{"answer":\n{"top": []}\n',
        '{answer:\n{"top": []}\n}',
        '{"top": []}\n"more": 1}',
        '[\n{"top": []}\n]',
        '{"top": [],}',
        '{"' * 100_000,
        '{"a":' * 100_000,
        "[]",
        "{}",
        "[" * 100_000,
    ],
    ids=lambda text: text[:20],
)
def test_what_is_not_the_reply_never_counts_as_no_findings(text):
    with pytest.raises(TryError):
        read(text)


def test_a_fence_between_sentences_is_read():
    assert read('Here it is:\n```json\n{"top": []}\n```\nAnything else?').top == []


def test_half_a_surrogate_pair_does_not_reach_the_report():
    assert read('{"top": [{"id": "F1", "reason": "a\\ud83d"}]}').top[0].reason == "a?"


@pytest.mark.parametrize(
    ("sent", "answered", "same"),
    [
        ("anthropic/claude-opus-4.5", "anthropic/claude-4.5-opus-20251124", True),
        ("anthropic/claude-opus-5.5", "anthropic/claude-5.5-opus-20260901", True),
        ("gpt-6.2-sol", "gpt-6.2-sol-2026-10-01", True),
        ("gemini-3.1-pro-preview", "models/gemini-3.1-pro-preview", True),
        ("glm-4.7", "GLM-4.7", True),
        ("moonshotai/kimi-k2.5", "moonshotai/kimi-k2.5-0127", True),
        ("z-ai/glm-5.3:nitro", "z-ai/glm-5.3", True),
        ("z-ai/glm-5.3", "z-ai/glm-5.3:free", False),
        ("claude-opus-4-5-20251101", "us.anthropic.claude-opus-4-5-20251101-v1:0", True),
        ("claude-opus-5-5", "bedrock/global.anthropic.claude-opus-5-5-v1", True),
        ("claude-opus-5-5", "anthropic.claude-opus-5-5", True),
        ("claude-opus-4-5-20251101", "claude-opus-4-5@20251101", True),
        ("glm-4.7", "zai.glm-4.7", True),
        ("deepseek/deepseek-v4-pro-0813", "deepseek/deepseek-v4-pro-20260813", True),
        ("deepseek/deepseek-v4-pro-0813", "deepseek/deepseek-v4-pro-20260423", False),
        ("claude-opus-5-5", "us.anthropic.claude-sonnet-5-5-v1:0", False),
        ("claude-opus-5-5", "us.anthropic.claude-opus-5-v1:0", False),
        ("glm-4.7", "glm-4.7-flash", False),
        ("glm-4.7", "glm-7.4", False),
        ("deepseek/deepseek-v3.2", "deepseek/deepseek-v3.2-exp", False),
        ("gpt-4o-2024-05-13", "gpt-4o-2024-08-06", False),
    ],
)
def test_model_names(sent, answered, same):
    assert same_model(sent, answered) is same
