import pytest

from bot.diff.indentation import indented_like

SPACES, TABS = ["def f():", "    pass"], ["/*", " * A comment.", " */", "func f() {", "\treturn", "}"]


@pytest.mark.parametrize(
    ("old", "new", "file", "expected"),
    [
        ("    a()", "b()\nc()", SPACES, "    b()\n    c()"),
        ("    a()", "b()\n    c()", SPACES, "    b()\n    c()"),
        ("    a()", "if x:\n    b()", SPACES, "    if x:\n        b()"),
        ("        a()", "if x:\n    b()\n\nc()", SPACES, "        if x:\n            b()\n\n        c()"),
        ("    a()", "if x:\n        b()\n    c()", SPACES, "    if x:\n        b()\n    c()"),
        ("\ta()", "    if x {\n        b()\n    }", TABS, "\tif x {\n\t\tb()\n\t}"),
        ("    a()", "\tif x:\n\t\tb()", SPACES, "    if x:\n        b()"),
        ("        return a", "    return a", SPACES, "    return a"),
        ("    a()", "if x:\nb()", SPACES, None),
        ("    a()", "    b()\nc()", SPACES, None),
        ("        a()", "    b()", SPACES, None),
        ("    if x:", "with lock:\n    if x:", SPACES, None),
        ("    a()", 'b("""\ntext""")', SPACES, None),
        ("\ta()", "if x {\n    b()\n}", TABS, None),
        ("func g() {}", "func g() {\n    b()\n}", TABS, None),
    ],
)
def test_a_replacement_is_indented_as_its_file_or_refused(old, new, file, expected):
    assert indented_like(old, new, file, is_code=True) == expected
