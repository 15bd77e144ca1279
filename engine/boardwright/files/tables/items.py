"""Gives each record its id, and makes items of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from boardwright import limits
from boardwright.diagnostics import Diagnostic, Note, Report, RulesError
from boardwright.files.names import NAME, RESERVED, item_id
from boardwright.files.nodes import Entry, Scalar
from boardwright.files.tables.doubts import SURE_SUM, doubt_crosses, doubts
from boardwright.files.tables.headings import Kind
from boardwright.files.tables.rows import Record


def name_records(records: list[Record], kind: Kind, earlier: Collection[str]) -> list[str]:
    """An id is the row's own, or comes from its name or its place. One that is made up avoids all
    others, and so does one from a place avoid the `earlier` items of the kind."""
    own = [_own_id(record.id.text, kind) if record.id else None for record in records]
    named = [item_id(r.name.text, kind.name) if r.name else None for r in records]
    doubted = doubts(records)
    taken = {name for name, r in zip(own, records, strict=True) if name and r not in doubted}
    avoided, repeats, names = {*own, *named}, Counter[str](), []
    for place, record in enumerate(records):
        name = own[place] or named[place]
        if not name:
            repeats[""] = max(repeats[""], len(earlier) + place)
            while not name or name in avoided or name in earlier:
                repeats[""] += 1
                name = f"{kind.name.lower()}_{repeats['']}"
        elif name in taken and (not own[place] or record in doubted):
            stem = name
            while name in avoided:
                repeats[stem] += 1
                name = f"{stem}_{repeats[stem] + 1}"
        taken.add(name)
        avoided.add(name)
        names.append(name)
    return names


def _own_id(text: str, kind: Kind) -> str | None:
    return text if NAME.fullmatch(text) and text not in RESERVED else item_id(text, kind.name)


def make_items(
    records: list[Record], kind: Kind, earlier: Collection[str], report: Report
) -> dict[str, Entry]:
    """Raises if a row is lost, since the rules may name it."""
    items: dict[str, Entry] = {}
    lost: list[Diagnostic] = []
    doubted, renamed = doubts(records), list[Entry]()
    for name, record in zip(name_records(records, kind, earlier), records, strict=True):
        if doubted.get(record) == SURE_SUM and name not in kind.listed:
            _warn(record, name, SURE_SUM, report)
            continue
        key = Scalar(name, record.span, quoted=True)
        if name not in kind.removed:
            lost += record.problems
        if first := items.get(name):
            message = f"the id `{name}` is used twice"
            hint = "rename one, or use `copies`. With `columns: {id: skip}`, ids come from names"
            notes = (Note("first here", first.key.span),)
            lost.append(Diagnostic("duplicate", message, record.span, hint, notes))
        if len(lost) >= limits.DIAGNOSTICS:
            break
        items[name] = Entry(key, record.fields)
        if record in doubted and name not in kind.listed:
            _warn(record, name, doubted[record], report)
        elif record.name and item_id(record.name.text, kind.name) not in (name, None):
            renamed.append(Entry(key, record.name))
    if lost:
        raise RulesError(*lost)
    doubt_crosses(records, kind, report)
    if renamed:
        key, more = renamed[0].key, f", and so on for {len(renamed) - 1} more" * (len(renamed) > 1)
        message = f"this row has the name of an earlier one, so its id is `{key.text}`{more}"
        report.remark("table", message, key.span, "to choose the ids, add a column `id`")
    return items


def _warn(record: Record, name: str, looks_like: str, report: Report) -> None:
    if len(report.diagnostics) >= limits.DIAGNOSTICS // 2:
        return
    label = record.id or record.name
    row = (
        f"the row `{label.text}`"
        if label
        else f"this row, which has no id or name and so is `{name}`,"
    )
    message = f"{row} is read as an item, but looks like {looks_like}"
    if looks_like == SURE_SUM:
        message = f"{row if label else 'this row'} is left out, since it is {looks_like}"
    hint = f"under `items`, write `{name}: remove` to leave it out, or `{name}: {{}}` to keep it"
    report.warning("table", message, record.span, hint)
