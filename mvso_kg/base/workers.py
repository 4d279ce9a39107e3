"""Work in independent shards: on this machine's threads, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from mvso_kg.base.cores import cores
from mvso_kg.base.errors import ServerError, needs_extra, one_line
from mvso_kg.base.progress import Progress, silent

Shard = TypeVar("Shard")
Result = TypeVar("Result")
_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Workers:
    executor: Executor
    ahead: int
    """How many shards may be under way, which bounds the results that wait in memory."""

    def map(self, work: Callable[[Shard], Result], shards: Iterable[Shard]) -> Iterator[Result]:
        """In the shards' order, so that nothing depends on which worker was quicker."""
        pending: deque[Future[Result]] = deque()
        try:
            for shard in shards:
                pending.append(self.executor.submit(work, shard))
                if len(pending) >= self.ahead:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()


@contextmanager
def threads(ahead: int = 1) -> Iterator[Workers]:
    """`ahead` is for each core."""
    with ThreadPoolExecutor(cores()) as pool:
        yield Workers(pool, ahead * cores())


@contextmanager
def cluster(address: str, progress: Progress = silent) -> Iterator[Workers]:
    """Dask gives a dead worker's shards to the others."""
    with needs_extra("cluster"):
        import distributed
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ServerError(f"no Dask scheduler answers at {address}: {one_line(error)}") from error
    with client:
        if not client.nthreads():
            progress("Waiting for the cluster's first worker", 0, 1)
            client.wait_for_workers(1)
        try:
            yield Workers(client.get_executor(pure=False), 2 * sum(client.nthreads().values()))
        except (dask.KilledWorker, dask.CancelledError, dask.comm.CommClosedError) as error:
            raise ServerError(f"the cluster lost a shard: {one_line(error)}") from error
