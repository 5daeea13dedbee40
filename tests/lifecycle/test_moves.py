"""Files that are renamed, deleted, or moved from one job's folder to another's."""

import pytest

from bot.commands.init import workflow
from tests.cast import Claim
from tests.shop import BAD_ORDERS, OTHER, TOKEN, injection

IMPORT = "from app.tax import rate"
TAX = "def rate(country):\n    return 20\n"
CART = f"{IMPORT}\n" + "".join(f"\nLIMIT_{n} = {n}\n" for n in range(9))
RENAME = {"app/tax.py": None, "app/vat.py": TAX}


@pytest.fixture
def shop(world):
    world.github.commit("main", {"app/tax.py": TAX, "app/cart.py": CART})
    world.cast.claims = [Claim("The cart imports a module that is gone", "app/cart.py", IMPORT)]
    return world


@pytest.mark.parametrize(
    "files", [RENAME, {"app/tax.py": None}, RENAME | {"app/cart.py": CART.replace("_8 = 8", "_8 = 80")}]
)
def test_a_line_that_still_names_the_old_file_is_debated_and_blocks_until_it_is_mended(shop, files):
    pull = shop.open(files)
    assert shop.reason(pull).startswith("Blocked by F1.")
    assert "seems to name app/tax.py, which this change" in shop.opened.prompts("critique")
    assert (shop.push(pull, {}).calls, shop.gate(pull)) == ([], "failure")
    shop.cast.claims[0].by = ()
    shop.push(pull, {"app/cart.py": CART.replace("app.tax", "app.vat")})
    assert shop.gate(pull) == "success"


def test_a_rename_in_a_later_push_is_debated(shop):
    pull = shop.open(OTHER)
    shop.push(pull, RENAME, report="branch")
    assert shop.gate(pull) == "failure"
    shop.push(pull, {"app/tax.py": TAX, "app/vat.py": None})
    assert shop.gate(pull) == "success"


def test_a_deleted_picture_that_a_page_shows_is_debated_with_its_secrets_masked(world):
    page = f'<script>key = "{TOKEN}"</script>\n<img src="logo.png">\n'
    world.github.commit("main", {"site/logo.png": b"\x89PNG\0", "site/index.html": page})
    world.open({"site/logo.png": None})
    prompts = world.opened.prompts()
    assert ('<img src="logo.png">' in prompts, TOKEN in prompts) == (True, False)


def test_a_rename_that_nothing_names_costs_nothing(shop):
    pull = shop.open({"app/cart.py": None, "app/basket.py": CART})
    assert (shop.opened.calls, shop.reason(pull).startswith("Nothing to review")) == ([], True)


@pytest.mark.parametrize(("ignored", "is_debated"), [("app/cart.py", False), ("app/{tax,vat}.py", True)])
def test_no_ignored_file_is_shown_or_named(shop, ignored, is_debated):
    shop.settings(f"ignore: ['{ignored}']")
    shop.open(RENAME)
    assert (IMPORT in shop.opened.prompts(), "vat.py" in shop.opened.prompts()) == (is_debated, False)


@pytest.mark.journey
def test_a_search_that_fails_passes_no_rename_and_lifts_no_blocker(shop):
    pull = shop.open(RENAME)
    shop.github.on("POST", "/git-upload-pack", body="blob:limit", times=None)
    shop.push(pull, {})
    assert shop.gate(pull) == "failure"
    other = shop.open(RENAME)
    assert (shop.gate(other), "could not be searched" in shop.comment(other)) == ("error", True)
    shop.github.faults.clear()
    shop.say(other, "/multimind")
    assert shop.gate(other) == "failure"


@pytest.mark.parametrize(
    ("source", "workflows", "status"),
    [
        ("search", (), "failure"),
        ("search", ("pay", "search"), "failure"),
        ("search", ("pay",), "error"),  # no job uses the other settings
        ("private", ("pay", "search"), "error"),
    ],
)
def test_a_job_reads_a_file_that_comes_from_another_jobs_folder(world, source, workflows, status):
    files = {f".github/multimind-{job}.yml": f'ignore: ["/*", "!/{job}/"]' for job in ("pay", "search")}
    files |= {f".github/workflows/{job}.yml": workflow("acme/multi-mind@v0", job) for job in workflows}
    world.github.commit("main", files | {f"{source}/orders.py": BAD_ORDERS})
    world.cast.claims = [injection(path="pay/orders.py")]
    pull = world.github.open_pull({f"{source}/orders.py": None, "pay/orders.py": BAD_ORDERS})
    ran = world.run(pull.event("opened"), name="pay", config=".github/multimind-pay.yml")
    assert (world.gate(pull, "pay"), bool(ran.calls)) == (status, status == "failure")
    assert f"{source}/orders.py" not in ran.prompts()
