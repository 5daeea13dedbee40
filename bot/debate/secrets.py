"""Secrets that the change adds are points that code finds. They take no vote."""

import hashlib
from collections.abc import Mapping

from bot.i18n import Words
from bot.record.point import Point
from bot.record.subject import Secret, Subject
from bot.secrets.reporting import allowance

MAX_POINTS = 20  # the pull request's state must stay small


def secret_points(
    subject: Subject, known_ids: Mapping[tuple[str, str], str], first_id: int, say: Words
) -> list[Point]:
    """One that an earlier debate found in the same file keeps its id. A doubtful one is a P2."""
    groups: dict[tuple[str, bool, str], list[Secret]] = {}
    for secret in sorted(subject.secrets, key=lambda secret: not secret.blocks):
        group = (secret.place.path, secret.blocks, secret.fingerprint)
        group = group if len(groups) < MAX_POINTS or group in groups else ("", secret.blocks, "")
        groups.setdefault(group, []).append(secret)
    points = []
    for members in groups.values():
        first, path = members[0], members[0].place.path
        # Its own path stays out, so that a rename keeps it the same secret.
        keys = {(s.blocks, s.fingerprint, "" if s.place.path == path else s.place.path) for s in members}
        key = hashlib.sha256(ascii(sorted(keys)).encode()).hexdigest()[:12]
        if (path, key) not in known_ids:
            first_id += 1
        title = say("Secret added: {kind}", kind=first.kind)
        fixes = [say("If it is real, revoke it, and read the new one from the environment.")]
        if len(keys) > 1:
            title = say("{n} more secrets added; the report lists them", n=len(keys))
        elif first.blocks:
            fixes.append(
                say(
                    "If it is public, list {hash} under allow_secrets.values in the base's settings.",
                    hash=allowance(first),
                )
            )
        points.append(
            Point(
                id=known_ids.get((path, key), f"F{first_id - 1}"),
                mode=subject.mode,
                title=title,
                detail=_why(first, say),
                fix=" ".join(fixes),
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


def for_the_seats(point: Point, subject: Subject) -> Point:
    """A secret may lie in an ignored file, whose name reaches no model."""
    if not point.secret or any(file.path == point.path for file in subject.files):
        return point
    return point.but(path="(a file that is not shown)", place=None)


def _why(secret: Secret, say: Words) -> str:
    if secret.blocks:
        return say("Anybody who can read the repository or its history can use it.")
    if secret.guessed:
        return say(
            "Code only guesses so from its name and its look, which does not block. "
            "The seats were told of it."
        )
    return say("It may be a fixture, an example or a public value, so it does not block.")
