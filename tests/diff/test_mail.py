"""Patches as mails and logs hold them."""

from email.message import EmailMessage

import pytest

from bot.code.commit_range import find_range
from bot.code.diff_file import changes_in
from bot.code.git import Git
from bot.errors import UserError
from tests.making import lines


def read(data):
    return [(one.path, lines(one)) for one in changes_in(data.encode(), "x.patch", (), ())]


@pytest.fixture
def git(repo):
    for text in ("1\n", "bad\n", "é = 3\n"):
        repo.commit({"f": text}, "Fix\n\ncommit 1234567 upstream.")
    return lambda *arguments: Git(repo.folder).run(*arguments).decode()


LAST = [("f", [("-", 1, "bad"), ("+", 1, "é = 3")])]


@pytest.mark.parametrize(
    "command",
    ["format-patch --stdout", "format-patch --stdout --attach", "log -p", "log -p --oneline --color"],
)
def test_a_series_is_refused_with_its_range_and_one_commit_is_read(repo, git, command):
    with pytest.raises(UserError, match="series of patches") as refusal:
        read(git(*command.split(), "-2"))
    found = find_range(Git(repo.folder), refusal.value.values["range"])
    assert [found.base, found.head] == git("rev-parse", "HEAD~2", "HEAD").split()
    assert read(git(*command.split(), "-1")) == LAST


@pytest.mark.parametrize("command", ["log -p --format=", "format-patch --stdout --zero-commit"])
def test_a_series_that_names_no_commits_is_refused_too(git, command):
    with pytest.raises(UserError, match=r"multimind review BASE\.\.HEAD"):
        read(git(*command.split(), "-2"))


def test_a_cover_letters_interdiff_is_not_the_change(git):
    options = ("--cover-letter", "--interdiff=HEAD~2", "-v2", "-1")
    mails = git("-c", "user.name=A", "-c", "user.email=a@example.com", "format-patch", "--stdout", *options)
    assert read(mails) == LAST
    with pytest.raises(UserError, match="is a cover letter"):
        read(mails.rpartition("\nFrom ")[0])


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable"])
@pytest.mark.parametrize("attached", [True, False])
def test_a_patch_is_read_from_any_mime_part(git, encoding, attached):
    mail = EmailMessage()
    mail["Subject"] = "[PATCH] Fix"
    mail.set_content("Please review." if attached else git("diff", "HEAD~"), cte=encoding)
    if attached:
        mail.add_attachment(git("diff", "HEAD~"), subtype="x-patch", cte=encoding)
    assert read(mail.as_string()) == LAST
    assert read(mail.as_string().replace("\n", "\r\n")) == LAST
