"""Tells a person how to add seats to a panel that has too few."""

from collections.abc import Sequence
from datetime import UTC, date, datetime

from bot.i18n import Words
from bot.providers.catalogue import Model, catalogue
from bot.providers.services import MAKERS, OPENROUTER, PROGRAMS, Service
from bot.record.panel import Seat


def ways_to_add_seats(seats: Sequence[Seat], say: Words, *, in_action: bool = False) -> list[str]:
    """Lists the ways as plain lines, the quickest first. Each seat's own reason is not repeated."""
    models = {seat.id: catalogue().find(seat.model) for seat in seats if seat.status == "out"}
    today = datetime.now(UTC).date()
    # A maker that has retired a classic model can seat only its successor.
    makers = {
        f"{seat} (panel: current)" if _retired(model, today) else seat: model.maker
        for seat, model in models.items()
        if model
    }

    def name(service: Service) -> str:
        return service.action_input if in_action else service.key_variable

    lines = [
        say("One key seats all six: {name}, from {page}", name=name(OPENROUTER), page=OPENROUTER.keys_page)
    ]
    lines += [
        say("For {seat}: {name}, from {page}", seat=seat, name=name(service), page=service.keys_page)
        for seat, maker in makers.items()
        if (service := MAKERS.get(maker))
    ]
    if in_action:
        lines.append(
            say(
                "Save the key as a repository secret, and pass it to the action, as in {example}",
                example="openrouter-api-key: ${{ secrets.OPENROUTER_API_KEY }}",
            )
        )
    else:
        lines.append(say("Put keys in the environment, or in .env.local in the project or your home folder."))
        lines += [_subscription(seat, maker, say) for seat, maker in makers.items() if maker in PROGRAMS]
    if any(model and model.successor for model in models.values()):
        lines.append(
            say("Most classic models are being retired: put `panel: current` in .github/multimind.yml.")
        )
    lines.append(say("For a server of your own: add a seat with route: openai-compatible to the settings."))
    if not in_action:
        lines.append(say("With no key at all: --local fills three seats from a model on this machine."))
    return lines


def _retired(model: Model, today: date) -> bool:
    listing = model.routes.get("api")
    return bool(listing and listing.ends and listing.ends <= today)


def _subscription(seat: str, maker: str, say: Words) -> str:
    program = PROGRAMS[maker]
    values = {"seat": seat, "install": f"npm install -g {program.package}", "login": program.login}
    if maker == "google":  # personal accounts can no longer sign in
        return say("For {seat}, with a company licence: {install}, then run {login} and sign in", **values)
    return say("For {seat}, with a subscription: {install}, then {login}", **values)
