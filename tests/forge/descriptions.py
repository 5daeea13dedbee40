"""GitHub's own descriptions of its API and its events, from npm."""

import json
import re
from functools import cache
from urllib.parse import unquote

import graphql
from jsonschema import Draft4Validator

from tests.tools import npm_package

# The description marks the parameters that may hold a slash.
_MULTI_SEGMENT = "x-multi-segment"


@cache
def openapi():
    text = (npm_package("@octokit/openapi") / "generated" / "api.github.com.json").read_bytes()
    return json.loads(text, object_hook=_as_json_schema)


@cache
def graphql_schema():
    text = (npm_package("@octokit/graphql-schema") / "schema.graphql").read_text(encoding="utf-8")
    return graphql.build_schema(text, assume_valid=True)


def examples(name):
    text = (npm_package("@octokit/webhooks-examples") / "api.github.com" / "index.json").read_bytes()
    return next(event["examples"] for event in json.loads(text) if event["name"] == name)


def operation_of(request):
    """The operation, and the values in its path. Of those that match, the most literal one wins."""
    matching = [
        (len(re.sub("{.*?}", "", template)), operation, found.groupdict())
        for template, pattern, operation in _operations(request.method.lower())
        if (found := pattern.fullmatch(request.path))
    ]
    return max(matching, key=lambda match: match[0])[1:] if matching else (None, {})


def breaches(request):
    """Every way in which a request, or the reply to it, departs from the descriptions."""
    if request.path == "/graphql":
        return list(_graphql_breaches(request.body))
    operation, values = operation_of(request)
    if operation is None:
        return [f"{request.method} {request.path} is not described"]
    found = [*_request_breaches(request, operation, values), *_reply_breaches(request, operation)]
    return [f"{operation['operationId']}: {breach}" for breach in found]


def _as_json_schema(node):
    if node.get("nullable") is True:
        return {"anyOf": [{"type": "null"}, {name: node[name] for name in node if name != "nullable"}]}
    return node


def _resolved(node):
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    return openapi()["components"][kind][name]


def _parameters(operation):
    return {one["name"].replace("-", "_"): one for one in map(_resolved, operation.get("parameters", ()))}


@cache
def _operations(method):
    def pattern(template, parameters):
        def group(found):
            name = found[1].replace("-", "_")
            return f"(?P<{name}>{'.+' if parameters.get(name, {}).get(_MULTI_SEGMENT) else '[^/]+'})"

        return re.compile(re.sub("{(.*?)}", group, template))

    return [
        (template, pattern(template, _parameters(item[method])), item[method])
        for template, item in openapi()["paths"].items()
        if method in item
    ]


def _errors(value, schema):
    validator = Draft4Validator(schema | {"components": openapi()["components"]})
    return [f"{error.json_path}: {error.message[-300:]}" for error in validator.iter_errors(value)]


def _request_breaches(request, operation, values):
    parameters = _parameters(operation)
    for name, text in (values | request.query).items():
        if name not in parameters:
            yield f"there is no parameter {name}"
            continue
        schema = _resolved(parameters[name]["schema"])
        yield from _errors(
            int(text) if schema.get("type") == "integer" and text.isdigit() else unquote(text), schema
        )
    if "requestBody" in operation:
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        yield from _errors(request.body, schema)
        yield from _unknown_fields(request.body, schema)
    elif request.body is not None:
        yield "it takes no body"


def _unknown_fields(value, schema):
    """GitHub ignores them, so a misspelt optional field would go unnoticed."""
    schema = _resolved(schema)
    if isinstance(value, list) and "items" in schema:
        for item in value:
            yield from _unknown_fields(item, schema["items"])
    elif isinstance(value, dict) and "properties" in schema:
        for name, inner in value.items():
            known = schema["properties"].get(name)
            yield from _unknown_fields(inner, known) if known else [f"there is no field {name}"]


def _reply_breaches(request, operation):
    described = operation["responses"].get(str(request.status))
    if described is None:
        if request.status < 400:  # the description lists only some of an operation's errors
            yield f"it never answers {request.status}"
    elif content := _resolved(described).get("content", {}).get("application/json"):
        yield from _errors(request.reply.body, content["schema"])
    elif request.status < 400 and request.reply.body is not None:
        yield "its reply has no body"


def _graphql_breaches(body):
    document = graphql.parse(body["query"])
    errors = graphql.validate(graphql_schema(), document)
    if not errors:  # with nothing to resolve, only an error about the variables has no path
        result = graphql.execute_sync(graphql_schema(), document, variable_values=body.get("variables"))
        errors = [error for error in result.errors or () if not error.path]
    return (error.message for error in errors)
