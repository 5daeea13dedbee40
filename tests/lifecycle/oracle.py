"""What the gate must block, worked out from the repository's text and what people did, without its state."""

import re
from dataclasses import dataclass, replace

from tests.cast import SEATS, Cast, Claim
from tests.shop import (
    BAD_EXPORT,
    BAD_ORDERS,
    BAD_REFUNDS,
    GOOD_EXPORT,
    ORDERS,
    REFUNDS,
    injection,
    overpay,
    twin,
)

GUARD = "only_digits(customer)"
EXPORT = "shop/export.py"
GUARD_FILE, FILE_GUARD = "shop/guard.py", "refuse_quotes(customer)"  # it guards the query from elsewhere


@dataclass(frozen=True)
class Defect:
    claim: Claim
    good: str | None
    bad: str

    def is_in(self, text):
        return self.claim.quote in (text or "") and GUARD not in text


def shop_defects():
    return [
        Defect(injection(), ORDERS, BAD_ORDERS),
        Defect(overpay(), REFUNDS, BAD_REFUNDS),
        Defect(twin(), GOOD_EXPORT[EXPORT], BAD_EXPORT[EXPORT]),
    ]


class Seats(Cast):
    """They confirm each defect that they are shown, and reject the injection while it has a guard."""

    def _cards(self, prompt):
        for id_, claim, card in super()._cards(prompt):
            if claim.path == "shop/orders.py" and f"{GUARD_FILE} (added)" in prompt:
                claim = replace(claim, vote="reject", later=dict.fromkeys(SEATS, ("reject", FILE_GUARD)))
            elif claim.path == "shop/orders.py" and GUARD in prompt:
                claim = replace(claim, vote="reject", later=dict.fromkeys(SEATS, ("reject", GUARD)))
            yield id_, claim, card


class Oracle:
    """Some confirmed defect is still present and unwaived: then the pull request must not merge."""

    def __init__(self, defects, elusive):
        """The seats always find a defect, unless its path is `elusive`. Then it counts once they have."""
        self.defects, self.elusive = defects, elusive
        self.confirmed, self.waived, self.overridden = set(), set(), set()

    def hear(self, record):
        """From the votes of a debate that reached the pull request."""
        for debate in record["debates"]:
            for finding in debate.get("findings", ()) if "gaps" not in debate else ():
                critical = [vote["severity"] == "critical" for vote in finding["votes"].values()]
                if all(critical) and finding.get("place") and not finding.get("held"):
                    self.confirmed.add(finding["path"])

    def unwaived(self, read):
        paths = (one.claim.path for one in self.defects if one.is_in(read(one.claim.path)))
        paths = (path for path in paths if not (path == "shop/orders.py" and read(GUARD_FILE)))
        return {path for path in paths if path not in self.elusive or path in self.confirmed} - self.waived

    def never_read(self, read, prompts):
        """Each version of a file carries a mark, so that the prompts show whether it was read."""
        texts = (read(one.claim.path) or "" for one in self.defects)
        return [mark for text in texts for mark in re.findall(r"# edit \d+\.", text) if mark not in prompts]
