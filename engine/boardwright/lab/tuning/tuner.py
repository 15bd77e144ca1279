"""One run of `tune`: the search, and then the test on fresh games."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from boardwright import progress
from boardwright.api import Game, compiled
from boardwright.diagnostics import RulesError, WrongUse
from boardwright.lab.metrics.estimates import Estimates
from boardwright.lab.metrics.lineup import Lineup
from boardwright.lab.results.tuning import Change, Outcome, TuningResult
from boardwright.lab.run.experiment import Experiment, Run
from boardwright.lab.run.strength import ready
from boardwright.lab.tuning import deck, search
from boardwright.lab.tuning.bench import Bench
from boardwright.lab.tuning.goals import EVEN_ITEMS, Goal, read_goal
from boardwright.lab.tuning.knobs import Choice, make_knobs, settings_of, unchanged

_MOST_SEARCHED = 12  # knobs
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
        self.evens = next((goal for goal in self.goals if goal.name == EVEN_ITEMS), None)
        self.searched = [
            at for at, k in enumerate(self.knobs) if not (self.evens and k.item and k.numbers)
        ]
        if len(self.searched) > _MOST_SEARCHED:
            raise WrongUse(
                f"up to {_MOST_SEARCHED} values can be searched, not {len(self.searched)}: "
                f"name fewer, or use `--goal {EVEN_ITEMS}` for the numbers of a whole deck"
            )
        if any(spec.policy_settings and spec.policy_settings.file for spec in plan.lineup.agents):
            raise WrongUse("a saved policy fits only its own rules: leave out `file=` to tune")
        self.bench = Bench(plan, self.knobs, jobs, scheduler, self._count)
        self.best = unchanged(self.knobs)
        self.idle_fields: Sequence[str] = ()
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
        return TuningResult(
            plan=self.plan,
            settings=settings,
            changes=[Change(name, before[name], after[name]) for name in settings],
            outcomes=list(self._outcomes(first, test)),
            idle_fields=self.idle_fields,
            searched_games=self.played,
            test=test,
            failure=failure,
        )

    def _most_games(self) -> int:
        searches = 1 + _RETRAININGS * self.bench.learns
        few = search.expected_games(self.bench, self.searched) + self.plan.games * self.bench.learns
        trials = 1 + (1 + deck.ROUNDS) * (len(self.searched) < len(self.knobs))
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
        evens = next((goal for goal in goals if goal.name == EVEN_ITEMS), None)
        if evens and len(self.searched) < len(self.knobs) and _is_missed(evens, estimates):
            cards = deck.Deck(self.bench, evens, self.best, estimates)
            self.best, estimates = cards.run(self._keep)
            self.idle_fields = cards.idle_fields
        if self.searched:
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


def _estimates(run: Run, side: int) -> Estimates:
    return Estimates(run.experiment.measures[side], run.totals.tallies[side].sums)


def _is_missed(goal: Goal, estimates: Estimates) -> bool:
    """By more than luck, so that a sound game is left alone."""
    reading = goal.read(estimates)
    return reading is None or (reading.is_off and not goal.is_met(reading))
