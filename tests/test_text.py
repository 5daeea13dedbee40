import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.diff.parse import parse_diff
from bot.text import decode

SAMPLES = {
    "big5": "禮品卡永不過期，用戶可以在結帳時使用餘額。",
    "gbk": "return total  # 检查余额是否足够",
    "shift_jis": "カードに有効期限はありません。",
    "euc_jp": "カードに有効期限はありません。",
    "euc_kr": "기프트 카드는 만료되지 않습니다",
    "cp1251": "Карта не имеет срока действия",
    "cp1252": "Reçu émis « déjà » — créée à l'été…",
    "utf-8": "naïve = '礼品卡'",
}


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
@example("# coding: gbk\nname = '礼品卡永不过期'\n")
@example('<?xml version="1.0" encoding="utf-16"?>\n<a>é</a>')
@example("GIF89a é")
@example("x" * 300_000 + "é")
def test_utf8_is_never_taken_for_another_encoding(text):
    """The digests in stored comments depend on this."""
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", SAMPLES)
def test_one_comment_far_down_a_source_file_is_read(encoding):
    text = (
        "def total(order):\n    return sum(line.price for line in order)\n" * 400 + f"# {SAMPLES[encoding]}\n"
    )
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_byte_order_mark_is_dropped_and_line_ends_are_kept(encoding):
    assert decode("version: 1\r\nname: é\n".encode(encoding)) == "version: 1\r\nname: é\n"


def test_each_file_of_a_diff_is_read_in_its_own_encoding():
    header = "diff --git a/{0}.py b/{0}.py\n--- a/{0}.py\n+++ b/{0}.py\n@@ -1 +1 @@\n-old\n+{1}\n"
    diff = b"".join(header.format(name, text).encode(name) for name, text in SAMPLES.items())
    assert [change.hunks[0].lines[-1].text for change in parse_diff(diff, "x")] == list(SAMPLES.values())
