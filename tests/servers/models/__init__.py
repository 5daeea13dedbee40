"""A scripted model service on loopback that speaks all five protocols. Its replies are no model's opinion."""

from tests.servers.models.script import (
    CutOff,
    Drop,
    ErrorInside,
    NoCredit,
    OtherModel,
    Raw,
    Refusal,
    Request,
    Retired,
    Slow,
    Status,
    Text,
    TooLong,
    Trickle,
    WrongKey,
)
from tests.servers.models.server import KEYS, ModelServer

__all__ = [
    "KEYS",
    "CutOff",
    "Drop",
    "ErrorInside",
    "ModelServer",
    "NoCredit",
    "OtherModel",
    "Raw",
    "Refusal",
    "Request",
    "Retired",
    "Slow",
    "Status",
    "Text",
    "TooLong",
    "Trickle",
    "WrongKey",
]
