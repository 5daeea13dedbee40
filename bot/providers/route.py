"""Describes how one seat's model is reached. It is fixed before the first round."""

from dataclasses import dataclass, field

from bot.providers.attempt import Tokens
from bot.providers.catalogue import TIMEOUT_SECONDS, Listing, Model, same_model
from bot.record.panel import LongPrice, Price, price_at


@dataclass(frozen=True)
class Route:
    seat: str
    protocol: str  # which connector speaks it
    label: str
    model: Model
    listing: Listing
    program: str = ""  # its path, on a command-line route
    address: str = ""  # empty where a program uses its own
    address_variable: str = ""
    key: str = field(default="", repr=False)
    key_variable: str = ""
    workspace: str = ""  # Anthropic's, for a key that spans several
    limit_group: str = ""  # routes in one group share a limit on parallel calls
    parallel: int = 4
    parallel_is_configured: bool = False  # the settings gave `parallel`
    timeout: float = TIMEOUT_SECONDS  # for the first words of a stream, or all of a reply in one piece
    stream_timeout: float = 0  # for a stream that keeps coming, where that is more
    rates: Price | None = None
    long_rates: LongPrice | None = None
    price_is_configured: bool = False  # the settings' price beats the service's bill
    output_cap: int | None = None
    max_text_chars: int | None = None
    can_upgrade: bool = False  # `panel: current` would give this seat a newer model

    @property
    def name(self) -> str:
        return self.listing.name

    def accepts(self, answered: str) -> bool:
        """Tells whether a reply came from this model. A user's own server may call it anything."""
        names = (self.name, *self.model.aliases)
        return self.protocol == "compatible" or any(same_model(name, answered) for name in names)

    def cost(self, tokens: Tokens) -> float | None:
        if tokens.billed_usd is not None and not self.price_is_configured:
            return tokens.billed_usd
        rates = price_at(tokens.input, self.rates, self.long_rates)
        return rates.of(tokens.input, tokens.output, tokens.cached, tokens.cache_write) if rates else None
