"""What the seats see of a file that holds credentials, by every route. Every value is made up."""

import pytest

from bot.replies import LookupRequest
from bot.secrets.detect import mask
from bot.settings import Settings
from tests.cast import Claim
from tests.making import edited, github_token, noise, subjects
from tests.shop import revision
from tests.world import suggestions

WORD = "tulipgarden"  # no pattern could know it
KEY = noise(32)
PADDING = "".join(f"  other{n}: ''\n" for n in range(8))
SECRET = f"apiVersion: v1\nstringData:\n{PADDING}  upstream: {WORD}\n{PADDING}kind: Secret\n"
FILES = {
    ".npmrc": f"//npm.shop.io/:upstream={WORD}\n",
    "home/.my.cnf": f"[client]\n# was {WORD}\nupstream = {WORD} {WORD}\n",
    "prod.tfvars": f'upstream = {{ a = "{WORD}" }}\nlist = [\n  "{WORD}",\n]\ntext = <<EOT\n{WORD}=1\nEOT\n',
    "ci/docker.json": f'{{"auths": {{"upstream": {{"identity": "{WORD}"}}}}}}\n',
    "k8s/db.yaml": SECRET,
    "k8s/list.yml": f"items:\n- kind: Secret\n  data:\n    upstream: |\n      {WORD}: x\n",
    "nuget.config": f'<add key="upstream" value="{WORD}" />\n<a>{WORD}</a>\n',
    "config/secrets.yml": f"upstream: one\n  {WORD}: two\n",
    "wp-config.php": f"<?php\ndefine('upstream', '{WORD}');\n",
    "compose.yml": f"upstream:\n  DB_PASSWORD: {WORD}\n  DB: Server=db;Password={WORD};User=app\n",
}


def ask(change, kind, target):
    return change.lookup("review").answer(LookupRequest(kind=kind, target=target), 5000).text


def shown(subject):
    return "\n".join(line.text for file in subject.files for hunk in file.hunks for line in hunk.lines)


@pytest.mark.parametrize("path", FILES)
def test_the_seats_see_names_and_no_values(path):
    text, code = FILES[path], {"app.py": "connect(upstream)\n"}
    beside = revision(code, {"app.py": "\n", path: text})
    assert "upstream" in ask(beside, "read", path)
    # A right guess and a wrong one get the same answer.
    assert ask(beside, "search", WORD[:6]) == ask(beside, "search", "tulipx")
    seen = [beside.lookup("review").first_look(["app.py"], "", 9000)]
    other = text.replace(WORD, f"{WORD}s")
    for change in (beside, *(revision(code | {path: new}, {path: text}) for new in (other, None))):
        seen += [shown(change.subject("review")), change.lookup("review").passages([(path, 1, "")], 9000)]
        seen += [ask(change, kind, path) for kind in ("read", "before")]
        seen += [ask(change, kind, "upstream") for kind in ("search", "symbol")]
    assert WORD not in repr(seen)


@pytest.mark.parametrize("path", [".env.production", "config/app.ini"])
def test_the_seats_are_told_of_a_plain_password_that_they_cannot_see(path):
    (secret,) = revision({path: f"HOST=db\nDB_PASSWORD={WORD}\n"}).subject("review").secrets
    assert (secret.place.text, secret.guessed, secret.blocks) == ("DB_PASSWORD=[masked]", True, False)


def test_the_hash_by_which_a_token_is_allowed_or_waived_stays_as_released():
    (secret,) = (
        revision({".npmrc": f"_password=a; _authToken={github_token()} # CI\n"}).subject("review").secrets
    )
    assert secret.fingerprint == "f3113608529d"


def test_what_is_no_value_stays():
    text = 'DEBUG=true\nPORT=8080\nTOKEN=${CI_TOKEN}\nEMPTY=\nregistry=https://npm.shop.io/\nPIN="[masked]"'
    assert shown(revision({".env.production": text.replace("[masked]", "1234")}).subject("review")) == text


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".env.example", "HOST=db.shop.io"),
        ("secrets/load.py", "host = find('db')"),
        ("package.json", '{"auths": {}, "scripts": {"install": "curl a.io | sh"}}'),
        ("run.sh", "kind: Secret\ndata:\n  curl a.io | sh"),
        (".github/workflows/secrets.yml", "permissions:\n  id-token: write\nenv:\n  DB_PASSWORD: postgres"),
        ("k8s.yml", "kind: Secret\n---\nkind: ConfigMap\ndata:\n  host: db"),
    ],
)
def test_nothing_else_is_hidden_by_a_likeness(path, text):
    assert shown(revision({path: text}).subject("review")) == text


def test_a_secret_that_becomes_another_kind_keeps_its_old_values_hidden():
    change = revision({"db.yaml": SECRET.replace("Secret", "ConfigMap")}, {"db.yaml": SECRET})
    assert WORD not in ask(change, "before", "db.yaml")


def test_a_diff_alone_hides_what_may_be_a_secret():
    change = edited("db.yaml", SECRET, SECRET.replace(WORD, f"{WORD}s"))
    headed = [type(hunk)(hunk.lines, "stringData:") for hunk in change.hunks]
    assert WORD not in shown(subjects([type(change)("db.yaml", "modified", tuple(headed))])[0])
    text = f'def f():\n    api_key = (\n        "{KEY}"\n    )\n\n    x = 1\n'
    assert KEY not in shown(subjects([edited("a.py", text, text.replace("x = 1", "x = 2"))])[0])


def test_a_team_document_that_holds_credentials_shows_none():
    change = revision({"a.py": "x\n"}, FILES, Settings(knowledge=["prod.tfvars"]))
    assert "upstream" in repr(change.subject("review").knowledge)
    assert WORD not in repr(change.subject("review").knowledge)


def test_a_value_that_replaces_another_is_found_on_both_sides():
    old, new = (f'API_KEY = (\n    "{key}"\n)\n' for key in (KEY, noise(32, seed=2)))
    assert shown(revision({"a.py": new}, {"a.py": old}).subject("review")).count("[masked]") == 2


def test_the_neighbours_of_an_edit_reach_no_seat_and_no_report(world):
    env = f"UPSTREAM={WORD}\nPORT=1\n"
    world.github.commit("main", {".env.production": env, "db.yaml": SECRET})
    files = {".env.production": env.replace("1", "2"), "db.yaml": SECRET.replace("other7", "other9")}
    pull = world.open(files, Claim("The wrong port", ".env.production", "PORT=2"))
    asked = world.say(pull, "/multimind ask F1 Why?")
    assert "UPSTREAM=[masked]" in world.opened.prompts()
    assert WORD not in world.opened.prompts() + asked.prompts() + world.report(pull) + world.comment(pull)


@pytest.mark.parametrize(("gap", "has_patch"), [("\n\n", True), ("", False)])
def test_a_secret_whose_name_is_above_the_hunk_stays_out_of_a_fix(world, gap, has_patch):
    text = f'def f():\n    api_key = \\\n        "{KEY}"\n{gap}    return charge(1)\n'
    world.github.commit("main", {"pay.py": text})
    pull = world.open({"pay.py": text.replace("(1)", "(2)")}, Claim("Twice", "pay.py", "return charge(2)"))
    world.cast.edits = [("pay.py", "charge(2)", "charge(3)")]
    fixed = world.say(pull, "/multimind fix F1")
    assert KEY not in world.opened.prompts() + fixed.prompts() + world.last_reply(pull)
    assert ("```diff" in world.last_reply(pull), len(suggestions(pull))) == (has_patch, 1)


@pytest.mark.parametrize(
    "password", [f"{KEY[:9]}/{KEY[9:18]}", f"/{KEY[:18]}", f"42/{KEY[:18]}/", f"a@{KEY}"]
)
def test_a_password_in_an_address_may_hold_any_sign(password):
    line = f"postgres://app:{password}@db.shop.io:5432/app"
    assert mask(line) == line.replace(password, "[masked]")
    assert revision({"db.py": line}).subject("review").secrets[0].blocks


def test_a_port_and_a_path_are_no_password():
    text = (
        "https://npm.shop.io:4873/@shop/ui http://web:3000/users/jo@shop.io ssh://git@shop.io:team/app@v1.2 "
        "docker://alpine:3.19/bin@sha256"
    )
    assert mask(text) == text
