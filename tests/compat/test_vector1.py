"""A network that was trained through `vector_env` must meet the same numbers in the same places."""

import json
from pathlib import Path

import pytest

import boardwright

FOLDER = Path(__file__).with_name("vector1")


def record(observation):
    """Two games in step, on into the next ones, with the last legal action and then the first."""
    env = boardwright.vector_env(
        FOLDER / "rules.yaml", 2, seed=1, observation=observation, backend="python"
    )
    batch, steps = env.reset(), []
    for _ in range(11):
        fields = {name: array.tolist() for name, array in batch._asdict().items()}
        fields["observation"] = [
            {str(at): round(value, 6) for at, value in enumerate(row) if value}
            for row in fields["observation"]
        ]
        steps.append(fields | {"seeds": env.seeds.tolist()})
        legal = [mask.nonzero()[0] for mask in batch.action_mask]
        batch = env.step([legal[0][-1], legal[1][0]])
    return [{"names": env.observation_names, "actions": env.action_names}, *steps]


@pytest.mark.parametrize("observation", ["full", "compact"])
def test_the_same_batches(observation):
    frozen = (FOLDER / f"{observation}.jsonl").read_text().splitlines()
    assert record(observation) == [*map(json.loads, frozen)]
