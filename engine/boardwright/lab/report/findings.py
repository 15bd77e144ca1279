"""What the figures say, in plain words. A claim is made only where its test has passed."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from statistics import median

from boardwright.lab.metrics.labels import TABLE_WINS
from boardwright.lab.report import policies, shape, words
from boardwright.lab.results.figures import Difference, Item, Standing
from boardwright.lab.results.studies import ComparisonResult, Result, SimulationResult, SweepResult
from boardwright.lab.run.experiment import Run
from boardwright.lab.stats.intervals import Interval

_MOST_CHANGES = 6
_ALWAYS_ASKED = TABLE_WINS, "positions.0.win_rate", "turns", "margin"


def of(result: Result) -> list[str]:
    match result:
        case SimulationResult():
            return _of_simulation(result)
        case ComparisonResult():
            return _of_comparison(result)
        case SweepResult():
            return _of_sweep(result)


def _of_simulation(result: SimulationResult) -> list[str]:
    found = [*_interruption(result.run), *_unfinished(result)]
    if result.tally.sums.deals < 2:
        return [*found, "Too few deals were finished to tell anything."]
    found += _table(result)
    for standings, who, verdict, level in (
        (result.agents, "The agent {}", "is ahead", "No agent is clearly ahead. "),
        (result.positions, "The {} player", "is favoured", "Turn order gives no clear edge. "),
        (result.seats if result.seats_differ else [], "Seat {}", "is favoured", ""),
    ):
        if any(one.significant for one in standings):
            found.append(_standings(result, standings, who, verdict))
        elif level and len(standings) > 1 and result.has_rivals:
            found.append(level + _standings(result, standings, who, verdict))
    found += [*_items(result), *_picks(result)]
    found += [_course(result), *shape.findings(result)]
    if unused := [f"“{action.name}”" for action in result.actions if not action.mean]:
        found.append(f"Nobody ever chose {words.listing(unused)}.")
    return [*found, *_whose(result)]


def _table(result: SimulationResult) -> Iterator[str]:
    rate, ci = result.table_wins.mean, result.table_wins.mean_ci
    wins = f"{words.figure(rate, ci, True)} of games ({words.interval(ci, True)})"
    if result.stakes.can_all_lose and not result.has_rivals:
        yield f"The {'table' if result.players > 1 else 'player'} wins {wins}."
    elif result.stakes.can_all_lose and rate != 1:
        yield f"There is a winner among the players in {wins}."
    elif result.players > 1 and not result.has_rivals:
        score, ci = result.per_game["score"].mean, result.per_game["score"].mean_ci
        yield f"All score alike: the table scores {words.figure(score, ci)} ({words.interval(ci)})."
    for team in result.teams:
        one, names = result.seats[team[0]], [result.seats[seat].name for seat in team]
        rate_of_team = words.figure(one.win_rate, one.win_rate_ci, True)
        yield (
            f"The seats {words.listing(names, len(names))} won only together, in {rate_of_team} of "
            f"games ({words.interval(one.win_rate_ci, True)})."
        )
    if result.agents[1:] and not result.has_rivals:
        yield "Agents at one table share its result. To compare them, give each a run of its own."


def effect_on(result: SimulationResult) -> str:
    return "the win rate" if result.is_for_wins else "the score"


def effect_unit(result: SimulationResult) -> str:
    return "percentage points" if result.is_for_wins else "points"


def has_margins(result: SimulationResult) -> bool:
    """Whether it is by points that one player beats another."""
    return has_points(result) and result.has_rivals and not result.stakes.has_condition


def has_points(result: SimulationResult) -> bool:
    """Whether the score says more than who won."""
    histograms = result.tally.histograms
    if not result.stakes.is_contest:
        return bool(result.categories)
    return not {*histograms["winning_score"], *histograms["margin"]} <= {0, 1}


def _interruption(run: Run) -> Iterator[str]:
    if run.interrupted:
        played = run.totals.tallies[0].games
        yield f"Interrupted after {played:,} of {words.count(run.experiment.games, 'game')}."


def _unfinished(result: SimulationResult, where: str = "") -> Iterator[str]:
    if result.unfinished:
        rotated = len(result.run.experiment.lineup.rotations) > 1
        yield (
            f"{result.unfinished:,} of {words.count(result.games, 'game')}{where} did not end "
            f"within the limit on decisions, and are left out"
            f"{', with the rest of their deals' if rotated or where else ''}."
        )


def _whose(result: Result) -> Iterator[str]:
    """Who played, and how far to trust them."""
    yield from policies.findings(result)
    if result.run.experiment.lineup.is_random:
        yield (
            "Random play is a weak guide to anything that takes skill to use. "
            "Check a finding with the learned agent before you act on it."
        )


def _standings(
    result: SimulationResult, standings: Sequence[Standing], who: str, verdict: str
) -> str:
    """Of the one that is clearly best or worst, or else of the first."""
    fair = result.even
    clear = sorted((one for one in standings if one.significant), key=lambda one: one.win_rate or 0)
    one = standings[0]
    if clear:
        one = clear[-1]
        if (one.win_rate or 0) < fair:
            one, verdict = clear[0], "is behind"
    rate = words.figure(one.win_rate, one.win_rate_ci, True)
    wins = f"{rate} ({words.interval(one.win_rate_ci, True)}), where {100 * fair:.3g}% is even"
    told = f"{who.format(one.name)} {f'{verdict}, winning' if clear else 'wins'} {wins}."
    if (
        len(standings) > 2
        and clear
        and (last := clear[0]) is not one
        and (last.win_rate or 0) < fair
    ):
        told += f" {who.format(last.name)} wins only {words.rough(last.win_rate or 0, True)}."
    return told


def _size(value: float, ci: Interval | None, share: bool) -> str:
    """How large a rise or a fall is."""
    size = words.change(abs(value), ci, share).lstrip("+") + " percentage points" * share
    if not ci or ci[0] == ci[1]:
        return size
    ends = sorted(end if value > 0 else -end for end in ci)
    return f"{size} ({' to '.join(words.change(end, ci, share).lstrip('+') for end in ends)})"


def _items(result: SimulationResult) -> Iterator[str]:
    drawn = [item for item in result.items if item.effect_ci]
    strong = [item for item in drawn if item.significant and (item.effect or 0) > 0]
    weak = [item for item in reversed(drawn) if item.significant and (item.effect or 0) < 0]
    for items, side, verb in (strong, "strong", "raises"), (weak, "weak", "lowers"):
        if items:
            first, others = items[0], words.listing([item.title for item in items[1:]], 2)
            yield (
                f"{first.title} comes out {side}est: drawing it {verb} {effect_on(result)} by "
                f"{_size(first.effect or 0, first.effect_ci, result.is_for_wins)}."
                + f" Also {side}: {others}."
                * bool(others)
            )
    if drawn and not strong and not weak:
        # To pass among many tests, an effect must be about as large as its interval is wide.
        unseen = median(ci[1] - ci[0] for item in drawn if (ci := item.effect_ci))
        size, most = (100 * unseen, 0.5) if result.is_for_wins else (unseen, math.inf)
        more = f" An effect under about {size:.2g} {effect_unit(result)} needs more games."
        yield "No item clearly helps or hurts whoever draws it." + more * (0 < unseen < most)
    yield from passing(result.passed)


def passing(kinds: Sequence[str]) -> Iterator[str]:
    if kinds:
        yield (
            f"Players pass on items of {words.listing(kinds)}, so whoever draws one may not keep "
            "it, and its effect can be far less than its worth. `boardwright strategies` measures "
            "what it costs to take or leave one."
        )


def chosen_items(result: SimulationResult) -> list[Item]:
    """The items that players choose, from an open market or a draft. They have no effect to go
    by, so they are ranked by the win rate when played, less its doubt."""
    items = [i for i in result.items if i.played and (not i.drawn or i.kind in result.passed)]
    return sorted(items, key=lambda item: -(item.win_rate_when_played_ci or (0, 0))[0])


def _picks(result: SimulationResult) -> Iterator[str]:
    if result.is_for_wins and len(items := chosen_items(result)) > 1:
        rate, ci = items[0].win_rate_when_played, items[0].win_rate_when_played_ci
        if ci and ci[0] > result.even:
            yield (
                f"Of the items that are chosen, {items[0].title} goes most with winning: "
                f"those who play it win {words.figure(rate, ci, True)} "
                f"({words.interval(ci, True)}). It need not be the cause."
            )


def _course(result: SimulationResult) -> str:
    def mean(name: str, share: bool = False) -> str:
        figure = result.per_game[name]
        return words.rough(figure.mean or 0, share)

    length = f"A game lasts {mean('turns')} turns"
    if not result.per_game["turns"].mean:
        length = f"A game lasts {mean('decisions')} decisions"
    if not result.has_rivals or result.stakes.has_condition:
        return length + f" and scores {mean('score')}" * has_points(result) + " on average."
    ties = "no win was shared"
    if result.per_game["ties"].mean:
        ties = f"{mean('ties', True)} of wins are shared"
    if not has_points(result):
        return f"{length} on average, and {ties}."
    margin = f"The winner scores {mean('winning_score')} and leads by {mean('margin')}"
    return f"{length} on average. {margin}; {ties}."


def worth_telling(
    found: Sequence[Difference], sides: Sequence[SimulationResult]
) -> list[Difference]:
    """Less those that only repeat another."""
    repeats = []
    if not any(side.seats_differ for side in sides):
        repeats.append("seats.")
    if all(side.players <= 2 and not side.stakes.can_all_lose for side in sides):
        repeats += ["positions.1.", "seats.1."]
    if not any(side.has_rivals for side in sides):
        repeats += ["positions.", "seats.", "agents.", "margin", "tie", "winning_score"]
    if all(side.stakes.has_condition for side in sides):
        repeats += ["margin", "tie", "winning_score"]
    if not any(map(has_points, sides)):
        repeats += ["score", "winning_score", "margin"]
    if len(sides[0].agents) == 2:
        repeats.append(f"agents.{sides[0].agents[1].name}.win_rate")
    if len({category.name for side in sides for category in side.categories}) == 1:
        repeats.append("categories.")
    return [one for one in found if not one.metric.startswith(tuple(repeats))]


def is_always_asked(one: Difference) -> bool:
    """Fairness, length, closeness, the items that were edited, and the user's own metrics."""
    return one.metric in _ALWAYS_ASKED or one.metric.startswith(("items.", "agents.", "metrics."))


def _verb(one: Difference) -> str:
    return "rises" if (one.difference or 0) > 0 else "falls"


def _span(one: Difference) -> str:
    return "from {} to {}".format(*words.sides(one))


def leading(clear: Sequence[Difference]) -> list[Difference]:
    """The main figures in their order, then the largest moves among categories and actions."""

    def rank(one: Difference) -> tuple[int, float]:
        group = one.metric.partition(".")[0]
        if group in ("categories", "actions", "events"):
            return 2 + (group != "categories"), -abs(one.difference or 0)
        if group in ("decisions", "winning_score", "tiebreaks", "seats"):
            return 4, 0
        return int(group != "items"), -abs(one.difference or 0) * (group == "items")

    return sorted(clear, key=rank)


def _unclear(found: Sequence[Difference]) -> Iterator[str]:
    """Says how large a change could still hide in each."""
    asked = [one for one in found if is_always_asked(one) and not one.significant and one.ci]
    if same := [f"the {one.label}" for one in asked if one.ci == (0, 0)]:
        yield f"No change at all in {words.listing(same)}."
    asked.sort(key=lambda one: one.metric.startswith("items."))  # there may be many
    small: list[str] = []
    doubtful: list[str] = []
    for one in asked:
        if one.ci and one.ci != (0, 0):
            share = one.unit == "share"
            reach = words.interval(one.ci, share, of_change=True) + " percentage points" * share
            (small if one.ci[0] <= 0 <= one.ci[1] else doubtful).append(
                f"the {one.label} ({reach})"
            )
    if doubtful:
        yield f"Could be luck, among so many figures: a change in {words.listing(doubtful, 4)}."
    if small:
        yield f"Too small to tell: any change in {words.listing(small, 4)}."


def _of_comparison(result: ComparisonResult) -> list[str]:
    found = [*_interruption(result.run)]
    found += [*_unfinished(result.a, " of A"), *_unfinished(result.b, " of B")]
    if result.run.totals.pairs[0].change.deals < 2:
        return [*found, "Too few deals were finished to tell anything."]
    told = worth_telling(result.differences, [result.a, result.b])
    if not any(one.difference for one in [*result.differences, *result.other_items]):
        same = "No difference: every figure is the same under both sets of rules."
        return [*found, same, *policies.findings(result)]
    clear = leading([one for one in told if one.significant])
    for one in clear[:_MOST_CHANGES]:
        size = _size(one.difference or 0, one.ci, one.unit == "share")
        found.append(f"The {one.label} {_verb(one)} by {size}, {_span(one)}.")
    if rest := [f"the {one.label}" for one in clear[_MOST_CHANGES:]]:
        found.append(f"Also changed: {words.listing(rest, 2)}.")
    if not clear:
        found.append("Nothing in the game as a whole has clearly changed.")
    if moved := [f"the {one.label}" for one in result.other_items if one.significant]:
        found.append(f"Among items that were not edited, this moves {words.listing(moved)}.")
    return [*found, *_unclear(told), *_passed_among(told, result.a), *_whose(result)]


def _passed_among(told: Sequence[Difference], side: SimulationResult) -> Iterator[str]:
    edited = {one.metric.split(".")[1] for one in told if one.metric.startswith("items.")}
    return passing([kind for kind in side.passed if kind in edited])


def _of_sweep(result: SweepResult) -> list[str]:
    found, labels = [*_interruption(result.run)], result.labels
    for label, run in zip(labels, result.runs, strict=True):
        found += _unfinished(run, f" at {label}")
    if len(labels) == 1:
        return _of_simulation(result.runs[0])
    if not any(one.ci for each in result.differences for one in each):
        return [*found, "Too few deals were finished to tell anything."]
    largest: dict[str, tuple[Difference, int]] = {}
    for index, each in enumerate(result.differences):
        for one in worth_telling(each, result.runs):
            if one.metric not in largest or _weight(one) >= _weight(largest[one.metric][0]):
                largest[one.metric] = one, index
    told = [one for one, _ in largest.values()]
    clear = leading([one for one in told if one.significant])
    for one in clear[:_MOST_CHANGES]:
        span = _journey(result, largest[one.metric][1])
        found.append(f"The {one.label} {_verb(one)} {_span(one)} {span}.")
    if rest := [f"the {one.label}" for one in clear[_MOST_CHANGES:]]:
        found.append(f"Also changed: {words.listing(rest, 2)}.")
    if not clear:
        found.append(f"No value clearly differs from {labels[0]}.")
    for index in _firsts(result) if "players" in result.varied else ():
        run = result.runs[index]
        if any(one.significant for one in run.positions):
            edge = _standings(run, run.positions, "the {} player", "is favoured")
            found.append(f"At {labels[index]}, {edge}")
    return [*found, *_unclear(told), *_passed_among(told, result.runs[0]), *_whose(result)]


def _firsts(result: SweepResult) -> list[int]:
    """The first run of each number of players."""
    return [index for index, run in enumerate(result.runs) if not run.index]


def _journey(result: SweepResult, index: int) -> str:
    start, end = result.points[result.baselines[index]], result.points[index]
    moves = list(zip(result.varied, start, end, strict=True))
    changed = " and ".join(f"{name} goes from {a} to {b}" for name, a, b in moves if a != b)
    return f"as {changed}" + "".join(f", at {name}={a}" for name, a, b in moves if a == b)


def _weight(one: Difference) -> tuple[bool, float, float]:
    return one.significant, abs(one.difference or 0), one.ci[1] - one.ci[0] if one.ci else 0
