"""A learned policy, and the file that holds one."""

from __future__ import annotations

import base64
import hashlib
import json
import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardwright import limits
from boardwright.backends.vectors import WIDTH
from boardwright.diagnostics import RulesError, error
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.names import plain

FORMAT = 2  # adds `previews`; a policy without them is still written in format 1
_KIND = "boardwright policy"
_TRAIN_AGAIN = "make it again with `boardwright train`"


class MadeFor(NamedTuple):
    """A game's rules as they were loaded. `settings` has only those that change something."""

    name: str
    fingerprint: str
    players: int
    settings: dict[str, str]

    @classmethod
    def of(cls, game: CompiledGame) -> MadeFor:
        options = game.rules.symbols.options
        settings = {k: text for k, text in game.settings.items() if k not in options}
        settings |= {
            name: json.dumps(plain(option.value))
            for name, option in options.items()
            if option.value != option.default
        }
        ordered = dict(sorted(settings.items()))
        return cls(game.rules.name, game.document.fingerprint, game.players, ordered)


@dataclass(frozen=True, eq=False)
class Policy:
    """`weights` has a row for each of the `features`; any other feature's weights are 0. `scale`
    is how many points its values count as 1, and `games` how many it has been trained on. With
    `previews`, it is told what each pick does to the scores."""

    made_for: MadeFor
    games: int = 0
    scale: float = 1.0
    features: Sequence[str] = field(default=(), repr=False)
    weights: NDArray[np.int16] = field(default_factory=lambda: _no_rows(0), repr=False)
    previews: bool = False

    def weights_for(self, names: Sequence[str]) -> NDArray[np.int16]:
        rows = {name: row for row, name in enumerate(self.features)}
        padded = np.concatenate([self.weights, _no_rows(1)])
        return padded[np.array([rows.get(name, -1) for name in names], np.intp)]

    def to_bytes(self) -> bytes:
        packed = zlib.compress(self.weights.astype("<i2").tobytes(), 1)
        data = {
            "kind": _KIND,
            "format": FORMAT if self.previews else 1,
            **({"previews": True} if self.previews else {}),
            "made_for": self.made_for._asdict(),
            "games": self.games,
            "scale": self.scale,
            "features": list(self.features),
            "weights": base64.b64encode(packed).decode(),
        }
        return f"{json.dumps(data | {'checksum': _checksum(data)}, indent=0)}\n".encode()


def _no_rows(count: int) -> NDArray[np.int16]:
    return np.zeros((count, WIDTH), np.int16)


def _checksum(data: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def read_policy(path: str | Path) -> Policy:
    try:
        with open(path, "rb") as file:
            return policy_from(file.read(limits.POLICY_BYTES + 1), str(path))
    except (OSError, ValueError) as problem:
        message = f"`{path}` cannot be read: {getattr(problem, 'strerror', None) or problem}"
        hint = "name a file that `boardwright train` wrote"
        raise error("missing-file", message, hint=hint) from None


def policy_from(content: bytes, name: str) -> Policy:
    def damaged(how: str) -> RulesError:
        return error("bad-policy", f"the policy `{name}` is damaged: {how}", hint=_TRAIN_AGAIN)

    if len(content) > limits.POLICY_BYTES:
        message = f"`{name}` is over the limit of {limits.POLICY_BYTES:,} bytes for a policy"
        raise error("limit", message, hint="name a file that `boardwright train` wrote")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        if _KIND.encode() in content[:100]:
            raise damaged("it is cut short, or no longer JSON") from None
        data = None
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        hint = "name a file that `boardwright train` wrote"
        raise error("bad-policy", f"`{name}` is not a policy", hint=hint)
    if type(data.get("format")) is int and data["format"] > FORMAT:
        message = (
            f"the policy `{name}` has format {data['format']}, and this release reads {FORMAT}"
        )
        raise error("format", message, hint="upgrade Boardwright")
    if data.pop("checksum", None) != _checksum(data):
        raise damaged("it does not match its checksum")
    try:
        return _decoded(data)
    except (KeyError, TypeError, ValueError, OverflowError, zlib.error):
        raise damaged("a part is missing or has the wrong shape") from None


def _decoded(data: dict[str, Any]) -> Policy:
    made_for, features, scale = MadeFor(**data["made_for"]), data["features"], float(data["scale"])
    previews = data["format"] == FORMAT and data["previews"]
    shapes = [*map(type, (*made_for, features, data["games"], previews))]
    if shapes != [str, str, int, dict, list, int, bool] or {*map(type, features)} - {str}:
        raise TypeError
    if data["format"] not in (1, FORMAT) or len(features) > limits.FEATURES:
        raise ValueError
    if not (0 <= data["games"] < 2**62 and 1 <= scale < math.inf):
        raise ValueError
    packed = base64.b64decode(data["weights"], validate=True)
    numbers = zlib.decompressobj().decompress(packed, 2 * WIDTH * len(features) + 2)
    weights = np.frombuffer(numbers, "<i2").astype(np.int16).reshape(len(features), WIDTH)
    return Policy(made_for, data["games"], scale, features, weights, previews)


def check_made_for(policy: Policy, game: CompiledGame, path: str) -> None:
    """A policy that has not met an edit would make it look worse than it is."""
    was, now = policy.made_for, MadeFor.of(game)
    if was == now:
        return
    hint = (
        f"train one for these, starting from it: `boardwright train GAME --from {path} --out NEW`"
    )
    if was.fingerprint != now.fingerprint and was.name != now.name:
        other = f"{was.name}, not for {now.name}"
        hint = "use `boardwright train` on this game; for a variant, `--from` starts from this file"
    elif was.fingerprint != now.fingerprint:
        other = f"other rules than those of {now.name} now"
    elif was.players != now.players:
        other = f"{was.players} players, not for {now.players}"
    else:
        listed = ", ".join(f"{name}={value}" for name, value in was.settings.items())
        other = f"other settings: {listed or 'the defaults'}"
    raise error("foreign-policy", f"the policy `{path}` was made for {other}", hint=hint)
