"""The way to one seat's model, fixed before the first round."""

from dataclasses import dataclass, field

from bot.providers.catalogue import Listing, LongRates, Model, Rates, same_model
from bot.providers.exchange import Tokens

TIMEOUT_SECONDS = 240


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
    lane: str = ""  # routes in one lane share its limit on parallel calls
    parallel: int = 4
    own_limit: bool = False  # the settings gave `parallel`
    timeout: float = TIMEOUT_SECONDS
    rates: Rates | None = None
    long_rates: LongRates | None = None
    own_price: bool = False  # the settings' price beats the service's bill
    output_cap: int | None = None
    max_text_chars: int | None = None
    upgrade: bool = False  # `panel: current` would give this seat a newer model

    @property
    def name(self) -> str:
        return self.listing.name

    def accepts(self, answered: str) -> bool:
        """A server of the user's own may name its model as it likes."""
        names = (self.name, *self.model.aliases)
        return self.protocol == "compatible" or any(same_model(name, answered) for name in names)

    def cost(self, tokens: Tokens) -> float | None:
        if tokens.billed_usd is not None and not self.own_price:
            return tokens.billed_usd
        rates = self.long_rates if self.long_rates and tokens.input > self.long_rates.above else self.rates
        if rates is None:
            return None
        fresh = max(tokens.input - tokens.cached - tokens.cache_write, 0)
        cached = tokens.cached * (rates.input if rates.cached is None else rates.cached)
        written = tokens.cache_write * (rates.cache_write or rates.input)
        return rates.of(fresh, tokens.output) + (cached + written) / 1e6
