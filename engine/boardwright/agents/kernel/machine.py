"""What the back ends give the agents: two arrays, the game's exports, and `backends.vectors`.

A function of the game gives a negative number if a rule fails."""

M: list[int] = []
T: list[int] = []


def game_open_game(seed: int, checking: int, counting: int) -> int:
    raise NotImplementedError


def game_close_game(row: int) -> int:
    raise NotImplementedError


def game_resume_with(number: int, value: int) -> int:
    raise NotImplementedError


def game_play_on(agent_seed: int, last_decision: int, segment: int) -> int:
    raise NotImplementedError


def game_listed_pick(agent_seed: int) -> int:
    raise NotImplementedError


def game_relist() -> int:
    raise NotImplementedError


def game_sample(seat: int, seed: int) -> int:
    raise NotImplementedError


def game_known_point(seat: int) -> int:
    raise NotImplementedError


def game_open_picks(seat: int) -> int:
    raise NotImplementedError


def game_score() -> int:
    raise NotImplementedError


def set_row(target: int, row: int) -> None:
    """Sets a vector to a row of weights."""


def add_row(target: int, row: int) -> None:
    """Adds a row of weights to a vector."""


def take_row(target: int, row: int) -> None:
    """Subtracts one."""


def add_scaled(target: int, source: int, factor: int) -> None:
    """Adds `source * factor / 256`."""


def add_signed(target: int, source: int, is_added: int) -> None:
    """Adds or subtracts."""


def activate(target: int, source: int) -> None:
    """A clipped ReLU of `source / 16`, whose first number is constant."""


def keep_active(target: int, source: int) -> None:
    """Clears the numbers at which the activations in `source` have no slope. The constant
    one has none, so its place gets 1, which counts how often a row is used."""


def bend(target: int, row: int) -> None:
    """Clears the numbers whose sign is the opposite of the row's, which has 1, 0 and -1."""


def keep_unbent(target: int, source: int, row: int) -> None:
    """Clears the numbers that `bend` would change in `source`."""


def dot(a: int, b: int) -> int:
    """The dot product, over 16."""
    raise NotImplementedError


def differences(a: int, b: int) -> int:
    """A bit for each of 16 cells that differ."""
    raise NotImplementedError


def lowest_bit(bits: int) -> int:
    raise NotImplementedError
