"""What the stand-in models say to both sides. The words are scripted, at a real reply's length."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from benchmarks.project import Site
from bot.paths import is_code
from tests.cast import SEATS, Cast, Claim
from tests.servers.models import Request, Text

PEER_HEADER = "Scripted finding"
_DETAIL = (
    "`{function}` hands its value to `{callee}` as a limit, and never checks that the rows belong to the "
    "tenant that asked. A caller that passes rows of two tenants has the first one's fee written to both, "
    "and the audit entry then records a total that matches neither. Nothing before this line rules that out."
)
_FIX = "Filter the rows by tenant before the call, pass the amount by keyword, and test it with two tenants."
_REASON = (
    "Scripted reason to vote {position}: the quoted line runs for every row, the definition shown takes its "
    "third argument as a limit, and the callers shown pass rows straight from the query, with no other check."
)
_REASONS = {side: _REASON.format(position=side) for side in ("critical", "major", "minor", "reject")}


class Script:
    """The longest debate: three points stay split for all three turns, and two more are challenged as P0."""

    def __init__(self, sites: Sequence[Site], findings: int, looks: bool = False) -> None:
        self._cited = [sites[n * len(sites) // findings] for n in range(findings)]
        self._cast = Cast(*(_claim(n, site) for n, site in enumerate(self._cited)))
        if looks:
            self._cast.lookups = {
                (seat, "critique"): _two_turns(*self._cited[n :: len(SEATS)][:2])
                for n, seat in enumerate(SEATS)
            }

    def __call__(self, request: Request) -> object:
        return self._cast(request) if request.protocol == "openrouter" else self._review()

    def _review(self) -> Text:
        """PR-Agent asks for YAML, with three findings at most."""
        issues = (
            f"    - relevant_file: {site.path}\n      issue_header: {PEER_HEADER}\n"
            f"      issue_content: {json.dumps(_DETAIL.format(**vars(site)))}\n"
            "      start_line: 13\n      end_line: 14\n"
            for site in self._cited[:3]
        )
        return Text(
            "```yaml\nreview:\n  estimated_effort_to_review_[1-5]: 3\n  relevant_tests: |\n    No\n"
            f"  key_issues_to_review:\n{''.join(issues)}  security_concerns: |\n    No\n```"
        )


def ordinary_cast(files: Sequence[Mapping[str, Any]], has_blocker: bool) -> Cast:
    """Scripts the seats for any pull request, from GitHub's list of its files. README.md gives the rules."""
    sites = _sites(files)
    points = int(math.sqrt(sum(file["changes"] for file in files)) / 5)
    wanted = min(points + has_blocker, len(sites))
    cited = [sites[n * len(sites) // wanted] for n in range(wanted)]
    severities = ["critical"] * has_blocker + ["major" if n % 3 == 1 else "minor" for n in range(points)]
    claims = []
    for n, (site, severity) in enumerate(zip(cited, severities, strict=False)):
        beside = sites[(sites.index(site) + 1) % len(sites)]
        support = {"path": beside.path, "line": 1, "quote": beside.quote}
        finders = SEATS if severity == "critical" else SEATS[n % 2 :: 2]
        doubters = [seat for seat in SEATS if seat not in finders][:2] if n == has_blocker + 1 else []
        claims.append(
            Claim(
                title=f"Scripted defect {n + 1} charges one tenant for another's rows",
                path=site.path,
                quote=site.quote,
                by=finders,
                vote=severity,
                votes=dict.fromkeys(doubters, "reject"),
                extra={"detail": _DETAIL.format(**vars(site)), "fix": _FIX, "support": [support]},
                reasons=_REASONS,
            )
        )
    cast = Cast(*claims)
    if sites:
        one = sites[0]
        asked = [("read", one.path, 1, 80), ("symbol", one.function), ("search", one.callee)]
        cast.lookups = {"critique": [asked]}
    return cast


def _sites(files: Sequence[Mapping[str, Any]]) -> list[Site]:
    """Lists the added lines that can be quoted, each with its two longest names. Code goes before prose."""
    sites: dict[str, Site] = {}
    for file in files:
        for line in re.findall(r"^\+(.*)$", file.get("patch", ""), re.MULTILINE):
            names = sorted(re.findall(r"[A-Za-z_]\w+", line), key=len, reverse=True)
            if len(names) > 1 and 20 <= len(quote := line.strip()) <= 200:
                sites.setdefault(quote, Site(file["filename"], quote, *names[:2], file["filename"]))
    return [site for site in sites.values() if is_code(site.path)] or list(sites.values())


def _two_turns(one: Site, other: Site) -> list[list[tuple[object, ...]]]:
    """Seven look-ups, around the seat's own findings."""
    return [
        [
            ("symbol", one.function),
            ("symbol", one.callee),
            ("search", other.callee),
            ("read", one.path, 1, 80),
        ],
        [("read", one.callee_path, 60, 140), ("before", one.path, 1, 60), ("symbol", other.function)],
    ]


def _claim(n: int, site: Site) -> Claim:
    definition = {"path": site.callee_path, "line": 1, "quote": f"def {site.callee}(db, tenant,"}
    return Claim(
        title=f"{site.function} charges one tenant for another's rows",
        path=site.path,
        quote=site.quote,
        by=(SEATS[n % len(SEATS)],),
        vote="critical" if n < 5 else ("major", "minor")[n % 2],
        votes=dict.fromkeys(SEATS[-2:], "reject") if n < 3 else {},
        extra={"detail": _DETAIL.format(**vars(site)), "fix": _FIX, "support": [definition]},
        reasons=_REASONS,
    )
