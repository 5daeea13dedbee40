"""Draws the README's picture: a scripted debate through the Action, rendered as GitHub would.

    python -m tests.picture github-markdown-light.css FOLDER [LANGUAGE]

It needs chromium, and the style sheet of the npm package github-markdown-css.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

import cmarkgfm
from cmarkgfm.cmark import Options

from tests.cast import Claim
from tests.shop import BAD_ORDERS, BAD_REFUNDS, FIXED_ORDERS, injection
from tests.world import open_world

FILES = {
    "shop/orders.py": BAD_ORDERS,
    "shop/refunds.py": BAD_REFUNDS.replace("amount < 0", "amount > order.paid").replace(
        "    gateway.send(order.card, amount)",
        "    for _ in range(3):\n        if gateway.send(order.card, amount):\n            return",
    ),
}
CLAIMS = [
    injection(
        title="The customer's name goes into SQL unescaped",
        by=("claude", "gpt", "deepseek"),
        votes={"kimi": "major"},
        reasons={
            "critical": "`customer` comes from the search box, and nothing on the way escapes it.",
            "major": "It is real, but the search page may be for staff only.",
        },
        extra={
            "detail": "`customer` comes from the search box. The name `' OR '1'='1` returns every "
            "customer's orders, and O'Brien gets a syntax error.",
            "fix": "Bind `customer` as a parameter, as the old query did.",
            "test": "Search for `' OR '1'='1` and expect no order.",
            "replacement": FIXED_ORDERS.split("\n")[1].replace("SELECT id", "SELECT *"),
        },
    ),
    Claim(
        "A refund that fails three times looks like a success",
        "shop/refunds.py",
        "for _ in range(3):",
        by=("gpt", "kimi"),
        vote="major",
        extra={
            "detail": "After the last try the function returns as usual.",
            "fix": "Raise an error after the last try.",
        },
    ),
]
WORDS = {
    "summary": "The change rewrites the order search and retries refunds. The new query lets "
    "any visitor read every customer's orders. The retry works, but hides its own failure.",
    "recommendation": "Restore the bound parameter, with a test for a name that holds a quote. "
    "Then make the last failed refund raise. Nothing else needs to change.",
    "advice": "Check whether the search page needs a staff login. The fix is one line either way.",
}
PAGE = Template("""<!doctype html><meta charset="utf-8"><style>$css
article {font-size: 14px !important; padding: 16px; border: 1px solid #d1d9e0; border-radius: 6px}
</style><article class="markdown-body">$body</article>""")


def draw(markdown, css, target, height):
    body = cmarkgfm.github_flavored_markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE)
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "page.html"
        page.write_text(PAGE.substitute(css=css, body=body))
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
            "--hide-scrollbars",
        ]
        flags += [
            "--disable-background-networking",
            "--disable-component-update",
            f"--user-data-dir={folder}",
        ]
        flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        command = ["chromium", *flags, f"--window-size=860,{height}", f"--screenshot={target}", page.as_uri()]
        subprocess.run(command, check=True, capture_output=True)


def main(css, out, language="en"):
    with tempfile.TemporaryDirectory() as folder, open_world(Path(folder)) as world:
        world.settings(f"language: {language}")
        world.cast.words = WORDS
        pull = world.open(FILES, *CLAIMS, title="Search orders by customer, and retry refunds")
        draw(world.comment(pull), Path(css).read_text(), Path(out) / "comment.png", 776)
        draw(world.report(pull), Path(css).read_text(), Path(out) / "report.png", 7000)


if __name__ == "__main__":
    main(*sys.argv[1:])
