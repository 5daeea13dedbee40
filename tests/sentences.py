"""Collects every sentence that the code can show, for the translations to be held to."""

import ast
import builtins
from pathlib import Path

import bot
from bot import data


def sentences():
    found = {}
    for file in sorted(Path(bot.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            for argument in _templates(node):
                found |= dict.fromkeys(_literals(argument))
    personas = [seat["persona"] for seat in data.load("panels.yml")["seats"].values()]
    return [*found, *personas, *data.load("secrets.yml")["tokens"]]


def _templates(node):
    if not isinstance(node, ast.Call):
        return []
    name = ast.unparse(node.func)
    if name.endswith("say.count"):
        return node.args[1:3]
    last = name.rpartition(".")[2]
    ours = last.endswith("Error") and not hasattr(builtins, last)
    if last == "NotTestedError":  # its argument is a code
        return []
    return node.args[:1] if last in ("say", "phrase", "__init__") or ours else []


def _literals(node):
    if isinstance(node, ast.IfExp):
        return [*_literals(node.body), *_literals(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []
