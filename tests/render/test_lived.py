"""A feature's whole life, replayed from a recording: its PRD and a decision, its code, a fix and a waiver.

One capable model played all three seats, from the prompts alone. The comments are kept as snapshots.
"""

import json
from pathlib import Path

from tests.render.test_snapshots import check
from tests.world import open_world

FOLDER = Path(__file__).parent / "lived"
REPLIES = json.loads((FOLDER / "replies.json").read_text(encoding="utf-8"))
PRD, CODE = ((FOLDER / name).read_text(encoding="utf-8") for name in ("prd.txt", "code.txt"))
BASE = {
    "README.md": "# Tavola\n\nTable bookings for restaurants.\n",
    "AGENTS.md": "# Rules\n\nAmounts of money are whole cents, never floats.\n",
    "app/__init__.py": "",
    "app/bookings.py": '"""Bookings, kept in a dictionary by their number."""\n\n'
    "from dataclasses import dataclass\nfrom datetime import datetime\n\n\n@dataclass\nclass Booking:\n"
    '    number: int\n    guest: str\n    at: datetime\n    deposit_cents: int\n    status: str = "booked"\n',
    "app/payments.py": '"""The payment gateway. Each call moves money at once, and cannot be undone."""\n\n\n'
    "def refund(gateway, booking, cents):\n    gateway.send(booking.guest, cents)\n",
}
SETTINGS = (
    "lookup_turns: 1\nseats: {gemini: {enabled: false}, glm: {enabled: false}, kimi: {enabled: false}}\n"
)
UNDECIDED = "gets part of the deposit back, or a voucher. We have not chosen yet."
DECIDED = "gets half of the deposit back, rounded down to a whole cent. There are no vouchers."
REFUND = "    refund(gateway, booking, refund_due"
GUARD = (
    '    if booking.status == "cancelled":\n        raise CannotCancel("The booking is cancelled already.")\n'
)


def test_a_feature_from_its_prd_to_its_merge(tmp_path):
    def step(name, pull, event, can_merge):
        left = {call: list(replies) for call, replies in REPLIES.get(name, {}).items()}
        world.models.script = lambda request: left[f"{request.seat} {request.shape}"].pop(0)
        world.run(event)
        assert pull.can_merge() == can_merge
        check(f"lived.{name}.comment.md", world.comment(pull))

    with open_world(tmp_path, BASE) as world:
        world.settings(SETTINGS)
        prd = world.github.open_pull({"docs/prd/cancelling.md": PRD}, title="Cancelling a booking")
        step("prd", prd, prd.event("opened"), can_merge=False)
        world.say(prd, f"/multimind decide F3 A guest who cancels later {DECIDED}")
        prd.push({"docs/prd/cancelling.md": PRD.replace(UNDECIDED, DECIDED)})
        step("decided", prd, prd.event("synchronize"), can_merge=True)
        prd.merge()
        world.run(prd.event("closed"))

        words = {"title": "Cancel a booking online", "body": "Builds docs/prd/cancelling.md."}
        code = world.github.open_pull({"app/cancelling.py": CODE}, **words)
        step("code", code, code.event("opened"), can_merge=False)
        code.push({"app/cancelling.py": CODE.replace(REFUND, GUARD + REFUND)})
        step("fixed", code, code.event("synchronize"), can_merge=False)
        step(
            "waived",
            code,
            code.say("/multimind waive F1 Nothing calls cancel() yet.", "author"),
            can_merge=True,
        )
