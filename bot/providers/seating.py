"""Gives each seat the first route that is configured and still serves its model. Makes no request."""

import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from bot.errors import ExplainedError
from bot.providers import failures
from bot.providers.catalogue import Listing, Model, Persona, catalogue
from bot.providers.environment import value_of
from bot.providers.local.model import LocalModel
from bot.providers.route import Route
from bot.providers.services import MAKERS, OPENROUTER, PROGRAMS, WORKSPACE_VARIABLE, Service
from bot.providers.wire.addresses import base_address
from bot.record.panel import Price, Seat
from bot.settings import SeatSettings, Settings

ORDER = ("api", "openrouter", "cli")
LOCAL_TIMEOUT_SECONDS = 900
STREAM_SHARE = 0.5  # of the deadline, for one reply that keeps coming
WARNING_DAYS = 30


@dataclass(frozen=True)
class SeatRoute:
    seat: Seat
    route: Route | None = None


def seat_panel(
    settings: Settings, environ: Mapping[str, str], today: date, in_action: bool
) -> list[SeatRoute]:
    seating = _Seating(settings, environ, today, in_action)
    configs = dict.fromkeys(catalogue().seats, SeatSettings()) | settings.seats
    return [seating.seat_route(name, config) for name, config in configs.items() if config.enabled]


def seat_local(settings: Settings, local: LocalModel) -> list[SeatRoute]:
    """Gives three seats to the local model, and seats no others whatever keys there are."""
    configs = {name: settings.seats.get(name, SeatSettings()) for name in catalogue().local.seats}
    model = Model(routes={}, window=local.window)
    seat_routes = []
    for name, config in configs.items():
        route = Route(
            seat=name,
            protocol="embedded",
            label="embedded",
            model=model,
            listing=Listing(name=local.name),
            limit_group="embedded",
            parallel=1,
            timeout=max(config.timeout_seconds or 0, LOCAL_TIMEOUT_SECONDS),
            rates=Price(input=0, output=0),
            max_text_chars=config.max_text_chars,
        )
        seat_routes.append(
            SeatRoute(_with_route(_seat(name, config, local.name), route, local.window), route)
        )
    return seat_routes


@dataclass(frozen=True)
class _Seating:
    settings: Settings
    environ: Mapping[str, str]
    today: date
    in_action: bool

    def seat_route(self, name: str, config: SeatSettings) -> SeatRoute:
        wanted = config.model or catalogue().seats[name].models[self.settings.panel]
        seat = _seat(name, config, wanted)
        try:
            is_custom = config.route == "openai-compatible"
            route = (
                self._custom_server(name, config, wanted)
                if is_custom
                else self._first_route(name, config, wanted)
            )
        except ExplainedError as problem:
            return SeatRoute(seat.but(status="out", reason=problem.words(self.settings.say)))
        route = _with_config(
            replace(route, stream_timeout=self.settings.deadline_minutes * 60 * STREAM_SHARE), config
        )
        context = config.context_tokens
        window = context - _reply_tokens(route, context) if context else route.model.window
        return SeatRoute(_with_route(seat, route, window).but(warning=self._warning(route)), route)

    def _warning(self, route: Route) -> str | None:
        day = route.listing.ends or route.listing.due
        if day is None or (day - self.today).days > WARNING_DAYS:
            return None
        return failures.ending(route, day, self.today).words(self.settings.say)

    def _custom_server(self, seat: str, config: SeatSettings, wanted: str) -> Route:
        key = self._key(config.key_env or "")
        if config.key_env and not key:
            raise ExplainedError(
                "{variable} is not set. Set it to the server's key.", variable=config.key_env
            )
        setting = f"seats.{seat}.base_url"
        address = base_address("compatible", config.base_url or "", setting)
        return Route(
            seat=seat,
            protocol="compatible",
            label="openai-compatible",
            model=Model(routes={}),
            listing=Listing(name=wanted),
            address=address,
            address_variable=setting,
            key=key,
            key_variable=config.key_env or f"seats.{seat}.key_env",
            limit_group=address,
            max_text_chars=config.max_text_chars,
        )

    def _first_route(self, seat: str, config: SeatSettings, wanted: str) -> Route:
        model = catalogue().find(wanted) or _uncatalogued_model(seat, wanted)
        kinds = [kind for kind in ORDER if kind in model.routes and config.route in (None, kind)]
        if not kinds:
            raise ExplainedError(
                "{model} has no {route} route. Remove seats.{seat}.route, or set it to one of: {routes}.",
                model=wanted,
                route=config.route,
                seat=seat,
                routes=", ".join(model.routes),
            )
        can_upgrade = bool(model.successor and not config.model)
        # A pinned route is tried past its date: a gateway may serve a model for longer than its maker.
        live = [kind for kind in kinds if config.route or self.today < (model.routes[kind].ends or date.max)]
        for kind in live:
            if route := self._route(seat, model, kind):
                return replace(route, can_upgrade=can_upgrade)
        for kind in kinds:
            if kind not in live and (route := self._route(seat, model, kind)):
                raise failures.retired(replace(route, can_upgrade=can_upgrade))
        raise self._not_configured(model, live)

    def _route(self, seat: str, model: Model, kind: str) -> Route | None:
        service = OPENROUTER if kind == "openrouter" else MAKERS[model.maker]
        key = self._key(service.key_variable)
        route = Route(
            seat=seat,
            protocol=service.protocol,
            label=service.label,
            model=model,
            listing=model.routes[kind],
            address_variable=service.address_variable,
            key=key,
            key_variable=service.key_variable,
            limit_group=service.label,
            parallel=service.parallel,
            rates=model.price,
            long_rates=model.long_price,
            output_cap=model.output_cap,
            timeout=model.timeout,
        )
        if key and service.protocol == "anthropic":
            route = replace(route, workspace=self._key(WORKSPACE_VARIABLE))
        if kind != "cli":
            return replace(route, address=self._address(service)) if key else None
        program = PROGRAMS[model.maker]
        if not (path := shutil.which(program.command, path=self.environ.get("PATH", ""))):
            return None
        path = str(Path(path).absolute())  # the program starts in another folder
        route = replace(
            route, protocol="cli", label=program.label, program=path, limit_group=path, parallel=2
        )
        if value_of(self.environ, service.address_variable):
            route = replace(route, address=self._address(service))
        # Without a key the program runs on a subscription, whose price for a call nobody knows.
        return route if key else replace(route, rates=None, long_rates=None)

    def _address(self, service: Service) -> str:
        given = value_of(self.environ, service.address_variable) or service.address
        return base_address(service.protocol, given, service.address_variable)

    def _key(self, variable: str) -> str:
        key = value_of(self.environ, variable)
        if not re.fullmatch(r"[!-~]*", key):
            raise ExplainedError(
                "{variable} holds a space, a line break or a character that no key has. Paste the key again.",
                variable=variable,
            )
        return key

    def _not_configured(self, model: Model, kinds: list[str]) -> ExplainedError:
        services = [MAKERS[model.maker] if kind == "api" else OPENROUTER for kind in kinds if kind != "cli"]
        names = [s.action_input if self.in_action else s.key_variable for s in services]
        if not names:
            program = PROGRAMS[model.maker]
            return ExplainedError(
                "{command} is not on PATH. Install it with: npm install -g {package}",
                command=program.command,
                package=program.package,
            )
        either = ExplainedError("{one} or {other}", one=names[0], other=names[-1]) if names[1:] else names[0]
        if self.in_action:
            return ExplainedError("No key. Give the action the input {names}.", names=either)
        if "cli" in kinds:
            command = PROGRAMS[model.maker].command
            return ExplainedError("No key. Set {names}, or install {command}.", names=either, command=command)
        return ExplainedError("No key. Set {names}.", names=either)


def _uncatalogued_model(seat: str, name: str) -> Model:
    """Describes a model that only the settings name. It is the seat's maker's unless it names another."""
    persona = catalogue().seats.get(seat)
    usual = catalogue().find(persona.models["current"]) if persona else None
    if usual is None or "/" in name:
        return Model(routes={"openrouter": Listing(name=name)})
    names = {kind: f"{usual.maker}/{name}" if kind == "openrouter" else name for kind in usual.routes}
    return Model(maker=usual.maker, routes={kind: Listing(name=sent) for kind, sent in names.items()})


def _reply_tokens(route: Route, context: int) -> int:
    return min(context // 4, route.model.output_cap)


def _with_config(route: Route, config: SeatSettings) -> Route:
    if config.price:
        route = replace(
            route, rates=Price(**config.price.model_dump()), long_rates=None, price_is_configured=True
        )
    if config.parallel:
        limit_group = route.limit_group if route.protocol == "compatible" else route.seat
        route = replace(route, parallel=config.parallel, limit_group=limit_group, parallel_is_configured=True)
    if config.context_tokens:
        route = replace(route, output_cap=_reply_tokens(route, config.context_tokens))
    if config.timeout_seconds:
        route = replace(route, timeout=config.timeout_seconds, stream_timeout=config.timeout_seconds)
    return route


def _seat(name: str, config: SeatSettings, model: str) -> Seat:
    persona: Persona = catalogue().seats.get(name, catalogue().custom_seat)
    focus = f"Look hardest where this role would: {config.persona or persona.persona}."
    return Seat(
        id=name,
        emoji=persona.emoji,
        persona=config.persona or persona.persona,
        focus={"review": focus, "prd": focus} if config.persona or not persona.focus else persona.focus,
        weight={mode: getattr(config.weight, mode, None) or usual for mode, usual in persona.weight.items()},
        model=model,
        route="",
    )


def _with_route(seat: Seat, route: Route, window: int) -> Seat:
    return seat.but(
        model=route.name, route=route.label, window=window, price=route.rates, long_price=route.long_rates
    )
