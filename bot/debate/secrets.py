"""Secrets that the change adds are P0 points that code finds. They take no vote."""

import hashlib
from collections.abc import Mapping

from bot.record.point import Point
from bot.record.subject import Secret, Subject
from bot.words import Words

MAX_POINTS = 20  # the pull request's state must stay small


def secret_points(subject: Subject, known_ids: Mapping[str, str], first_id: int, say: Words) -> list[Point]:
    """One that an earlier debate found keeps its id. One in a test fixture is a P2."""
    secrets = sorted(subject.secrets, key=lambda secret: not secret.blocks)
    groups: dict[str, list[Secret]] = {}
    for secret in secrets:
        key = f"{secret.blocks} {secret.fingerprint}"
        key = key if len(groups) < MAX_POINTS or key in groups else str(secret.blocks)
        groups.setdefault(key, []).append(secret)
    points = []
    for members in groups.values():
        first = members[0]
        keys = sorted({f"{secret.blocks} {secret.fingerprint}" for secret in members})
        key = hashlib.sha256("\n".join(keys).encode()).hexdigest()[:12]
        if key not in known_ids:
            first_id += 1
        title = say("Secret added: {kind}", kind=first.kind)
        if len(keys) > 1:
            title = say("{n} more secrets added; the report lists them", n=len(keys))
        points.append(
            Point(
                id=known_ids.get(key, f"F{first_id - 1}"),
                mode=subject.mode,
                title=title,
                detail=say("Anybody who can read the repository or its history can use it.")
                if first.blocks
                else say("It is in a test or an example, so it does not block."),
                fix=say("If it is real, revoke it, and read the new one from the environment."),
                path=first.place.path,
                line=first.place.line,
                place=first.place,
                secret=key,
                outcome="upheld",
                priority="P0" if first.blocks else "P2",
                ballot_priority="P0" if first.blocks else "P2",
            )
        )
    return points
