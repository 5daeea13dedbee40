"""Values that the seats do not see because of where they stand, whatever they look like."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bot.paths import extension, is_code, is_data, is_env_file, words_of
from bot.secrets.credential_files import holds_credentials, is_reference, values_in
from bot.secrets.reporting import is_fixture
from bot.secrets.rules import Span, pattern, words

_KIND = re.compile(r"""^(?P<indent>[ -]*+)["']?kind["']?: *["']?(?P<kind>\w+)""", re.MULTILINE)
_DATA = re.compile(
    r"""^(?P<indent>[ -]*+)["']?(?P<key>data|stringData|secretGenerator)["']?:.*""", re.MULTILINE
)
_DOCUMENT = re.compile(r"^---|^ *```", re.MULTILINE)
# A Kubernetes Secret, a Docker login, a service account's key or Terraform's state.
_JSON_SIGN = re.compile(r""""kind" *: *"Secret"|"auths" *: *\{|"private_key_id" *:|"terraform_version" *:""")
_QUOTED = r"""(?P<quote>["'])(?P<quoted>(?:(?!(?P=quote))[^\\\n]|\\.){1,2000}+)(?P=quote)"""
_ASSIGNED = re.compile(rf"""(?:[=,:]|=>|#define +\w+)[ \t]*{_QUOTED}|(?<=\w)=(?P<bare>[^\s"'`$;]+)""")
_ONE_WORD = re.compile(r"""(?:(?<=: )|(?<=: ["']))[\w+/=.@#%^*!-]+""")
_WORD = re.compile(r"pass|pwd|secret|token|auth|key")
_GIVEN = re.compile(
    r"""[\w.-]{0,40}+(?P<name_end>)(?:["']?\]?[ \t]*(?:=>|:=|[:=]|(?<=["']),)[ \t]*"""
    r"""|"[ \t]+value=|["']?\n[ \t]+value:[ \t]+"""
    r"""|[ \t]+(?=["'][^\s"']*["'];?$)|(?P<tag>(?: [^<>\n]{0,80})?>))"""
    r"(?(tag)(?P<text>[^<>\n]{1,2000})</|"
    rf"""(?:{_QUOTED}|(?P<bare>[^\s"';]{{1,2000}}+)(?=[;"']|[ \t]*(?:$|#|\\$))))""",
    re.MULTILINE,
)
_WORDS = re.compile(r"[A-Za-z_./-]+[,({=\[]*|[A-Z]+(?:_[A-Z0-9]+)+|.* .* .*")
_LEAST_KEY = 14  # characters; anything shorter is more often the name of a key
_NAME_START = re.compile(r"[\w.-]{0,60}\Z")


def hidden_values(paths: Sequence[str], text: str, passwords: Iterable[Span], whole: bool) -> Iterator[Span]:
    """`paths` are the file's names, old and new. Without the `whole` text, doubt hides a value.

    `passwords` are what `named_passwords` finds in the text.
    """
    if any(_is_all_credentials(path, text) for path in paths):
        yield from values_in(text)
        return
    is_yaml = any(extension(path) in (".yml", ".yaml") for path in paths)
    in_manifests = _in_manifests(text, in_doubt=is_yaml and not whole)
    if all(map(_is_run, paths)):  # two lines that look like a manifest must not hide the code below them
        in_manifests = (span for span in in_manifests if _ONE_WORD.fullmatch(text, *span))
    yield from in_manifests
    yield from (found.span() for found in pattern("password_hashes").finditer(text))
    if any(map(pattern("credential_programs", any_case=True).search, paths)):
        yield from (found.span("bare" if found["bare"] else "quoted") for found in _ASSIGNED.finditer(text))
    yield from passwords


def _is_all_credentials(path: str, text: str) -> bool:
    if holds_credentials(path):
        is_script = text.lstrip().startswith("#!") and not is_env_file(path)
        is_manifest = "apiVersion:" in text and any(
            found["kind"] != "Config" for found in _KIND.finditer(text)
        )
        return not (is_script or is_manifest)
    return extension(path) == ".json" and is_data(path) and _JSON_SIGN.search(text) is not None


def _is_run(path: str) -> bool:
    return is_code(path) or pattern("run_as_scripts").search(path) is not None


def _in_manifests(text: str, in_doubt: bool) -> Iterator[Span]:
    """Yields the values of each Kubernetes Secret, and of the copy that `kubectl apply` keeps."""
    if not (in_doubt or "Secret" in text or "secretGenerator" in text):
        return
    starts = [0, *(mark.end() for mark in _DOCUMENT.finditer(text))]
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        kinds: dict[int, set[str]] = {}
        for found in _KIND.finditer(text, start, end):
            kinds.setdefault(len(found["indent"]), set()).add(found["kind"])
        done = start
        for data in _DATA.finditer(text, start, end):
            depth = len(data["indent"])
            is_secret = "Secret" in kinds[depth] if depth in kinds else in_doubt and not depth
            if data.start() >= done and (is_secret or data["key"] == "secretGenerator"):
                after = re.compile(rf"^ {{0,{depth}}}(?!- |#|\{{\{{)\S", re.MULTILINE).search(
                    text, data.end(), end
                )
                done = after.start() if after else end
                yield from values_in(text, data.start(), done)
    for row in re.finditer(r'^.*"kind":"Secret".*', text, re.MULTILINE):
        yield from values_in(text, *row.span())


def _holds_settings(path: str) -> bool:
    if is_fixture(path) or pattern("translations", any_case=True).search(path):
        return False
    if is_code(path):
        return pattern("settings_programs", any_case=True).search(path) is not None
    return extension(path) not in words("manuals") | words("markup")


def _has_expressions(path: str) -> bool:
    return is_code(path) and extension(path) not in (".sh", ".bash", ".zsh")


def named_passwords(paths: Sequence[str], text: str) -> Iterator[Span]:
    """Yields what a file of settings gives to the name of a password or a key, however plain it is."""
    if not any(map(_holds_settings, paths)):
        return
    only_quoted = all(map(_has_expressions, paths))
    # lower() may change the length of other scripts, and with it every offset.
    for word in _WORD.finditer(text.encode("ascii", errors="replace").decode().lower()):
        given = _GIVEN.match(text, word.start())
        if given is None or (given["bare"] and only_quoted):
            continue
        before = _NAME_START.findall(text, max(word.start() - 60, 0), word.start())[0]
        name = words_of(before + text[word.start() : given.start("name_end")])
        group = next(group for group in ("quoted", "text", "bare") if given[group])
        if _is_credential(name, given[group]):
            yield given.span(group)


def _is_credential(name: Sequence[str], value: str) -> bool:
    joined = "_".join(name)
    is_key = len(value) >= _LEAST_KEY and pattern("key_names").search(joined) and not _WORDS.fullmatch(value)
    if not (pattern("password_names").search(joined) or (is_key and words("harmless").isdisjoint(name))):
        return False
    is_sentence = re.fullmatch(r"[A-Z][a-z]*(?: [^\W\d]+)+[.!?:]?", value)
    is_stand_in = pattern("stand_ins", any_case=True).fullmatch(value.rstrip(","))
    return not (is_sentence or is_stand_in or is_reference(value.rstrip(",")))
