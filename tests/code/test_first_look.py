import pytest

from bot.diff.listing import numbered
from bot.replies import LookupRequest
from bot.subject.split import split
from bot.text import tokens
from tests.making import github_token
from tests.shop import PRD, revision

STEPS = "".join(f"    order.steps.append({n})\n" for n in range(20))
OLD = f"import os\n\n\ndef settle(order):\n{STEPS}    order.retry_delay = 0\n    charge(order)\n{STEPS}"
NEW = OLD.replace("retry_delay = 0\n    charge(", "retry_delay = 1000\n    charge_card(")
BASE = {
    "shop/pay.py": OLD + "\n\ndef unrelated():\n    pass\n",
    "shop/bank.py": "def charge_card(order):\n"
    f"    send('{github_token()}')\n\n\ndef charge_again(order):\n    charge_card(order)\n",
    "shop/retry.py": "def wait(job):\n    if not job.retry_delay:\n        double_the_wait()\n",
    "shop/api.py": "from shop.pay import settle\n\n\ndef post(order):\n    settle(order)\n",
    "shop/invoice.py": "def settle(order):\n    send_invoice(order)\n",
    "tests/test_pay.py": "def test_twice():\n    assert settle(paid) is None\n",
    "CHANGELOG.md": "- retry_delay is new\n",
}
CHANGE = {"shop/pay.py": BASE["shop/pay.py"].replace(OLD, NEW)}


def first_look(files=CHANGE, base=BASE, budget=12_000):
    change = revision(files, base)
    (part,) = split(change.subject("review"), 10_000)
    passages = change.lookup("review").first_look(part.paths, part.text, budget)
    return {passage.heading: passage.text for passage in passages}


def test_the_changed_function_comes_first_whole_and_with_its_changes_marked():
    heading, text = next(iter(first_look().items()))
    assert heading == "shop/pay.py:4-46 (changed: settle)"
    assert "   -     charge(order)\n25 +     order.retry_delay = 1000\n" in text


def test_then_uses_definitions_siblings_and_tests_and_nothing_else():
    found = first_look()
    assert set(list(found)[1:]) == {
        "shop/retry.py:1-3 (uses retry_delay, in wait)",
        "shop/api.py:4-5 (uses settle, in post)",
        "shop/bank.py:1-2 (defines charge_card)",
        "shop/invoice.py:1-2 (defines settle)",
        "tests/test_pay.py:1-2 (tests settle, in test_twice)",
    }
    assert "send('[masked]')" in found["shop/bank.py:1-2 (defines charge_card)"]


def test_a_common_name_is_not_followed():
    common = {f"a/{n}.py": "def use(x):\n    return x.everywhere\n" for n in range(30)}
    rare = {"z/one.py": "def use(x):\n    return x.seldom\n"}
    found = first_look({"new.py": "y = x.everywhere + x.seldom\n"}, common | rare)
    assert list(found) == ["z/one.py:1-2 (uses seldom, in use)"]


def test_a_changed_function_with_a_common_name_gets_only_the_callers_in_its_own_file():
    own = f"def init():\n    return 1\n\n\ndef other(order):\n{STEPS}\n\ndef start():\n    init()\n"
    base = {f"a/{n}.py": "def use(x):\n    x.init()\n" for n in range(30)} | {"own.py": own}
    found = first_look({"own.py": own.replace("return 1", "return 2")}, base)
    assert list(found) == ["own.py:28-29 (uses init, in start)"]


def test_the_nearest_source_comes_first_and_a_prototype_never():
    call = "void use(void) {\n  settle();\n}\n"
    base = dict.fromkeys(("a/far.c", "shop/near.c", "shop/pay_test.c"), call)
    base["shop/pay.h"] = "void settle(void);\n"
    found = first_look({"shop/pay.c": "void settle(void) {\n}\n"}, base)
    assert [heading.partition(":")[0] for heading in found] == ["shop/near.c", "a/far.c", "shop/pay_test.c"]


def test_a_small_change_gets_a_small_first_look():
    names = [f"helper_{n}" for n in range(40)]
    base = {f"lib/{name}.py": f"def {name}(order):\n{STEPS}" for name in names}
    calls = "".join(f"{name}(x)\n" for name in names)
    small, large = (first_look({"new.py": calls + more}, base) for more in ("", "x = 1\n" * 400))
    assert 0 < len(small) < len(large) == len(names)


def test_what_still_uses_a_removed_name_is_shown():
    assert "shop/api.py:4-5 (uses settle, in post)" in first_look({"shop/pay.py": None})


@pytest.mark.parametrize("budget", [0, 20, 150, 400, 700])
def test_the_budget_holds(budget):
    found = first_look(budget=budget)
    assert sum(tokens(f"=== {heading}\n{text}\n\n") for heading, text in found.items()) <= budget
    assert bool(found) == (budget >= 150)


def test_a_change_with_nothing_around_it_costs_nothing():
    base = BASE | {"README.md": "# Shop\n" + "Words.\n" * 50, "tiny.py": "def tiny():\n    return 1\n"}
    files = {"README.md": "# The shop\n" + "Words.\n" * 50, "tiny.py": "def tiny():\n    return 2\n"}
    assert first_look(files, base) == {}


def test_a_part_gets_what_belongs_to_its_own_hunks():
    old = "".join(f"def step_{n}():\n{STEPS}    return 0\n{STEPS}\n" for n in range(2))
    change = revision({"a.py": old.replace("return 0", "return 1")}, {"a.py": old})
    second = change.subject("review").files[0].hunks[1]
    found = change.lookup("review").first_look(["a.py"], "\n".join(map(numbered, second.lines)), 5000)
    assert [each.heading for each in found if "changed" in each.heading] == ["a.py:44-85 (changed: step_1)"]


def test_the_order_of_the_files_does_not_matter():
    assert list(first_look().items()) == list(first_look(base=dict(reversed(BASE.items()))).items())


def test_a_prd_has_no_first_look():
    change = revision({"prd.md": PRD + "- `charge_card` is called once.\n"}, BASE)
    assert change.lookup("prd").first_look(["prd.md"], "", 5000) == []


def test_a_function_with_a_long_change_gets_only_its_missing_lines():
    block = "".join(f"    order.extra.append({n})\n" for n in range(40))
    found = first_look({"pay.py": OLD.replace("    charge(order)\n", block)}, {"pay.py": OLD})
    assert list(found) == ["pay.py:4-22 (changed: settle)", "pay.py:69-85 (changed: settle)"]


@pytest.mark.parametrize(
    ("path", "start", "end", "name"),
    [
        ("a.lua", "function M.cart_total(c)", "end", "cart_total"),
        ("a.lua", "function shop.Cart:cart_total()", "end", "cart_total"),
        ("a.lua", "T.cart_total = function(c)", "end", "cart_total"),
        ("a.lua", 'T["cart_total"] = function(c)', "end", "cart_total"),
        ("a.kt", "fun Cart?.cartTotal(): Int {", "}", "cartTotal"),
        ("a.kt", "@JvmStatic inline fun <T : Comparable<T>> Map<T, List<T>>.cartTotal() {", "}", "cartTotal"),
        ("a.kt", "val Cart.cartTotal: Int get() {", "}", "cartTotal"),
        ("a.swift", "@objc(total:) @available(iOS 13, *) public func cartTotal() -> Int {", "}", "cartTotal"),
        ("a.R", "cart.total <- function(c) {", "}", "cart.total"),
        ("a.R", "cart_total = \\(c) {", "}", "cart_total"),
        ("a.sql", "CREATE OR REPLACE FUNCTION shop.CART_TOTAL(c int) AS $$\nBEGIN", "END $$;", "cart_total"),
        ("a.sql", "create procedure [dbo].[CartTotal]\nas\nbegin", "end", "CartTotal"),
        ("a.psm1", "Function global:Get-CartTotal\n{", "}", "Get-CartTotal"),
        ("a.sh", "function cart-total {", "}", "cart-total"),
    ],
)
def test_callers_are_found_in_languages_without_a_grammar(path, start, end, name):
    steps = "  x = 0\n" * 9
    old, call = f"{start}\n{steps}  y = 1\n{steps}  z = 9\n{end}\n", f"  due = {name}(basket)"
    files, base = {path: old.replace("y = 1", "y = 2")}, {path: old, f"other/{path}": call + "\n"}
    assert any(text.endswith(call) for text in first_look(files, base).values())
    request = LookupRequest(kind="symbol", target=name.upper() if "CART_" in start else name)
    answer = revision(files, base).lookup("review").answer(request, 2000).text
    assert answer.startswith(f"Defined at {path}:1-{len(old.splitlines())}.")


def test_a_helper_that_a_nearby_line_calls_is_shown_and_a_plain_fields_namesake_is_not():
    old = (
        "def tidy(job):\n    job.clear()\n\n\n"
        + "# Notes.\n" * 9
        + "\n\ndef run(job):\n    tidy(job)\n    pass\n"
    )
    base = {"jobs.py": old} | {f"zoo{n}.py": "def feed(animal):\n    return animal.kind\n" for n in range(4)}
    found = first_look({"jobs.py": old.replace("pass", "return job.kind")}, base)
    assert [heading for heading in found if "changed" not in heading] == ["jobs.py:1-2 (defines tidy)"]
