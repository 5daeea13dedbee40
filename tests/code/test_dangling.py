"""Which lines name a file that is gone."""

import pytest

from bot.code.dangling import dangling


def found(path, text, old, new="", others=()):
    present = {path, *filter(None, [new]), *others}
    moved = {new: old} if new == path else {}
    return [(one.line, one.target) for one in dangling({path: text.encode()}, present, [old], moved)]


@pytest.mark.parametrize(
    ("path", "text", "old", "new"),
    [
        ("app/cart.py", "from app.tax import rate", "app/tax.py", "app/vat.py"),
        ("app/cart.py", "from .tax import rate", "app/tax.py", "app/vat.py"),
        ("app/cart.py", "from . import tax", "app/tax.py", ""),
        ("app/web/cart.py", "from ..tax import rate", "app/tax.py", "lib/tax.py"),
        ("app/cart.py", "import tax", "app/tax.py", "lib/tax.py"),
        ("cart.py", "from app import prices, tax as t", "app/tax.py", "lib/tax.py"),
        ("tests/test_cart.py", 'mock.patch("app.tax.rate")', "src/app/tax.py", "src/app/vat.py"),
        ("pyproject.toml", 'tax = "app.tax:main"', "app/tax.py", "app/vat.py"),
        ("web/cart.ts", "import { rate } from './tax'", "web/tax.ts", "web/Tax.ts"),
        ("web/cart.ts", "} from '../lib/tax.js';", "lib/tax.ts", "lib/vat.ts"),
        (
            "web/cart.tsx",
            "import Tax from '@/parts/tax'",
            "src/parts/tax/index.tsx",
            "src/parts/tax/main.tsx",
        ),
        ("src/lib.rs", "mod tax;", "src/tax.rs", "src/vat.rs"),
        ("src/a/b.rs", "use crate::tax::rate;", "src/tax.rs", "src/vat.rs"),
        ("main.go", '\t"example.com/shop/pkg/tax"', "pkg/tax/rate.go", "pkg/vat/rate.go"),
        ("src/cart.c", '#include "tax.h"', "include/tax.h", "include/vat.h"),
        ("Cart.java", "import com.shop.Tax;", "src/main/java/com/shop/Tax.java", ""),
        ("lib/cart.rb", "require_relative 'tax'", "lib/tax.rb", ""),
        ("Dockerfile", "COPY bin/start.sh /", "bin/start.sh", "ops/bin/start.sh"),
        (".github/workflows/ci.yml", "run: $GITHUB_WORKSPACE/bin/check", "bin/check", "bin/lint"),
        ("site/index.html", '<img src="/img/logo.png">', "public/img/logo.png", ""),
        ("README.md", "See [the guide](docs/guide.md#start).", "docs/guide.md", "docs/manual.md"),
    ],
)
def test_a_line_that_names_the_old_file(path, text, old, new):
    assert [line for line, _ in found(path, f"\n{text}\n", old, new, ["app/prices.py"])] == [1]


def test_a_module_in_a_list_of_imports():
    assert found("cart.py", "from app import (\n    prices,\n    tax,\n)\n", "app/tax.py", "app/vat.py") == [
        (2, "app/tax.py")
    ]


@pytest.mark.parametrize(
    ("path", "text", "old", "new"),
    [
        ("app/cart.py", "tax = price * 0.2  # the tax", "app/tax.py", "app/vat.py"),
        ("app/cart.py", "total = order.tax + syntax.taxes", "app/tax.py", "app/vat.py"),
        ("app/cart.py", "from app.vat import tax", "app/tax.py", "app/vat.py"),
        ("app/cart.py", "from app.tax import rate", "app/tax.py", "app/tax/__init__.py"),
        ("tests/a.py", "from app.tax import rate", "app/tax.py", "src/app/tax.py"),
        ("app/cart.py", "from lib.tax import rate", "app/tax.py", "lib/tax.py"),
        ("web/cart.ts", "import { rate } from './tax'", "web/tax.js", "web/tax.ts"),
        ("other/cart.ts", "import { rate } from './tax'", "web/tax.ts", "web/vat.ts"),
        ("README.md", "We import the tax from the ledger.", "tax.py", "vat.py"),
        ("main.go", '"example.com/shop/pkg/tax"', "pkg/tax/rate.go", "pkg/tax/rates.go"),
    ],
)
def test_a_line_that_does_not(path, text, old, new):
    assert found(path, text, old, new, ["app/prices.py"]) == []


@pytest.mark.parametrize(
    ("text", "others", "lines"),
    [
        ("from .prices import rate", ["app/prices.py"], [(0, "app/prices")]),
        ("from .prices import rate", ["app/prices.py", "lib/prices.py"], []),
        ("from app.prices import rate", ["app/prices.py"], []),
    ],
)
def test_a_moved_files_own_relative_import(text, others, lines):
    assert found("lib/tax.py", text, "app/tax.py", "lib/tax.py", others) == lines
