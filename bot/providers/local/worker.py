"""Runs the local model in a process of its own, so that a halt can end it in mid-sentence.

Started as a script with a source, a GGUF file's name or "", and "disk" or "hub".
It answers each line of JSON on standard input with one line of JSON.
"""

import json
import os
import queue
import sys
import threading
from pathlib import Path
from typing import Any, TextIO

MAX_TOKENS = 8192
SAMPLING: dict[str, Any] = {"temperature": 0.7, "top_k": 40, "top_p": 0.9}


def download(repository: str, gguf: str) -> str:
    """Downloads the model. mistral.rs could, but it does not trust the certificates that a proxy needs."""
    from huggingface_hub import snapshot_download

    wanted = [gguf] if gguf else ["*.json", "*.safetensors", "*.jinja", "tokenizer.model"]
    return str(
        snapshot_download(repository, allow_patterns=wanted, ignore_patterns=None if gguf else ["*/*"])
    )


def weight_bytes(folder: str, gguf: str) -> int:
    weights = [Path(folder, gguf)] if gguf else list(Path(folder).glob("*.safetensors"))
    if not weights:
        raise ValueError("it has no .safetensors file; for GGUF, name the file")
    return sum(file.stat().st_size for file in weights)


def load(folder: str, gguf: str) -> Any:
    import mistralrs

    which: Any = mistralrs.Which
    if gguf:
        model = which.GGUF(quantized_model_id=folder, quantized_filename=gguf)
    else:
        model = which.Plain(model_id=folder, dtype=mistralrs.ModelDType.F32)
    return mistralrs.Runner(which=model, token_source="none", prefix_cache_n=4)


def complete(runner: Any, request: dict[str, Any]) -> dict[str, Any]:
    import mistralrs

    response = runner.send_chat_completion_request(
        mistralrs.ChatCompletionRequest(
            model="default",
            messages=request["messages"],
            grammar_type="json_schema",
            grammar=json.dumps(request["schema"]),
            max_tokens=MAX_TOKENS,
            enable_thinking=False,
            **SAMPLING,
        )
    )
    return {
        "text": response.choices[0].message.content,
        "finish": response.choices[0].finish_reason,
        "input": response.usage.prompt_tokens,
        "output": response.usage.completion_tokens,
    }


def read_requests(requests: "queue.SimpleQueue[bytes]") -> None:
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)  # the panel is gone, perhaps killed


def write_reply(out: TextIO, message: dict[str, Any]) -> None:
    print(json.dumps(message), file=out, flush=True)


def main(source: str, gguf: str, place: str) -> None:
    out = os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)  # mistral.rs logs to standard output
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=read_requests, args=(requests,), daemon=True).start()
    try:
        folder = source if place == "disk" else download(source, gguf)
        os.dup2(nowhere, 2)
        size = weight_bytes(folder, gguf)
        runner = load(folder, gguf)
    except BaseException as error:  # a panic in Rust is no Exception
        write_reply(out, {"error": str(error) or type(error).__name__})
        os._exit(1)
    write_reply(out, {"size": size})
    while True:
        request = json.loads(requests.get())
        request["schema"]["x-guidance"] = {"whitespace_flexible": False}
        try:
            write_reply(out, complete(runner, request))
        except Exception as error:
            write_reply(out, {"error": str(error) or type(error).__name__})


if __name__ == "__main__":
    main(*sys.argv[1:])
