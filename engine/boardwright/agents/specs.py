"""Reads the names of agents, such as `mcts:iterations=200` and `package.module:Class`."""

from __future__ import annotations

import contextlib
import copy
import importlib
import os
import re
import sys
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from boardwright.agents.decision import Agent
from boardwright.agents.policy import Policy
from boardwright.agents.settings import BUILT_IN, TEXTS, Learned, Settings
from boardwright.diagnostics import Note, RulesError, WrongUse, error, suggest

AgentLike = str | type[Agent] | Agent


@dataclass(frozen=True)
class AgentSpec:
    """How to make an agent. Each game gets a new one, so no game depends on those before it.
    With no `given` class or object, the `name` says it all, but for the `policy` that it names."""

    name: str
    given: Any = None
    policy: Policy | None = field(default=None, repr=False)

    @property
    def is_random(self) -> bool:
        return self.name == "random" and self.given is None

    @property
    def is_built_in(self) -> bool:
        return self.name.partition(":")[0] in BUILT_IN and self.given is None

    @cached_property
    def settings(self) -> Settings:
        """A built-in agent's."""
        maker, given = _read(self.name)
        try:
            settings: Settings = maker(**given)
        except ValueError as problem:
            raise WrongUse(f"in `{self.name}`, {problem}") from None
        return settings

    @property
    def policy_settings(self) -> Learned | None:
        settings = self.settings if self.is_built_in else None
        return settings if isinstance(settings, Learned) else None

    @property
    def needs_policy(self) -> bool:
        return self.policy_settings is not None

    @property
    def is_pooled(self) -> bool:
        """Whether it leaves open which policy it plays by. Alone, it takes that of `seed=0`."""
        settings = self.policy_settings
        return settings is not None and settings.file is None and settings.seed is None

    def with_seed(self, seed: int) -> AgentSpec:
        return replace(self, name=f"{self.name}:seed={seed}", policy=None)

    def make(self) -> Agent:
        """A user's agent."""
        maker, settings = (self.given, {}) if self.given is not None else _read(self.name)
        try:
            agent: Agent = maker(**settings) if isinstance(maker, type) else copy.deepcopy(maker)
        except Exception as problem:
            raise agent_failure(self.name, problem) from problem
        if not callable(getattr(agent, "choose", None)):
            raise WrongUse(f"`{self.name}` is not an agent: give it a `choose(decision)` method")
        return agent


def agent_failure(name: str, problem: BaseException) -> RulesError:
    """An exception in the user's own agent, with the last lines of theirs that it passed."""
    ours = os.path.dirname(os.path.dirname(__file__))
    frames = traceback.extract_tb(problem.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith((ours, "<"))]
    notes = [Note(f"at {frame.filename}:{frame.lineno}: {frame.line}") for frame in theirs[-3:]]
    message = f"the agent `{name}` failed: {type(problem).__name__}: {problem}"
    return error("agent-failed", message, None, "mend the agent's code", *notes)


def _read(name: str) -> tuple[Any, dict[str, Any]]:
    head, *parts = name.split(":")
    maker: Any
    if head in BUILT_IN:
        maker = BUILT_IN[head]
        if "file=" in name:  # a path may have colons of its own
            parts = re.split(r":(?=\w+=)", name)[1:] if "=" in parts[0] else parts
    elif parts and parts[0].isidentifier() and all(map(str.isidentifier, head.split("."))):
        maker = _import(head, parts.pop(0))
    else:
        hint = suggest(head, BUILT_IN)
        raise WrongUse(f"`{name}` is not an agent: {hint} (or write package.module:Class)")
    settings: dict[str, Any] = {}
    for part in parts:
        key, equals, value = part.partition("=")
        if not equals:
            raise WrongUse(f"in `{name}`, write each setting as `:name=value`")
        known = [each.name for each in fields(maker)] if head in BUILT_IN else [key]
        if key not in known:
            hint = suggest(key, known) or "it has none"
            raise WrongUse(f"`{head}` has no setting `{key}`: {hint}")
        if head in BUILT_IN and key in ("avoid", "favour") and key in settings:
            value = f"{settings[key]}+{value}"
        settings[key] = value if head in BUILT_IN and key in TEXTS else _setting(value)
    return maker, settings


def _setting(text: str) -> object:
    for number in int, float:
        with contextlib.suppress(ValueError):
            return number(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def _import(module: str, name: str) -> Any:
    """As with `python -m`, a module may lie in the current folder."""
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found = importlib.import_module(module)
    except Exception as problem:
        if isinstance(problem, ModuleNotFoundError) and f"{module}.".startswith(f"{problem.name}."):
            raise WrongUse(f"there is no module `{module}`, here or installed") from None
        raise agent_failure(f"{module}:{name}", problem) from problem
    classes = [key for key, value in vars(found).items() if hasattr(value, "choose")]
    if not hasattr(found, name):
        raise WrongUse(f"`{module}` has no `{name}`: {suggest(name, classes) or 'nor any agent'}")
    return getattr(found, name)


def agent_spec(agent: AgentLike) -> AgentSpec:
    if isinstance(agent, str):
        spec = AgentSpec(agent.strip())
    else:
        spec = AgentSpec((agent if isinstance(agent, type) else type(agent)).__name__, agent)
    _ = spec.settings if spec.is_built_in else spec.make()
    return spec


def per_seat(agents: AgentLike | Sequence[AgentLike], players: int) -> list[AgentLike]:
    """Commas separate seats, and one agent serves them all."""
    listed: list[AgentLike]
    if isinstance(agents, str):
        listed = [name.strip() for name in agents.split(",")]
    else:
        listed = list(agents) if isinstance(agents, Sequence) else [agents]
    if len(listed) not in (1, players):
        raise WrongUse(
            f"{len(listed)} agents cannot fill {players} seats: name one for each, or one for all"
        )
    return listed * (players // len(listed))


def seat_agents(agents: AgentLike | Sequence[AgentLike], players: int) -> list[AgentSpec]:
    return [agent_spec(agent) for agent in per_seat(agents, players)]
