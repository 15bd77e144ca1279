"""Settles where the kernel finds its tables and its scratch space."""

from __future__ import annotations

from collections.abc import Sequence

from boardwright import limits
from boardwright.compiler.kernel.machine import Addresses
from boardwright.compiler.layout import timeline
from boardwright.compiler.layout.cells import POOLS
from boardwright.compiler.layout.tables import Cell
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.game import MAIN, result_width
from boardwright.compiler.passes.frames import Segmenter
from boardwright.compiler.tallies import Tallies
from boardwright.diagnostics import error
from boardwright.language import tree as n

_LEAST_DEPTH = 100
_ROUND = 256  # cells. What grows with the code is rounded up, so that a small edit moves nothing.


def _padded(cells: Sequence[Cell]) -> list[Cell]:
    return [*cells, *[0] * (-len(cells) % _ROUND)]


def _places_of_bits() -> list[int]:
    table = [0]
    for byte in range(1, 256):
        table.append(table[byte & byte - 1] << 3 | (byte & -byte).bit_length() - 1)
    return table


def settle_addresses(
    builder: Builder,
    segmenter: Segmenter,
    recursive: set[str],
    picks: dict[n.Binder, range],
    tallies: Tallies,
    shown: list[n.Binder],
) -> Addresses:
    layout, tables, rules = builder.layout, builder.tables, builder.rules
    sizes = {name: frame.size.low for name, frame in segmenter.frames.items()}
    deepest = max((size for name, size in sizes.items() if name in recursive), default=0)
    layout.check_size(max(sizes.values()), rules.span)
    depth = max(limits.CALL_DEPTH, limits.CALLS_A_PIECE * layout.codes.count)
    depth = max(_LEAST_DEPTH, min(depth, limits.STACK_CELLS // max(1, deepest)))
    segmenter.limit_depth(depth)
    # A call writes its frame before the depth is checked, so there is room for one more.
    end = layout.stack + sum(sizes.values()) + (depth + 1) * deepest + max(sizes.values())
    stack_end = end = end + -end % _ROUND

    def take(count: int) -> int:
        nonlocal end
        end += count
        if end > 20 * limits.STATE_CELLS:
            layout.check_size(end, rules.span)
        return end - count

    for address, size in segmenter.scratch:
        address.low = address.high = take(size)
    take(-end % _ROUND)
    widths = [
        sum(len(picks[e.binder]) if e.binder else 1 for e in point.entries)
        for point in builder.points
    ]
    if (widest := max(widths, default=1)) > limits.ACTIONS:
        message = f"this decision is over the limit of {limits.ACTIONS:,} actions"
        raise error(
            "limit",
            message,
            builder.points[widths.index(widest)].node.span,
            "split it into several decisions",
        )
    # Trying an `else` lists more for a moment, and `possible` has the second half.
    # Rounded up, so that a small edit moves nothing.
    room = max(1024, 2 << widest.bit_length())
    pieces, results = layout.codes.movable, len(rules.scored) * result_width(rules)
    row = layout.player_count * len(tallies.items)
    events, metrics = len(rules.symbols.events), layout.player_count * len(rules.metrics)
    course = timeline.SCORES + timeline.POINTS * layout.player_count
    frames = [segment.frame for segment in segmenter.segments]
    most_scopes: dict[str, int] = {}
    for segment in segmenter.segments:
        name = segment.frame.function.name
        most_scopes[name] = max(most_scopes.get(name, 0), len(segment.scopes))
    scopes = sum(most_scopes.values()) + depth * max(
        (count for name, count in most_scopes.items() if name in recursive), default=0
    )
    scopes += -scopes % _ROUND
    has_restarts = any(scope.restart for s in segmenter.segments for scope in s.scopes)
    entries = [entry for point in builder.points for entry in point.entries]
    longest = [
        row.extent for row in layout.rows.values() if row.variable in builder.secrecy.changed_unseen
    ]
    return Addresses(
        pieces=pieces,
        items=len(tallies.items),
        start_player=layout.rows[rules.symbols.start_player].start,
        main=segmenter.entries[MAIN].number.low,
        viewers_of_zone=tables.viewers_of_zone(),
        owner_of_zone=tables.owner_of_zone(),
        key_of_zone=tables.key_of_zone(),
        sort_of_zone=tables.sort_of_zone(),
        owner_of_piece=tables.owner_of_piece(),
        key_of_piece=tables.key_of_piece(),
        first_of_piece=tables.first_copy(),
        state_of_piece=tables.state_of_piece(),
        back_of_piece=tables.back_of_piece(),
        traits_of_piece=tables.traits_of_piece(),
        places_of_bits=tables.add("places of bits", _places_of_bits),
        size_of_frame=tables.add("frame sizes", lambda: _padded([f.size.low for f in frames])),
        secrets_of_frame=tables.add("frame secrets", lambda: _padded([f.secrets for f in frames])),
        tally_of_entry=tables.add("tallies", lambda: _padded(tallies.table)),
        item_of_piece=tables.add("items", lambda: tallies.item_of_piece),
        list_of_piece_cells=tables.piece_cells(),
        list_of_runs=tables.runs(),
        list_of_hidden_cells=tables.hidden_cells(),
        list_of_piece_sets=tables.piece_sets(),
        list_of_unseen_state=tables.changed_unseen(zones=False),
        list_of_unseen_zones=tables.changed_unseen(zones=True),
        list_of_hands=tables.hands(),
        kind_of_piece=tables.of_kind("kind", lambda stretch: stretch.first),
        end_of_kind=tables.of_kind("end of kind", lambda stretch: stretch.names),
        copies_of_piece=tables.per_piece("copies", lambda piece: piece.item.copies),
        marks_of_piece=tables.per_piece("marks", lambda p: int(p.item.kind in layout.marked_kinds)),
        scopes_of_segment=tables.add(
            "scopes",
            lambda: _padded([segmenter.scope_rows(s, list(shown)) for s in segmenter.segments]),
        ),
        privacy_of_entry=tables.add("privacy", lambda: _padded([int(e.private) for e in entries])),
        has_restarts=has_restarts,
        scopes=take(2 * scopes),
        open_picks=take(2 * scopes),
        true_state=take(stack_end * has_restarts),
        sampled_state=take(layout.stack * has_restarts),
        clue=take(layout.clue_words),
        by_pool=take(3 * POOLS),
        spare=take(max([pieces, *longest])),
        entries=take(2 * (room + 8)),
        entry_room=room,
        results=take(results),
        result_count=results,
        result_width=result_width(rules),
        categories=len(rules.categories),
        has_wins=rules.wins is not None,
        end_phase=len(rules.phases),
        work=take(7 * pieces + 1),
        subsets=take(2 * builder.largest_subset + 2) * builder.has_subsets,
        tally=take(tallies.room),
        events=take(events),
        metrics=take(metrics),
        timeline=take(course),
        drawn=take(row),
        expected=take(row),
        chosen=take(row),
        study_size=tallies.room + events + metrics + course + 3 * row,
        marks=take(timeline.KEPT_MARKS * layout.player_count),
        start=take(layout.stack + 3),
        end=end,
    )
