"""Replies as server-sent events, which is how the makers' command-line programs ask for them."""

import json


def from_a_program(request):
    return "stream" in request.body or is_streamed(request)


def is_streamed(request):
    return bool(request.body.get("stream")) or ":streamGenerateContent" in request.path


def all_text(value):
    """A program wraps the prompt in its own way, so every string in the request counts."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(map(all_text, value))
    return value if isinstance(value, str) else ""


def as_stream(protocol, reply):
    if protocol == "gemini":
        return f"data: {json.dumps(reply)}\n\n".encode()
    events = _anthropic(reply) if protocol == "anthropic" else _responses(reply)
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events).encode()


def _anthropic(reply):
    yield {"type": "message_start", "message": reply | {"content": [], "stop_reason": None}}
    for block in reply["content"][1:]:
        yield {"type": "content_block_start", "index": 0, "content_block": block | {"text": ""}}
        yield {"type": "content_block_delta", "index": 0, "delta": block | {"type": "text_delta"}}
        yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": reply["stop_reason"]}, "usage": reply["usage"]}
    yield {"type": "message_stop"}


def _responses(reply):
    yield {"type": "response.created", "response": reply | {"output": [], "status": "in_progress"}}
    for index, item in enumerate(reply["output"]):
        yield {"type": "response.output_item.done", "output_index": index, "item": item}
    yield {"type": f"response.{reply['status']}", "response": reply}
