"""Foreign words stay text, as judged by GitHub's own Markdown parser."""

import re
from html.parser import HTMLParser

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.gate.codec import Codec
from bot.gate.decisions import waive
from bot.gate.delivery import add_debate
from bot.gate.dossier import Dossier, updated
from bot.gate.tracked import Decision
from bot.render import markdown as md
from bot.render import notices
from bot.render.comment import comment
from bot.render.plain import log_line, log_text, one_line
from bot.render.report import full_report, report
from bot.render.view import View
from tests.cast import SEATS, Cast, Claim
from tests.shop import debated

PIECES = [
    *("@octocat", "@org/team", "#12", "GH-7", "acme/shop#3", "a@b.example", "www.evil.example", "/approve"),
    *("https://evil.example/x", "![x](//evil.example/a.png)", "[a]: b", "[^1]", "<img src=x>", "</details>"),
    *("<!-- multimind -->", "<!--", "&#64;x", "&lt;", "$x$", ":tada:", "::error::", "##[error]", "\x1b[31m"),
    *("`", "``", "```", "~~~", "\\", "|", "*", "_", "~", "#", "-", "+", "=", ">", "1.", "(", ")", ".", "'"),
    *(" ", " ", "    ", "\n", "\n\n", "\r", "\t", "\u202e", "\u200b", "\u00a0", "word", "é", "1"),
]
hostile = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
LIVE = re.compile(r"@\w|#\d|GH-\d|://|www\.")


class Page(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.tags, self.links, self.prose, self.text, self.comments, self._code = [], [], "", "", [], 0
        self.feed(cmarkgfm.github_flavored_markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]
        self._code += tag == "code"

    def handle_endtag(self, tag):
        self._code -= tag == "code"

    def handle_data(self, data):
        self.text += data
        self.prose += " " if self._code else data

    def handle_comment(self, data):
        self.comments.append(data.strip())


def letters(text):
    return re.sub(r"[\s`\u200b\u200d\u202e\x1b]", "", text)


@settings(max_examples=settings().max_examples * 3)
@given(hostile)
def test_a_line_keeps_its_words_and_gains_no_markup(words):
    page = Page(md.text(words))
    assert set(page.tags) <= {"p", "code"}
    assert not LIVE.search(page.prose)
    assert not page.prose.startswith("/approve")
    assert (letters(page.text), page.comments) == (letters(words), [])


def plain_text(words):
    """`md.text` word by word. It copies the line so far for each word, so it suits only short ones."""
    pieces = []
    for n, piece in enumerate(md._SPAN.split(one_line(words))):
        if n % 3 == 2:
            pieces.append((True, piece))
        elif n % 3 == 0:
            for word in re.split("( )", piece):
                before, core, after = md._WORD.fullmatch(word).groups()
                if md._LIVE.search(word) and md._LIVE.search(core):
                    pieces += [(False, before), (True, core), (False, after)]
                else:
                    pieces.append((bool(md._LIVE.search(word)), word))
    merged = []
    for is_code, piece in pieces:
        if merged and merged[-1][0] == is_code:
            merged[-1] = (is_code, merged[-1][1] + piece)
        elif piece:
            merged.append((is_code, piece))
    written = (md.code(piece) if is_code else md._SPECIAL.sub(r"\\\g<0>", piece) for is_code, piece in merged)
    return md._BLOCK_START.sub(r"\1\\\2", "".join(written))


@given(st.lists(st.sampled_from([*PIECES, "abc1234", '"', "!"]), max_size=20).map("".join))
def test_a_line_is_what_the_plain_algorithm_writes(words):
    assert md.text(words) == plain_text(words)


def test_long_prose_is_kept_whole_and_handled_in_one_piece():
    prose = "The query is built from text. " * 10_000
    assert list(md._pieces(f"{prose}@bob.")) == [(False, prose), (True, "@bob"), (False, ".")]
    assert md.text(f"{prose}@bob.") == f"{prose}`@bob`."


@given(hostile, hostile)
def test_cells_and_blocks_keep_their_shape(one, other):
    table = Page(md.table(["a", "b", "c"], [[md.text(one), md.code(other), "end"]]))
    assert (table.tags.count("td"), table.text.split()[-1]) == (3, "end")
    assert set(table.tags) <= {"table", "thead", "tbody", "tr", "th", "td", "code"}
    assert Page(md.block(one) + "\n\nend").tags == ["pre", "code", "p"]


@pytest.mark.parametrize(
    ("words", "markdown"),
    [
        ("Use `a_b` in snake_case, (see @bob).", "Use `a_b` in snake_case, (see `@bob`)."),
        ("Fixes #12", "Fixes `#12`"),
        ("a < b and x[0]", "a \\< b and x\\[0\\]"),
    ],
)
def test_ordinary_words_stay_readable(words, markdown):
    assert md.text(words) == markdown


@settings(max_examples=settings().max_examples // 20)
@given(hostile)
@example(" ".join(PIECES))
@example("\n".join(PIECES))
def test_no_text_that_we_write_lets_foreign_words_act(words):
    path = f"src/{words.replace('/', '')}.py"
    extra = {"detail": words, "fix": words, "test": words, "rule": words, "replacement": words}
    extra["support"] = [
        {"path": path, "line": 1, "quote": "x0 = 1"},
        {"path": words, "line": 1, "quote": "x0 = 1"},
    ]
    vote = {"stands_without_rule": True, "fix_flaw": f"Scripted flaw: {words}", "support": extra["support"]}
    claims = [
        Claim(
            f"Title {n}",
            path,
            f"x{n} = 1",
            extra=extra,
            reasons=dict.fromkeys(("critical", "reject"), words),
            votes={"kimi": "reject"},
            in_vote=dict.fromkeys(SEATS, vote),
            in_argument=dict.fromkeys(SEATS, vote),
        )
        for n in range(2)
    ]
    cast = Cast(*claims)
    cast.lookups = {"critique": [[("search", words), ("read", words)]]}
    cast.words = dict.fromkeys(("summary", "recommendation", "advice"), words)
    run, view = debated(cast, {path: "x0 = 1  # " + " ".join(words.split()) + "\nx1 = 1\n"})
    assert len(view.gate.blockers) == 2
    places = [place.but(point=place.point.but(title=words)) for place in view.state.places]
    decision = Decision(kind="waive", by="colleague", reason=words, head="a" * 40, comment=1, id="F1")
    state = waive(view.state.with_places(places), decision, view.settings).but(debates=2)
    state = state.but(decisions=(*state.decisions, decision.but(id="", files=words, comment=2)))
    view = View(state, view.settings, view.links)
    run = run.but(
        topic=words, seats=tuple(seat.but(status="out", reason=words, persona=words) for seat in run.seats)
    )
    inline = notices.inline_comment(view, places[0], True)
    for text in (
        comment(view, 60_000),
        full_report(updated(Dossier(), add_debate(state, run, view.settings), view.settings), view),
        report(run, view),
        inline,
        notices.review(view, view.points, "", ""),
    ):
        page = Page(text)
        assert not {"img", "script", "del"} & set(page.tags)
        assert all(link.startswith("https://github.example/acme/shop/") for link in page.links if link)
        assert not LIVE.search(page.prose)
        assert all(re.fullmatch(r"/?multimind:[\w ]+", one) for one in page.comments)
        assert Codec(1).marker not in text
        assert not re.search("[\x1b\u202e]", text)


@given(hostile)
def test_a_log_line_is_no_workflow_command_or_escape(words):
    line = log_line(words)
    assert not line.lstrip().startswith("::")
    assert not re.search(r"##\[|[\n\r\x1b]", line)


@given(hostile)
def test_no_line_of_a_logged_text_is_a_workflow_command_or_escape(words):
    assert not re.search(r"(?m)^\s*::|##\[|[\r\x1b]", log_text(words))
