"""Work as Dask tasks. Dask places them, and runs again those whose worker dies."""

import itertools
import uuid
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, Self, TypeVar

from distributed import Client, as_completed

from plyforge._native import Stop
from plyforge._workers import Item, Result, Work

Key = TypeVar("Key", bound=Hashable)

# Enough to keep a large cluster busy, and to make an adaptive one grow.
_MOST_IN_FLIGHT = 4096
_SUBMITTED_AT_ONCE = 32

# In a worker, by task. Dask cannot interrupt a task that has started.
_stops: dict[str, Stop] = {}


class _Task(Generic[Item, Result]):
    """One callable, since Dask would search a task's arguments for keys and nested tasks."""

    def __init__(self, name: str, work: Work[Item, Result], item: Item) -> None:
        self.name, self.work, self.item = name, work, item

    def __call__(self) -> Result:
        stop = _stops[self.name] = Stop()
        try:
            return self.work(self.item, stop)
        finally:
            _stops.pop(self.name, None)


def _stop_tasks(names: set[str]) -> None:
    for name, stop in _stops.copy().items():
        if name in names:
            stop.set()


class Tasks(Generic[Key, Item, Result]):
    """The tasks in flight, by key. Those that are left at the end are stopped."""

    def __init__(self, client: Client, work: Work[Item, Result]) -> None:
        self._client, self._work = client, work
        self._name = f"plyforge_{type(work).__name__.strip('_').lower()}"
        self._order = itertools.count()
        self._futures: dict[Key, Any] = {}
        self._keys: dict[str, Key] = {}
        self._completed = as_completed(loop=client.loop)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._client.status == "running":
            self.cancel(self.in_flight())

    def in_flight(self) -> set[Key]:
        return set(self._futures)

    def __len__(self) -> int:
        return len(self._futures)

    def submit(self, key: Key, item: Item) -> None:
        """Earlier tasks run first."""
        name = f"{self._name}-{uuid.uuid4().hex}"
        task = _Task(name, self._work, item)
        future = self._client.submit(task, key=name, priority=-next(self._order))
        self._futures[key], self._keys[name] = future, key
        self._completed.add(future)

    def finished(self, *, wait: bool = True) -> list[tuple[Key, Result]]:
        """The results that are ready. A task's exception is raised here."""
        futures = [it for it in self._completed.next_batch(block=wait) if it.key in self._keys]
        # Results that came with a failure are still given, and the failure comes next time.
        sound = [it for it in futures if it.status == "finished"] or futures
        self._completed.update([it for it in futures if it not in sound])
        results = self._client.gather(sound)
        keys = [self._keys.pop(it.key) for it in sound]
        for key in keys:
            del self._futures[key]
        return list(zip(keys, results, strict=True))

    def cancel(self, keys: Iterable[Key]) -> None:
        if futures := [self._futures.pop(key) for key in keys]:
            for future in futures:
                del self._keys[future.key]
            self._client.cancel(futures)
            self._client.run(_stop_tasks, {it.key for it in futures}, on_error="ignore")


def run_all(
    client: Client,
    work: Work[Item, Result],
    items: Iterable[tuple[Key, Item]],
    take: Callable[[Key, Result], object],
    is_enough: Callable[[], bool] = lambda: False,
) -> None:
    """Gives `take` each result as it arrives."""
    waiting = iter(items)
    with Tasks[Key, Item, Result](client, work) as tasks:
        while not is_enough():
            room = min(_MOST_IN_FLIGHT - len(tasks), _SUBMITTED_AT_ONCE)
            more = list(itertools.islice(waiting, room))
            for key, item in more:
                tasks.submit(key, item)
            if not tasks:
                return
            for key, result in tasks.finished(wait=not more):
                if not is_enough():
                    take(key, result)
