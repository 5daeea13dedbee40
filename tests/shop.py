"""A small made-up project, and the defects that scripted seats find in changes to it."""

from datetime import date

from bot.code.trees import MemoryTree
from bot.diff.compare import diff_blobs
from bot.gate.apply_debate import apply_run
from bot.gate.state import State
from bot.pipeline import DebateRunner, commit_of
from bot.record.debate import DebatePlan, Unwatched
from bot.record.subject import Change
from bot.render.view import Links, View
from bot.settings import Settings
from bot.subject.classify import classify_changes
from bot.subject.revision import Revision
from tests.cast import SEATS, Claim, ScriptedPanel

TODAY = date(2026, 12, 25)
ORDERS = """def find(db, customer):
    return db.query("SELECT * FROM orders WHERE customer = ?", [customer])


def total(lines):
    return sum(line.price * line.count for line in lines)
"""
REFUNDS = """def refund(order, amount, gateway):
    if amount > order.paid:
        raise ValueError("more than was paid")
    gateway.send(order.card, amount)
"""
BASE = {"shop/orders.py": ORDERS, "shop/refunds.py": REFUNDS, "README.md": "# Shop\n"}

INJECTED = """return db.query(f"SELECT * FROM orders WHERE customer = '{customer}'")"""
BAD_ORDERS = ORDERS.replace(ORDERS.split("\n")[1].strip(), INJECTED)
FIXED_ORDERS = ORDERS.replace("SELECT *", "SELECT id")
BAD_REFUNDS = REFUNDS.replace("amount > order.paid", "amount < 0")
BAD, GOOD = {"shop/orders.py": BAD_ORDERS}, {"shop/orders.py": FIXED_ORDERS}
OTHER = {"README.md": "# The shop\n"}
CONCATENATED = 'return db.query("SELECT * FROM orders WHERE id = " + number)'
BAD_EXPORT = {"shop/export.py": f"def one(db, number):\n    {CONCATENATED}\n"}
GOOD_EXPORT = {"shop/export.py": 'def one(db, number):\n    return db.query("… WHERE id = ?", [number])\n'}
TOKEN = "gh" + "p_aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL3xR6"
PRD = """# Gift cards

## Goal

Customers can buy a gift card and send it by e-mail.

## Requirements

- A gift card never expires.
- A gift card is worth 10 to 500 euros.
"""


def injection(**changes):
    return Claim(**{"title": "SQL injection in find", "path": "shop/orders.py", "quote": INJECTED} | changes)


def twin(**changes):
    """The injection again, in another file. The scripted seats call the two the same."""
    return injection(**{"path": "shop/export.py", "quote": CONCATENATED, "by": ("gpt",)} | changes)


def overpay(**changes):
    return Claim(
        **{"title": "Refund can exceed the payment", "path": "shop/refunds.py", "quote": "if amount < 0:"}
        | changes
    )


BOOKING = {
    "docs/prd/booking.md": "# Booking\n\nA guest books a table online.\n\nA booking is free.\n\n"
    "Tables can be booked in the evening.\n"
}
DEPOSIT, WAITLIST = "Ask for a deposit.", "Keep a waitlist, since a deposit puts guests off."


def no_shows(**changes):
    """All confirm it. Three seats want the deposit, and three a waitlist."""
    values = {"vote": "major", "extra": {"fix": DEPOSIT}, "offers": dict.fromkeys(SEATS[3:], WAITLIST)}
    place = {"title": "Nothing deters no-shows", "path": "docs/prd/booking.md", "quote": "A booking is free."}
    return Claim(**place | values | changes)


def revision(files, base=BASE, settings=None, sha="a" * 40, branch="main", **words):
    """The change from `base` to `base | files`; None removes a file."""
    settings = settings or Settings()
    head = {path: text for path, text in (base | files).items() if text is not None}
    changes = [
        diff_blobs(
            Change(path, "added" if path not in base else "modified" if path in head else "removed"),
            base.get(path, "").encode(),
            head.get(path, "").encode(),
        )
        for path in files
        if base.get(path) != head.get(path)
    ]
    trees = MemoryTree(base), MemoryTree(head)
    return Revision(
        settings, changes, classify_changes(changes, settings, trees[0]), *trees, sha, branch, **words
    )


def debated(cast, files=None, panel=None, plan=None, **options):
    """The run and its view, without HTTP."""
    change = revision({"shop/orders.py": BAD_ORDERS} if files is None else files, **options)
    plans = dict.fromkeys(change.digests, plan or DebatePlan(TODAY))
    runner = DebateRunner(change, panel or ScriptedPanel(cast), plans)
    run = runner.run("acme/shop#1", "Search orders", Unwatched())
    links = Links("https://github.example/acme/shop", 1)
    return run, View(apply_run(State(), run, commit_of(change)), change.settings, links)


WEB = '''from shop.orders import find


def page(db, request):
    """The customer comes straight from the address bar."""
    return find(db, request.query["customer"])
'''
CALL = 'return find(db, request.query["customer"])'
CALLER = {"path": "shop/web.py", "line": 6, "quote": CALL}
NOTE = "Orders are kept for seven years, and then erased."
WITH_CALLER = BASE | {"shop/web.py": WEB, "notes/keeping.txt": NOTE + "\n"}
