"""One run of `tune`: the search, and then the test on fresh games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from boardwright import progress
from boardwright.api import Game, compiled
from boardwright.diagnostics import RulesError, WrongUse
from boardwright.lab.metrics.estimates import Estimates
from boardwright.lab.metrics.lineup import Lineup
from boardwright.lab.results.tuning import Change, DeckNotes, Outcome, TuningResult
from boardwright.lab.run.experiment import Experiment, Run
from boardwright.lab.run.strength import ready
from boardwright.lab.tuning import deck, search
from boardwright.lab.tuning.bench import Bench
from boardwright.lab.tuning.goals import EVEN_ITEMS, Goal, item_effects, read_goal
from boardwright.lab.tuning.knobs import Choice, make_knobs, settings_of, unchanged
from boardwright.rules.analysis.passing import passed_kinds

_MOST_SEARCHED = 12  # knobs
_MOST_ALONE = 3  # numbers of one field that are not yet a deck
_RETRAININGS = 2


class Tuner:
    """Making one checks all that was asked for, and plays nothing."""

    def __init__(
        self,
        plan: Experiment,
        varied: Mapping[str, Sequence[str]],
        goals: Sequence[str],
        jobs: int | None,
        scheduler: str | None,
    ) -> None:
        self.plan, self.game = plan, compiled(plan.rule_sets[0])
        self.knobs = make_knobs(self.game, varied)
        self.goals = [read_goal(text, plan.measures[0]) for text in goals]
        self.evens = _evens(self.goals)
        self.turnable = [at for at, knob in enumerate(self.knobs) if knob.values[1:]]
        self.printed = self._of_a_deck() if self.evens else []
        self.searched = [at for at in self.turnable if at not in self.printed]
        if len(self.searched) > _MOST_SEARCHED:
            raise WrongUse(
                f"up to {_MOST_SEARCHED} values can be searched, not {len(self.searched)}: "
                f"name fewer, or use `--goal {EVEN_ITEMS}` for the numbers of a whole deck"
            )
        if any(spec.policy_settings and spec.policy_settings.file for spec in plan.lineup.agents):
            raise WrongUse("a saved policy fits only its own rules: leave out `file=` to tune")
        self.bench = Bench(plan, self.knobs, jobs, scheduler, self._count)
        self.best = unchanged(self.knobs)
        self.notes = DeckNotes()
        self.played, self.due = 0, self._most_games()
        self.show: progress.Show = lambda done, total: None

    def run(self) -> TuningResult:
        """Ctrl-C, or the loss of the workers, ends it with the best so far, untested."""
        test, failure, first = None, None, None
        try:
            with progress.showing("games of tuning") as self.show:
                self.bench.train_for(self.best)
                first = self._measure(self.best)
                self._search(first)
            searched = self.played
            with progress.showing("games of the test") as self.show:
                self.played, self.due = 0, 2 * self.plan.games
                test = self._test()
            self.played = searched
        except KeyboardInterrupt:
            pass
        except RulesError as problem:
            if problem.diagnostics[0].code not in ("cluster", "worker-lost") or not first:
                raise
            failure = problem
        settings = settings_of(self.knobs, self.best)
        before = self.game.values(settings)
        after = compiled(self.bench.game(self.best)).values(settings)
        turned = {k.name: k.distance(at) for k, at in zip(self.knobs, self.best, strict=True)}
        names = sorted(settings, key=lambda name: -turned[name] if self.evens else 0)
        passed = passed_kinds(self.game.program.call_graph) if self.evens else []
        return TuningResult(
            plan=self.plan,
            settings=settings,
            changes=[Change(name, before[name], after[name]) for name in names],
            outcomes=list(self._outcomes(first, test)),
            deck=self.notes._replace(passed=passed),
            searched_games=self.played,
            test=test,
            failure=failure,
        )

    def _of_a_deck(self) -> list[int]:
        """The numbers on items. A few are searched instead, if they must serve other goals too."""
        knobs = self.knobs
        printed = [at for at in self.turnable if knobs[at].item and knobs[at].numbers]
        counts = Counter(knobs[at].field for at in printed)
        few = _MOST_ALONE * any(goal.name != EVEN_ITEMS for goal in self.goals)
        many = [at for at in printed if counts[knobs[at].field] > few]
        return many if len(self.turnable) - len(many) <= _MOST_SEARCHED else printed

    def _most_games(self) -> int:
        searches = 1 + _RETRAININGS * self.bench.learns
        few = search.expected_games(self.bench, self.searched) + self.plan.games * self.bench.learns
        trials = 1 + (1 + deck.ROUNDS) * bool(self.printed)
        return trials * self.plan.games + searches * few * bool(self.searched)

    def _count(self, games: int) -> None:
        self.played += games
        self.show(self.played, max(self.due, self.played))

    def _keep(self, choice: Choice) -> None:
        self.best = choice

    def _measure(self, choice: Choice) -> Estimates:
        return _estimates(self.bench.play([choice], self.plan.games), 0)

    def _search(self, estimates: Estimates) -> None:
        if self.evens and estimates.sums.deals > 1 and not self.evens.read(estimates):
            raise WrongUse(
                f"`{EVEN_ITEMS}` needs items that players draw from a shuffled pile, and this "
                "game has none: `boardwright strategies` measures those that are chosen"
            )
        goals = [goal.given(goal.read(estimates)) for goal in self.goals]
        evens, drawn = _evens(goals), item_effects(estimates)
        turned = [at for at in self.printed if self.knobs[at].item in drawn]
        if evens and turned and _is_missed(evens, estimates):
            cards = deck.Deck(self.bench, evens, turned, self.best, estimates)
            self.best, estimates = cards.run(self._keep)
            self.notes = cards.notes(self.best, estimates)
        is_needed = any(goal.name != EVEN_ITEMS and _is_missed(goal, estimates) for goal in goals)
        undrawn = [at for at in self.printed if self.knobs[at].item not in drawn and is_needed]
        if len(self.searched + undrawn) <= _MOST_SEARCHED:
            self.searched += undrawn
        elif drawn:
            self.notes = self.notes._replace(untried=[self.knobs[at].name for at in undrawn])
        if evens and (reading := evens.read(estimates)) and not reading.is_off:
            # No item stands out, so the spread is all luck, and would mislead the search.
            goals = [goal for goal in goals if goal.name != EVEN_ITEMS]
        if self.searched and goals:
            self._search_few(goals, estimates)

    def _search_few(self, goals: Sequence[Goal], estimates: Estimates) -> None:
        """Players who learn adapt to a change, so it is judged again by those trained for it."""
        start = self.best
        misses = {start: search.standing(goals, estimates).miss}
        for _ in range(1 + _RETRAININGS):
            if not any(_is_missed(goal, estimates) for goal in goals):
                break
            self.bench.train_for(start)
            found = search.Search(self.bench, goals, self.searched, start, estimates, self._keep)
            self.best = start = found.run()
            if not self.bench.learns:
                return
            if start in misses:
                break
            self.bench.train_for(start)
            estimates = self._measure(start)
            misses[start] = search.standing(goals, estimates).miss
        self.best = min(misses, key=misses.__getitem__)

    def _test(self) -> Run:
        """The rules are loaded in full, and the policies have seeds that the search never used."""
        plan, settings = self.plan, settings_of(self.knobs, self.best)
        tuned = [Game(self.game.with_settings(settings))] if settings else []
        seated = [plan.lineup.agents[agent] for agent in plan.lineup.rotations[0]]
        lineup = Lineup(seated, plan.lineup.policies, first_seed=plan.lineup.policies)
        test = replace(plan, rule_sets=(*plan.rule_sets, *tuned), lineup=lineup)
        return self.bench.finish(ready(test, self.bench.jobs, self.bench.scheduler))

    def _outcomes(self, first: Estimates | None, test: Run | None) -> Iterator[Outcome]:
        before, after = (_estimates(test, 0), _estimates(test, -1)) if test else (first, None)
        for asked in self.goals:
            old = asked.read(before) if before else None
            goal, new = asked.given(old), asked.read(after) if after else None
            alone = [goal.read(one) for one in after.by_policy()] if after else []
            yield Outcome(
                goal=goal.text,
                before=old.value if old else None,
                after=new.value if new else None,
                after_ci=new.ci if new else None,
                met=goal.is_met(new),
                tolerance=goal.tolerance,
                by_policy=[one.value for one in alone if one],
                name=goal.name,
                target=goal.target,
                is_share=goal.is_share,
            )


def _evens(goals: Sequence[Goal]) -> Goal | None:
    """The strictest."""
    own = (goal for goal in goals if goal.name == EVEN_ITEMS)
    return min(own, key=lambda goal: goal.tolerance, default=None)


def _estimates(run: Run, side: int) -> Estimates:
    return Estimates(run.experiment.measures[side], run.totals.tallies[side].sums)


def _is_missed(goal: Goal, estimates: Estimates) -> bool:
    """By more than luck, so that a sound game is left alone."""
    reading = goal.read(estimates)
    return reading is None or (reading.is_off and not goal.is_met(reading))
