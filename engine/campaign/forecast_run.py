"""Runs forecasts on every core. A batch has its own dice, so a seed gives the same on any number of cores."""

import multiprocessing
import os
import pickle
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import lru_cache
from random import Random

from engine.campaign.forecast import battle_of
from engine.campaign.model import Campaign
from engine.errors import Refusal
from engine.rules.analysis.battle import Battle, Tally
from engine.translation import _

_FIRST_BATCHES = (10, 40)  # small, so that there are figures at once
_BATCH, _MOST_BATCHES = 50, 400
_MOST_WORKERS = 61  # that Windows can wait for


def _batches(fights: int) -> list[int]:
    sizes, left = list[int](), fights
    while left:
        size = _FIRST_BATCHES[len(sizes)] if len(sizes) < len(_FIRST_BATCHES) else max(_BATCH, fights // _MOST_BATCHES)
        sizes.append(min(left, size))
        left -= sizes[-1]
    return sizes


@lru_cache(maxsize=2)
def _battle(scene: bytes) -> Battle:
    return battle_of(pickle.loads(scene))  # made by `Run`, and never read from a file


def _fight(scene: bytes, seed: int, batch: int, size: int) -> Tally:
    return _battle(scene).fight(size, Random(f"{seed} {batch}").random)


class Run:
    """Forecasts of one or more scenes, under way in other processes."""

    def __init__(
        self, scenes: Sequence[Campaign], fights: int, seed: int, cores: int = 0, start: str | None = None
    ) -> None:
        """`start` is how `multiprocessing` starts them. A window must not fork."""
        sent, sizes = [pickle.dumps(each) for each in scenes], _batches(fights)
        self.tallies = [Tally() for _scene in scenes]
        self._pool = ProcessPoolExecutor(
            min(cores or os.cpu_count() or 1, len(sizes), _MOST_WORKERS), multiprocessing.get_context(start)
        )
        self._waiting = [
            (tally, self._pool.submit(_fight, scene, seed, batch, size))
            for batch, size in enumerate(sizes)
            for scene, tally in zip(sent, self.tallies, strict=True)
        ]

    def gather(self, wait: bool = False) -> bool:
        """Count in what is ready, or wait for it all. Says whether there is more to come."""
        while self._waiting and (wait or self._waiting[0][1].done()):
            tally, result = self._waiting.pop(0)
            try:
                tally.add(result.result())
            except BrokenExecutor:
                self.stop()
                raise Refusal(_("The forecast stopped, because one of its processes was ended.")) from None
        if not self._waiting:
            self._pool.shutdown(wait)
        return bool(self._waiting)

    def stop(self) -> None:
        self._waiting = []
        self._pool.shutdown(wait=False, cancel_futures=True)
