"""Reads a state of an earlier format. The stored values are plain JSON, with every default left out."""

from typing import Any

_MOVED = {
    "seating": ("seats", "absent", "advice"),
    "spending": ("cost_usd", "unpriced", "runs"),
}
_OF_ONE_PLACE = ("place", "line", "stale", "replacement", "twins", "elsewhere")


def migrated(values: dict[str, Any], version: int) -> dict[str, Any]:
    """Returns the same state in today's format."""
    for step in (_from_version_1, _from_version_2)[version - 1 :]:
        values = step(values)
    return values


def _from_version_2(old: dict[str, Any]) -> dict[str, Any]:
    """Takes back an excuse of format 2: a point on changed lines whose file the last push left alone."""
    for point in (place["point"] for place in old.get("places", ())):
        if point.get("held") == "older" and point.get("place", {}).get("touched", True):
            del point["held"]
            votes = [(vote["stance"], vote["severity"]) for vote in point.get("votes", {}).values()]
            if "place" in point and 2 * votes.count(("confirm", "critical")) > len(votes):
                point["priority"] = "P0"
    return old


def _from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    new = dict(old)
    entries = new.pop("entries", [])
    # Format 1 knew only the files of a point's twins. Having all files read again finds the lines.
    with_twins = {
        entry["point"].get("mode", "review") for entry in entries if entry["point"].get("elsewhere")
    }
    new["places"] = [place for entry in entries for place in (_place(entry), *_twins(entry))]
    new["results"] = {mode: _result(part, mode in with_twins) for mode, part in new.pop("parts", {}).items()}
    new["diff_digests"] = new.pop("wanted", None)
    for group, names in _MOVED.items():
        new[group] = {name: new.pop(name) for name in names if name in new}
    if new.get("wait") == "skip":
        new["skipped_by"] = new.pop("why", "").split(", ")
    open_ = [entry["point"] for entry in entries if "status" not in entry]
    new["delivery"] = {
        "notified": sorted(point["id"] for point in open_),
        "threads": sorted(point["id"] for point in open_ if point.get("priority") in ("P0", "P1")),
    }
    return new


def _place(entry: dict[str, Any]) -> dict[str, Any]:
    place, point = dict(entry), entry["point"]
    place["file_digest"] = place.pop("file", "")
    if not place["file_digest"]:
        place["moved_aside"] = bool(place.get("origin"))
    if place.get("status") == "fixed" and not (point.get("stale") or point.get("secret")):
        place["status"] = "lifted"
    return place


def _twins(entry: dict[str, Any]) -> list[dict[str, Any]]:
    """Makes a place for each other file of a point. The seats supply its lines at the next vote."""
    point = entry["point"]
    if entry.get("status", "open") != "open":
        return []
    words = {name: value for name, value in point.items() if name not in _OF_ONE_PLACE}
    return [
        {
            "point": words | {"id": id_, "path": path, "place_of": point["id"]},
            **{name: entry[name] for name in ("action", "raised", "judged") if name in entry},
            "file_digest": "unknown",
        }
        for id_, path in zip(_ids_for_twins(point), point.get("elsewhere", ()), strict=False)
    ]


def _ids_for_twins(point: dict[str, Any]) -> list[str]:
    """Makes up ids, since format 1 did not always keep them. No other id has a leading zero."""
    return [f"F{'0' * n}{point['id'][1:]}" for n in range(1, 7)]


def _result(part: dict[str, Any], read_again: bool) -> dict[str, Any]:
    result = dict(part)
    if reasons := result.pop("gaps", None):
        result["failure"] = {"reasons": reasons}
    if result.get("unread"):  # nobody has searched them for secrets, so the debate is not over
        result["digest"] = "unknown"
    if read_again:
        result["read"] = []
    return result
