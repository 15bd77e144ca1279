"""What the back ends give this kernel: two arrays, the game's exports, and the operations of
`backends.buffers` and `backends.vectors`.

A function of the game gives a negative number if a rule fails."""

M: list[int] = []
T: list[int] = []


def game_open_game(seed: int, checking: int, counting: int) -> int:
    raise NotImplementedError


def game_close_game(row: int) -> int:
    raise NotImplementedError


def game_resume_with(number: int, value: int) -> int:
    raise NotImplementedError


def game_known_point(seat: int) -> int:
    raise NotImplementedError


def game_open_picks(seat: int) -> int:
    raise NotImplementedError


def peek(address: int) -> int:
    """The 32-bit number at an address."""
    raise NotImplementedError


def peek_wide(address: int) -> int:
    """The 64-bit one."""
    raise NotImplementedError


def poke(address: int, value: int) -> None:
    """Stores 32 bits."""


def poke_byte(address: int, value: int) -> None:
    """Stores 8."""


def poke_wide(address: int, value: int) -> None:
    """Stores 64."""


def clear_bytes(address: int, count: int) -> None:
    """Stores zeros."""


def load_cells(cell: int, address: int, count: int) -> None:
    """Copies into `M`."""


def save_cells(address: int, cell: int, count: int) -> None:
    """Copies out of `M`."""


def move_floats(address: int, cell: int, count: int) -> None:
    """Stores cells as floats, and clears them."""


def stream_floats(address: int, cell: int, count: int) -> None:
    """The same for whole cache lines, which are not read first, nor kept in the cache."""


def prefetch(address: int) -> None:
    """Starts to bring a cache line near. Any address will do."""


def move_scaled(address: int, cell: int, count: int, scales: int, bends: int) -> None:
    """As `move_floats`, but stores `x / (scale + bend * abs(x))`, with floats from `T`."""


def stream_scaled(address: int, cell: int, count: int, scales: int, bends: int) -> None:
    """The same, as `stream_floats` does it."""


def differences(a: int, b: int) -> int:
    """A bit for each of 16 cells from `a` that differs from its like from `b`."""
    raise NotImplementedError


def lowest_bit(bits: int) -> int:
    raise NotImplementedError
