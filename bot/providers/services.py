"""Loads the hosted services and the makers' programs from `data/services.yml`."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot import data


@dataclass(frozen=True)
class Service:
    protocol: str
    label: str
    prefix: str
    address: str
    keys_page: str
    parallel: int = 8

    @property
    def key_variable(self) -> str:
        return f"{self.prefix}_API_KEY"

    @property
    def address_variable(self) -> str:
        return f"{self.prefix}_BASE_URL"

    @property
    def action_input(self) -> str:
        return f"{self.prefix.lower()}-api-key"


@dataclass(frozen=True)
class Program:
    command: str
    label: str
    package: str
    login: str  # the command that logs in
    credentials: Sequence[str]  # the variables that it may see, beside its maker's key


_LISTED = data.load("services.yml")
OPENROUTER = Service(**_LISTED["openrouter"])
MAKERS = {maker: Service(**facts) for maker, facts in _LISTED["makers"].items()}
PROGRAMS = {maker: Program(**facts) for maker, facts in _LISTED["programs"].items()}
SERVICES = (*MAKERS.values(), OPENROUTER)
WORKSPACE_VARIABLE = "ANTHROPIC_WORKSPACE_ID"
