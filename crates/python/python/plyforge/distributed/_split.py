"""A split solve, a job to a task."""

import itertools
from dataclasses import dataclass
from os import PathLike

from distributed import Client

from plyforge import _native
from plyforge._native import Game, Position, Stop
from plyforge._reports import SplitStatus
from plyforge._workers import EngineSettings
from plyforge.distributed._tasks import Tasks

# One to run and one to follow it. More would mostly be made needless while they wait.
_JOBS_PER_THREAD = 2


@dataclass(frozen=True)
class _Jobs:
    game: Game
    engine: EngineSettings
    time: float | str | None

    def __call__(self, job: str, stop: Stop) -> str | None:
        return self.engine.kept(self.game)._native.run_job(job, self.time, stop)


def split_solve(
    client: Client,
    position: Position,
    out: str | PathLike[str],
    *,
    weak: bool = False,
    at_least: int | None = None,
    depth: int | None = None,
    job_time: float | str | None = None,
    hash_mb: int = 256,
    table_stones: int | None = None,
) -> SplitStatus:
    """Proves a position's value, in the work folder `out`, which `plyforge split` can also use.

    Jobs are `depth` plies from the position. One that outlasts `job_time` is split into its moves,
    and one that a result makes needless is stopped.
    """
    solve = _native.SplitSolve(out, position, depth)
    work = _Jobs(position.game, EngineSettings.of(hash_mb, None, table_stones), job_time)
    with Tasks[str, str, str | None](client, work) as tasks:
        while jobs := solve.jobs(weak, at_least):
            running = tasks.in_flight()
            tasks.cancel(running.difference(jobs))
            room = _JOBS_PER_THREAD * max(sum(client.nthreads().values()), 1) - len(tasks)
            fresh = (job for job in dict.fromkeys(jobs) if job not in running)
            for job in itertools.islice(fresh, max(room, 0)):
                tasks.submit(job, job)
            solve.merge([result for _, result in tasks.finished() if result is not None])
    return SplitStatus.from_json(solve.status())
