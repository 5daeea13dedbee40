"""What the stand-in models say to both sides. The words are scripted, at a real reply's length."""

import json
from collections.abc import Sequence

from benchmarks.project import Site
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
        reasons={side: _REASON.format(position=side) for side in ("critical", "major", "minor", "reject")},
    )
