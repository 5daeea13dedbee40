"""A quote may be given as the text reads; one that changes the words is no quote."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.subject import cite
from bot.subject.as_read import as_read
from tests.making import added, subjects

CELL = '   "source": [\n    "name = \\"caf\\u00e9\\"\\n",\n    "print(\\"hi\\", name)"\n   ]'

GRID = """+------+------------------+-------+
| FR-1 | A card **never   | Must  |
|      | ever** expires.  | have  |
+------+------------------+-------+
| FR-2 | It is free.      | Could |
+------+------------------+-------+"""
NO_BARS = """  ID     Requirement      Rank
  ------ ---------------- -----
  FR-1   A card never     Must
         ever expires.    have

  FR-2   It is free.      Could"""
BARS = "| FR-1 | A card never | Must |\n| | ever expires. | |\n| FR-2 | It is free. | Could |"
BY = 'author="Ann Lee"\ndate="2026-01-05T10:00:00Z"'
TRACKED = f"A card lasts [one]{{.deletion {BY}}}[two]{{.insertion {BY}}} years."


def verdicts(path, text, quote):
    (subject,) = subjects([added(path, f"First line.\n\n{text}\n")])
    place = cite.locate(subject, path, quote, 0)
    assert place == cite.locate_in(subject.files[0], quote, 0)
    assert bool(place) == cite.in_subject(subject, quote)
    gutter = "\n".join(f"{number} + {row}" for number, row in enumerate(text.split("\n"), 3))
    return place, cite.occurs(quote, [text]), cite.occurs(quote, [gutter])


@pytest.mark.parametrize(
    ("path", "text", "quote"),
    [
        ("prd.md", "A card **never** expires.", "A card never expires."),
        ("prd.md", "A card never expires.", "A card **never** expires."),
        ("prd.md", "A card __never__ _ever_ expires.", "3 + A card never ever expires."),
        ("prd.md", "A **card *never*\nexpires** at all.", "A card never expires at all."),
        ("prd.md", "> A card never\n> expires.", "A card never expires."),
        ("prd.md", "A card <b>never</b> expires.", "A card never expires."),
        ("prd.md", "The buyer\u2019s \u201cgift\u201d \u2013 free\u2026", 'The buyer\'s "gift" - free...'),
        ("prd.md", "1\\. Set max\\_age to \\$5\\.", "1. Set max_age to $5."),
        ("prd.md", "Q&amp;A takes &lt;&nbsp;5 days&#33;", "Q&A takes < 5 days!"),
        ("prd.md", "Call `refund()` once.", "Call refund() once."),
        ("prd.md", "See [the terms](a_(b).md) and [fees][1] now.", "See the terms and fees now."),
        ("prd.rst", "See `the terms <https://a.example>`_ now.", "See the terms now."),
        ("prd.md", "礼品卡**永不**过期\uff0c余额\uff08全部\uff09可退。", "礼品卡永不过期,余额(全部)可退."),
        ("prd.md", "La carte est pe\u0301rime\u0301e.", "La carte est périmée."),
        *[("prd.md", table, "A card never ever expires.") for table in (GRID, NO_BARS, BARS)],
        ("prd.rst", GRID, "| FR-1 | A card never ever expires. | Must have |"),
        ("prd.md", "<tr><td>FR-1</td><TD><p>It never</p>\n<p>ends.</p></TD></tr>", "It never ends."),
        ("prd.md", 'It <span\nclass="mark">never</span> <!-- sure? --> ends.', "It never ends."),
        ("prd.md", "It lasts <del>one</del><ins>two</ins> years.", "It lasts two years."),
        ("prd.md", f'It lasts <span class="deletion" {BY}>one</span> two years.', "It lasts two years."),
        ("prd.md", TRACKED, "A card lasts two years."),
        ("prd.md", 'It [Why?]{.comment-start id="0"}never[]{.comment-end id="0"} ends.', "It never ends."),
        ("prd.md", "It [[never]{.underline}]{.insertion}\\\nends.", "It never ends."),
        ("prd.md", "It lasts {~~one~>two~~} {++full ++}{--long --}years.", "It lasts two full years."),
        ("prd.adoc", "It lasts [.deletion]##one##[.insertion]##two## years.", "It lasts two years."),
        ("prd.adoc", "See https://a.example[the terms] *now*.", "See the terms now."),
        ("prd.md", "- [x] It never ends.", "- [ ] It never ends."),
        ("a.py", "# A card **never** expires, says `TERMS`.", "# A card never expires, says TERMS."),
        ("a.js", "say('it\\'s over')", "say('it's over')"),
        ("a.ipynb", CELL, 'name = "café"\nprint("hi", name)'),
        ("a.ipynb", '    "print(\\"hi\\")"', 'print("hi")'),
    ],
)
def test_a_quote_as_the_text_reads_is_found_but_takes_no_suggestion(path, text, quote):
    place, *elsewhere = verdicts(path, text, quote)
    assert place.text in text and place.line >= 3
    assert not place.exact
    assert elsewhere == [True, True]


@pytest.mark.parametrize(
    ("path", "text", "quote"),
    [
        ("prd.md", "A card does **not** expire.", "A card does expire."),
        ("prd.md", "A card does [not](why.md) expire.", "A card does expire."),
        ("prd.md", "A card ~~never~~ expires.", "A card never expires."),
        ("prd.md", "It holds 10\u00b2 euros.", "It holds 102 euros."),
        ("prd.md", "It takes &lt; 5 days.", "It takes > 5 days."),
        ("prd.md", "The fee is 2*3*4 euros.", "The fee is 234 euros."),
        ("prd.md", TRACKED, "A card lasts one years."),
        ("prd.md", "Send <order id> by mail.", "Send by mail."),
        *[("prd.md", table, "ever expires. It is free.") for table in (GRID, NO_BARS, BARS)],
        ("a.py", "x = a * b * c", "x = a b c"),
        ("a.py", "x = a ** b", "x = a * b"),
        ("a.py", "call(*args, **options)", "call(args, options)"),
        ("a.py", "def __init__(self):", "def init(self):"),
        ("a.py", "x = handlers[name](request)", "x = handlers name"),
        ("a.c", "x = *p;\ny = *q;", "x = p;"),
    ],
)
def test_a_quote_that_says_something_else_is_not_found(path, text, quote):
    assert verdicts(path, text, quote) == (None, False, False)


def test_a_quote_of_a_wrapped_cell_is_placed_on_the_lines_of_that_cell():
    place, *_ = verdicts("prd.md", GRID, "A card never ever expires.")
    assert (place.line, place.end_line) == (4, 5)


def test_in_code_a_backslash_before_a_dot_counts():
    assert verdicts("a.py", 'HOST = r"a\\.example"', 'HOST = r"a.example"')[0] is None


def test_markup_does_not_make_one_word_a_phrase():
    assert verdicts("prd.md", "A card is a gift.\nNo card expires.", "**card**") == (None, False, False)


def test_the_text_as_written_wins_over_a_nearer_one_that_only_reads_so():
    (subject,) = subjects([added("prd.md", "It **never** ends.\n\nIt never ends.\n")])
    place = cite.locate(subject, "prd.md", "It never ends.", 1)
    assert (place.line, place.exact) == (3, True)


@pytest.mark.parametrize(("real", "given"), [("e\u0301", "é"), ("é", "e\u0301")])
def test_a_path_is_found_however_its_accents_are_composed(real, given):
    (subject,) = subjects([added(f"src/caf{real}.py", "pay(total)\n")])
    for path in (f"src/caf{given}.py", f"caf{given}.py"):
        assert cite.locate(subject, path, "pay(total)", 1).path == f"src/caf{real}.py"


def test_an_anchor_is_the_hash_that_is_stored_on_open_pull_requests():
    place, *_ = verdicts("prd.md", "A card **never** expires.", "A card never expires.")
    assert cite.anchor(place) == "1:3ecf62169b60"


PIECES = ["*", "**", "_", "[", "](", ")", "`", "<b ", ">", "a", " ", "&#10;", "\\u000a", '"', '\\n",', "\\"]
PIECES += ["]{.deletion", "]{.mark", "}", "<p", "<!--", "-->", "~~", "link:a["]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map("".join), min_size=1), st.booleans())
def test_rows_keep_their_numbers(rows, prose):
    assert len(as_read(rows, prose=prose)) == len(rows)


@pytest.mark.parametrize("marks", ["*%s*", "_%s_", "[%s](a)", "<b %s>", "<!--%s-->", "[%s]{.deletion}"])
def test_the_end_of_a_mark_is_sought_only_nearby_so_that_reading_stays_linear(marks):
    near, far = marks % ("a" * 100), marks % ("a" * 3000)
    assert as_read([near], prose=True) != [near]
    assert as_read([far], prose=True) == [far]
