"""Makes each route's connector when it is first needed, so that an unused one costs no start-up time."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from bot.providers.embedded import Embedded
from bot.providers.exchange import Connector, Next, Quoted, TryError
from bot.providers.route import Route

if TYPE_CHECKING:
    import httpx


class Connectors:
    def __init__(self, environ: Mapping[str, str], embedded: Embedded | None) -> None:
        self.embedded = embedded
        self._environ = environ
        self._client: httpx.AsyncClient | None = None
        self._made: dict[str, Connector] = {}

    def of(self, route: Route) -> Connector:
        if route.seat not in self._made:
            self._made[route.seat] = self.embedded or self._make(route)
        return self._made[route.seat]

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()
        if self.embedded:
            await self.embedded.close()

    def _make(self, route: Route) -> Connector:
        if route.protocol == "cli":
            from bot.providers.programs import connect

            return connect(route, self._environ)
        from bot.providers.wire import anthropic, chat, gemini, http, responses

        try:
            self._client = self._client or http.new_client()
        except (OSError, ValueError, ImportError) as error:
            raise TryError(
                "No connection can be made ({detail}). Check SSL_CERT_FILE and the proxy variables.",
                then=Next.STOP,
                detail=Quoted(error),
            ) from None
        protocols: dict[str, Callable[[Route, httpx.AsyncClient], Connector]] = {
            "anthropic": anthropic.Anthropic,
            "responses": responses.Responses,
            "gemini": gemini.Gemini,
            "zai": chat.Zai,
            "openrouter": chat.OpenRouter,
            "compatible": chat.Chat,
        }
        return protocols[route.protocol](route, self._client)
