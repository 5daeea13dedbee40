"""Makes each route's connector when it is first needed, so that an unused one costs no start-up time."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from bot.providers.attempt import Connector
from bot.providers.local.connector import LocalConnector
from bot.providers.route import Route

if TYPE_CHECKING:
    import httpx2


class Connectors:
    def __init__(self, environ: Mapping[str, str], local: LocalConnector | None) -> None:
        self.local = local
        self._environ = environ
        self._client: httpx2.AsyncClient | None = None
        self._made: dict[str, Connector] = {}

    def of(self, route: Route) -> Connector:
        if route.seat not in self._made:
            self._made[route.seat] = self.local or self._make(route)
        return self._made[route.seat]

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()
        if self.local:
            await self.local.close()

    def _make(self, route: Route) -> Connector:
        if route.protocol == "cli":
            from bot.providers.programs import connect

            return connect(route, self._environ)
        from bot.providers.wire import anthropic, chat, client, gemini, openrouter, responses, zai

        self._client = self._client or client.new_client()
        protocols: dict[str, Callable[[Route, httpx2.AsyncClient], Connector]] = {
            "anthropic": anthropic.Anthropic,
            "responses": responses.Responses,
            "gemini": gemini.Gemini,
            "zai": zai.Zai,
            "openrouter": openrouter.OpenRouter,
            "compatible": chat.Chat,
        }
        return protocols[route.protocol](route, self._client)
