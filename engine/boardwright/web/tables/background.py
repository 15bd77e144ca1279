"""Keeps slow work off the loop that answers every browser."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

_Result = TypeVar("_Result")

# Few threads, since each takes turns with the loop. The parser is for one thread at a time.
_LOADER, _REPLAYERS = ThreadPoolExecutor(1), ThreadPoolExecutor(2)
_TASKS: set[asyncio.Task[None]] = set()


async def loading(work: Callable[..., _Result], *arguments: Any) -> _Result:
    """For whatever reads rules."""
    return await asyncio.get_running_loop().run_in_executor(_LOADER, work, *arguments)


async def aside(work: Callable[..., _Result], *arguments: Any) -> _Result:
    return await asyncio.get_running_loop().run_in_executor(_REPLAYERS, work, *arguments)


def start(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """The loop alone would let a task that nobody waits for be collected."""
    _TASKS.add(task := asyncio.create_task(work))
    task.add_done_callback(_TASKS.discard)
    return task
