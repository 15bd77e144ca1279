"""What differs between two runs of a command, worked out from their `--json` data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from boardwright.cli import output

Data = dict[str, Any]
_MOST_LISTED = 12


def changes(earlier: list[Data], now: Data) -> dict[str, list[Data]]:
    """Diagnostics are held against the last run's, and figures against the last that had any."""
    before = earlier[-1] if earlier else now
    measured = next(filter(None, (dict(_figures(each)) for each in reversed(earlier))), {})
    moved = []
    for name, (value, interval) in _figures(now):
        if (old := measured.get(name, (None,))[0]) is not None and value not in (old, None):
            is_clear = bool(interval) and not interval[0] <= old <= interval[1]
            moved.append({"name": name, "from": old, "to": value, "outside_ci": is_clear})
    # A run that could not read the files says nothing of the mistakes that were in them.
    has_run = now.keys() - {"ok", "diagnostics"} or not before.keys() - {"ok", "diagnostics"}
    return {
        "new": _only_in(now, before),
        "gone": _only_in(before, now) if has_run else [],
        "figures": moved,
    }


def _only_in(some: Data, others: Data) -> list[Data]:
    """Lines are left out of it, since an edit above a mistake moves it."""

    def key(found: Data) -> tuple[str, ...]:
        return found["code"], found["file"], found["message"], _test_of(found)

    spare, lone = Counter(map(key, others.get("diagnostics", ()))), []
    for found in some.get("diagnostics", ()):
        spare[key(found)] -= 1
        lone += [found] * (spare[key(found)] < 0)
    return lone


def _test_of(found: Data) -> str:
    notes = (note for note in found["notes"] if note.startswith("in the test "))
    return str(next(notes, "").rpartition(" (")[0])


def _figures(data: Data) -> Iterator[tuple[str, tuple[float | None, Any]]]:
    for difference in data.get("differences", ()):
        yield f"difference in {difference['label']}", (difference["difference"], difference["ci"])
    if one := data.get("table_wins"):
        yield "win rate of the table", (one["mean"], one["mean_ci"])
    for name, one in data.get("per_game", {}).items():
        yield name.replace("_", " "), (one["mean"], one["mean_ci"])
    for group in "seats", "positions", "agents":
        for one in data.get(group, ()) if len(data.get(group, ())) > 1 else ():
            yield f"win rate of {one['name']}", (one["win_rate"], one["win_rate_ci"])
    titles = {
        "categories": "points for",
        "metrics": "metric",
        "events": "event",
        "actions": "action",
    }
    for group, title in titles.items():
        for one in data.get(group, ()):
            yield f"{title} {one['name']}", (one["mean"], one["mean_ci"])
    for item in data.get("items", ()):
        yield f"effect of {item['name']}", (item["effect"], item["effect_ci"])


def print_changes(found: dict[str, list[Data]]) -> None:
    lines = [
        f"{word}: {each['message']} {_test_of(each)}"
        for word in ("gone", "new")
        for each in found[word]
    ]
    clear = [figure for figure in found["figures"] if figure["outside_ci"]]
    lines += [f"{f['name']}: {f['from']:.4g} → {f['to']:.4g}" for f in clear]
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED:] = [f"and {len(lines) - _MOST_LISTED:,} more"]
    if slight := len(found["figures"]) - len(clear):
        moved = "1 figure" if slight == 1 else f"{slight:,} figures"
        lines.append(f"{moved} moved by less than the margin of error")
    output.say("Since the last run:" if lines else "The same as in the last run.", bold=True)
    for line in lines:
        output.say(f"  {line}".rstrip())
