import re
from string import Formatter

from bot import data
from bot.cli import main
from bot.i18n import Words, catalogue
from bot.render import status
from tests.cast import Cast, Claim
from tests.sentences import sentences
from tests.servers.models import ModelServer, WrongKey
from tests.shop import BAD_ORDERS, PRD, injection
from tests.world import open_world

FRENCH = catalogue("fr")
ENGLISH = re.compile(
    r"\b(the|and|of|to|is|not|for|with|seats?|round|debate|report|fix|turn|cost|out)\b", re.IGNORECASE
)


def fields(template):
    return sorted({name for _, name, _, _ in Formatter().parse(template) if name})


def english_in(text):
    """Outside addresses, names and the scripted seats' own English."""
    text = re.sub(r"Scripted[^.]*", "", text)
    text = re.sub(r"`/multimind[^`]*`", "", text)
    text = re.sub(r"<!--.*?-->|\]\(.*?\)|\S*/\S*|\w+[_.]\w+|`[^`\n]+`", "", text)
    return [text[max(found.start() - 30, 0) : found.end() + 30] for found in ENGLISH.finditer(text)]


def test_the_catalogue_holds_exactly_the_sentences_of_the_code():
    assert set(FRENCH) == set(sentences())
    assert sum(len(data.load(name)) for name in data.names("locales/fr")) == len(FRENCH)  # each stands once


def test_each_translation_keeps_its_fields_and_commands():
    for english, french in FRENCH.items():
        assert fields(french) == fields(english), english
        assert re.findall(r"/multimind|--[a-z]+", french) == re.findall(r"/multimind|--[a-z]+", english), (
            english
        )


def test_no_status_is_cut_short_in_either_language():
    for template in (
        *status._FIXED.values(),
        status.MOVED,
        status.QUEUED,
        status.SECOND_JOB,
        status.UNDEBATED,
    ):
        assert max(len(Words(code)(template)) for code in ("en", "fr")) <= status.MAX_DESCRIPTION


def test_everything_on_a_pull_request_is_french(tmp_path):
    with open_world(tmp_path, over_http=True) as world:
        world.settings("language: fr")
        world.cast.fault = lambda request: WrongKey() if request.seat == "glm" else None
        files = {"shop/orders.py": BAD_ORDERS, "docs/prd.md": PRD, "yarn.lock": "x\n"}
        claims = [
            injection(title="Injection SQL", votes={"kimi": "reject"}),
            Claim("Expiration", "docs/prd.md", "never expires"),
        ]
        pull = world.open(files, *claims, title="Recherche")
        runs = [
            world.opened,
            *(
                world.say(pull, f"/multimind {words}")
                for words in ("challenge F2 Non.", "waive F1 Voulu.", "help")
            ),
        ]
        texts = [one["body"] for one in (*pull.comments, *pull.reviews, *pull.review_comments)]
        texts += [world.report(pull), world.reason(pull), *(ran.log + ran.summary for ran in runs)]
        assert english_in("\n".join(texts)) == []
        assert "Manche 3" in world.report(pull)
        assert 'the tag "fr"' in world.opened.calls[0].prompt


def test_the_terminal_and_its_errors_are_french(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "prd.md").write_text(PRD)
    assert [
        main([*command, "--language", "fr-CA"])
        for command in (["prd", "prd.md"], ["doctor"], ["prd", "x.md"])
    ] == [3, 3, 2]
    with ModelServer(Cast(Claim("Expiration", "prd.md", "never expires"))) as server:
        for name, value in server.environ().items():
            monkeypatch.setenv(name, value)
        assert [main(["prd", "prd.md", "--language", "fr", *more]) for more in ([], ["--dry-run"])] == [1, 0]
    assert english_in("".join(capsys.readouterr())) == []
