"""Sharing the API's threads, so that the requests to one folder cannot take them all."""

import asyncio
from collections.abc import Callable
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_THREADS_A_FOLDER = 6  # Of Starlette's 40.

_shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()


async def run_for_folder(
    folder_hash: str,
    function: Callable[Arguments, Answer],
    /,
    *arguments: Arguments.args,
    **options: Arguments.kwargs,
) -> Answer:
    """Run in a thread something that may wait for that folder's lock."""
    async with _shares.setdefault(folder_hash, asyncio.Semaphore(_THREADS_A_FOLDER)):
        return await run_in_threadpool(function, *arguments, **options)
