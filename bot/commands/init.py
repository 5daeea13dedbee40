"""`multimind init`: writes the workflow and the settings, and says what only a person can do."""

import json
import os
import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from bot import __version__, data
from bot.code.folder import FolderTree, project_root, replace_file
from bot.commands.init_proof import guess_stacks, proof_settings, with_proof_jobs
from bot.commands.setup import read_file
from bot.errors import UserError
from bot.forge.github.host import host_in, host_of_clone, is_cloud
from bot.gate.scope import Scope, file_of_job
from bot.i18n import Words
from bot.paths import is_prd, may_be_context
from bot.providers.services import OPENROUTER
from bot.render.plain import log_line
from bot.settings import DEFAULT_PATH, Settings, overridden, parse_settings
from bot.text import decode

WORKFLOW = ".github/workflows/multimind.yml"
SKILL = ".claude/skills/multi-mind/SKILL.md"
# No public account can have an underscore in its name, so nobody can claim this one and be sent the keys.
PLACEHOLDER = f"YOUR_ORG/multi-mind@v{__version__.partition('.')[0]}"
MAX_LISTED = 10
_ACTION = re.compile(r"\w[\w-]*(?:/(?!\.+[/@])[\w.-]+)+@\w[\w./+-]*", re.ASCII)
_CODEOWNERS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")
_TURNS = re.compile(r"    # A pull request's runs take turns.*?queue: max\n", re.DOTALL)
_TURNS_ON_A_SERVER = """\
    # Enterprise Server keeps one waiting run in a group, and cancels it for a newer one. So only runs that
    # can stand in for each other share a group, and each command has its own.
    concurrency:
      group: >-
        multimind-${{ github.event.pull_request.number || github.event.issue.number || github.sha }}-${{
        github.event.comment.id || (contains(github.event.action, 'labeled') && 'label') || 'push' }}
"""


def main(arguments: Namespace) -> int:
    root = project_root(Path.cwd())
    host = host_of_clone(root, os.environ)
    scope = Scope.of(arguments.name or "")
    workflow_path, settings_path = file_of_job(WORKFLOW, scope.name), file_of_job(DEFAULT_PATH, scope.name)
    written = decode(read_file(str(root / workflow_path))) if (root / workflow_path).is_file() else ""
    in_use = re.search(r"\buses: (\S+)", written) if arguments.proof else None
    action = (
        (in_use[1] if in_use else _installed_from(host))
        if arguments.action is None
        else arguments.action.strip()
    )
    if not _ACTION.fullmatch(action):
        raise UserError(
            "--action takes OWNER/REPO@REF, such as acme/multi-mind@v0, not “{value}”.", value=action
        )
    forks_path = workflow_path.replace(".yml", ".forks.yml")  # no job's name has a dot
    kept = (root / settings_path).exists() and not arguments.force
    settings = parse_settings(read_file(str(root / settings_path)), settings_path) if kept else Settings()
    settings = overridden(settings, language=arguments.language)
    arguments.language, say = settings.language, settings.say
    files = {
        workflow_path: workflow(action, scope.name, on_a_server=_is_a_server(host)),
        forks_path: forks_workflow(action, scope.name, on_a_server=_is_a_server(host)),
        settings_path: data.read("templates/settings.yml").replace(
            "<language>", json.dumps(settings.language)
        ),
    }
    if arguments.skill:
        files[SKILL] = data.read("templates/skill.md")
    extended = set()  # the files that lose nothing of the user's
    if arguments.proof:
        extended = {workflow_path} if written == files[workflow_path] else set()
        files[workflow_path] = with_proof_jobs(files[workflow_path], action, guess_stacks(root))
        if not settings.proof:
            before = decode(read_file(str(root / settings_path))) if kept else files[settings_path]
            files[settings_path] = before.rstrip() + "\n" + proof_settings(guess_stacks(root))
            extended |= {settings_path} if _is_valid(files[settings_path]) else set()
    for name, text in files.items():
        replaceable = arguments.force or name in extended or _waits_for_its_action(root / name, scope.name)
        print(_write(root, name, text, replaceable, say))
    print()
    print(say("What is left for you:"))
    steps = [
        *(_steps_for_proof(root, workflow_path, say) if arguments.proof else ()),
        *_steps(root, scope, host, say),
    ]
    for number, step in enumerate(steps, 1):
        print(f"  {number}. {step}")
    for note in _notes(root, settings, scope, arguments.skill):
        print(f"\n{note}")
    return 0


def workflow(action: str, name: str = "", on_a_server: bool = False) -> str:
    """A named job has a concurrency group of its own, so that it waits for no other team's debate."""
    text = data.read("templates/workflow.yml").replace("<action>", action)
    if on_a_server:
        text = _TURNS.sub(_TURNS_ON_A_SERVER, text).replace("ubuntu-latest", "[self-hosted, linux]")
    if not name:
        return text
    decision = "contains(github.event.comment.body, '/multimind{} {}') ||\n        "
    own_decisions = "".join(
        decision.format(f"/{name}", verb) for verb in ("waive", "unwaive", "decide", "override")
    )
    changes = {
        "multimind/gate": f"multimind/gate/{name}",
        "name: Multi-Mind": f"name: Multi-Mind {name}",
        "  multimind-${{": f"  multimind/{name}-${{{{",
        decision.format("", "waive"): own_decisions + decision.format("", "waive"),
        "        with:\n": (
            f'        with:\n          name: "{name}"\n          config: {file_of_job(DEFAULT_PATH, name)}\n'
        ),
    }
    for old, new in changes.items():
        text = text.replace(old, new)
    return text


def forks_workflow(action: str, name: str = "", on_a_server: bool = False) -> str:
    """It is a file of its own, because GitHub lets no workflow follow its own runs."""
    text = data.read("templates/forks.yml").replace("<action>", action)
    if on_a_server:
        text = text.replace("ubuntu-latest", "[self-hosted, linux]")
    if not name:
        return text
    text = text.replace("Multi-Mind", f"Multi-Mind {name}").replace(
        "multimind/gate", f"multimind/gate/{name}"
    )
    config = file_of_job(DEFAULT_PATH, name)
    return f'{text}        with:\n          name: "{name}"\n          config: {config}\n'


def _waits_for_its_action(file: Path, name: str) -> bool:
    """Tells whether a workflow is as init wrote it, placeholder included, and so may be replaced."""
    untouched = (
        write(PLACEHOLDER, name, on_a_server).encode()
        for write in (workflow, forks_workflow)
        for on_a_server in (False, True)
    )
    return file.is_file() and read_file(str(file)) in untouched


def _is_a_server(host: str) -> bool:
    return bool(host) and not is_cloud(host)


def _installed_from(host: str) -> str:
    """A copy that pip installed from GitHub, or from the project's own server, knows its address."""
    with suppress(metadata.PackageNotFoundError, ValueError, LookupError):
        origin = json.loads(metadata.distribution("multimind").read_text("direct_url.json") or "")
        name = re.fullmatch(r"\w+://[^/]+/([^/]+/[^/]+?)(?:\.git)?/?", origin["url"])
        if name and host_in(origin["url"]) in ("github.com", host or "github.com"):
            return (
                f"{name[1]}@{origin['vcs_info'].get('requested_revision') or origin['vcs_info']['commit_id']}"
            )
    return PLACEHOLDER


def _write(root: Path, name: str, text: str, force: bool, say: Words) -> str:
    path, content = root / name, text.encode()
    try:
        existed = os.path.lexists(path)
        if path.is_file() and path.read_bytes() == content:
            return say("{name} is up to date.", name=name)
        if existed and not force:
            return say("Kept {name} as it is. --force replaces it.", name=name)
        replace_file(path, content)
    except OSError as error:
        raise UserError("{name} cannot be written: {cause}.", name=name, cause=error.strerror) from None
    return say("Replaced {name}.", name=name) if existed else say("Wrote {name}.", name=name)


def _steps(root: Path, scope: Scope, host: str, say: Words) -> Iterator[str]:
    path = file_of_job(WORKFLOW, scope.name)
    if not (root / ".git").exists():
        yield say("This folder is not a git repository. Move what was written to the top of one.")
    if (root / path).is_file() and PLACEHOLDER.encode() in read_file(str(root / path)):
        yield say(
            "In {workflow}, replace {placeholder} with the repository that holds your copy of Multi-Mind. "
            "Until then the workflow cannot run. --action OWNER/REPO@REF writes it for you.",
            workflow=f"{path}, {path.replace('.yml', '.forks.yml')}",
            placeholder=PLACEHOLDER,
        )
    if not host:
        yield say(
            "No remote names a host, so the workflow is for github.com. "
            "For GitHub Enterprise Server, set GITHUB_SERVER_URL and run this again with --force."
        )
    if _is_a_server(host):
        yield from _steps_on_a_server(root / path, host, say)
    yield say(
        "Get a key at {page}, and add it as the Actions secret {secret}: gh secret set {secret}",
        page=OPENROUTER.keys_page,
        secret=OPENROUTER.key_variable,
    )
    yield say(
        "Commit these files on a branch and open a pull request. It gets the first debate. "
        "/multimind comments work once it is merged."
    )
    yield say(
        "After a week or two, run `multimind stats`. It shows the cost, and what would have been blocked."
    )
    yield say(
        "Under `fail_on: never` it only advises. When you trust it, write `fail_on: p0` in {settings}, and "
        "require the status check {context} in the branch's protection or ruleset. Do not require the job.",
        settings=file_of_job(DEFAULT_PATH, scope.name),
        context=scope.context,
    )


def _steps_for_proof(root: Path, path: str, say: Words) -> Iterator[str]:
    if b"proof: hear" not in read_file(str(root / path)):
        yield say(
            "{workflow} has edits of yours, so it lacks the jobs prove and hear. "
            "Commit it, run this again with --force, and put your edits back from git diff.",
            workflow=path,
        )
    yield say(
        "The set-up steps of the job prove, and the setting proof, are guesses. "
        "Check both, and run multimind doctor --prove."
    )


def _is_valid(settings: str) -> bool:
    """Tells whether the added setting can be read. A file that is written as JSON takes no further lines."""
    try:
        return bool(parse_settings(settings.encode(), "").proof)
    except UserError:
        return False


def _steps_on_a_server(written: Path, host: str, say: Words) -> Iterator[str]:
    yield say(
        "{host} is taken for GitHub Enterprise Server. It needs a self-hosted Linux runner with Docker, "
        "and the action must be on that server or allowed through GitHub Connect. "
        "If the host is wrong, set GITHUB_SERVER_URL and run this again with --force.",
        host=host,
    )
    if written.is_file() and re.search(rb"(?m)^ +queue:", read_file(str(written))):
        yield say(
            "{workflow} has the key `queue`, so that server will not run it. --force replaces it.",
            workflow=written.name,
        )


def _notes(root: Path, settings: Settings, scope: Scope, skill: bool) -> Iterator[str]:
    say = settings.say
    yield _documents(root, settings)
    yield _reports(scope, settings)
    owners = next((name for name in _CODEOWNERS if (root / name).is_file()), _CODEOWNERS[0])
    advice = say(
        "A pull request runs its own copy of the workflow, so anybody who can write could get round the "
        "gate. To make that take a review, require code owners' approval and add to {file}:",
        file=owners,
    )
    guarded = (".github/workflows/", file_of_job(DEFAULT_PATH, scope.name), owners)
    yield "\n".join([advice, *(f"  /{name} @your-org/leads" for name in guarded)])
    if skill:
        yield say("In Claude Code, /multi-mind now runs the same debate.")


def _reports(scope: Scope, settings: Settings) -> str:
    say, folder = settings.say, log_line(settings.report_dir)
    if scope.name:
        return say(
            "Reports land in {folder}/, on the branch multimind/reports. "
            "Commands for this job start with {command}.",
            folder=folder,
            command=Words(job=scope.name).command,
        )
    return say(
        "Reports land in {folder}/, on the branch multimind/reports. Once the gate passes, the report goes "
        "to the pull request's own branch, if every finding is fixed, multimind/gate is the only check and "
        "nobody has approved. The input `report` chooses one for good.",
        folder=folder,
    )


def _documents(root: Path, settings: Settings) -> str:
    say, paths = settings.say, FolderTree(root).paths()
    found = sorted(path for path in paths if is_prd(path, settings) and may_be_context(path, settings))
    if not found:
        return say(
            "No file here counts as a PRD. By default one has “prd” in its name, such as "
            "docs/checkout-prd.md, or is in a prd/ folder. prd_paths in the settings names others."
        )
    lines = [say("These files count as PRDs, and prd_paths in the settings changes which:")]
    lines += [f"  {log_line(path)}" for path in found[:MAX_LISTED]]
    if more := found[MAX_LISTED:]:
        lines.append("  " + say.count(len(more), "and {n} more file", "and {n} more files"))
    return "\n".join(lines)
