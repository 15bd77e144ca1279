"""How often each agent beats a weaker one, in two-player games with the seats rotated.

python benchmarks/agents.py [--games 200] [--only WORD]
"""

import argparse

import boardwright

PAIRS = [("greedy", "random"), ("mcts:iterations=60", "random"), ("mcts", "greedy")]
MATCHES = [(game, *pair) for game in ("finspan", "louis14") for pair in PAIRS]
MATCHES.append(("tic_tac_toe", "mcts", "random"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--only", default="", help="the rows whose title has this")
    arguments = parser.parse_args()
    for name, agent, rival in MATCHES:
        if arguments.only in (title := f"{name}: {agent} against {rival}"):
            game = boardwright.load(name, 2, backend="native")
            found = boardwright.simulate(game, arguments.games, agents=[agent, rival], seed=1)
            standing = next(each for each in found.agents if each.name == agent)
            low, high = standing.win_rate_ci
            seats = [row["agents"].split(",").index(agent) for row in found.rows]
            lost = sum(not row[f"win_{seat}"] for row, seat in zip(found.rows, seats, strict=True))
            print(
                f"{title:<46} wins {standing.win_rate:6.1%} ({low:.1%} to {high:.1%}), "
                f"loses {lost:3} of {found.games}, in {found.seconds:.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
