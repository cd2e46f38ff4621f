"""Random draws that hold still: each follows from the seed, its sample's name and its place.

So a slider that changes a mean shifts the same draws, and one that makes samples larger, or makes
more of them, keeps the draws that were there.
"""

import math
from functools import lru_cache
from itertools import count
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class SteadyDraws(np.random.Generator):
    def __init__(self, seed: int, name: str) -> None:
        super().__init__(np.random.PCG64([seed, crc32(name.encode())]))
        self._streams = count(int(self.integers(2**62)), 2)

    def spawn(self, n_children: int) -> list[np.random.Generator]:
        return [self] * n_children  # each of its draws has a stream of its own already

    def random(self, size: Any = (), *_: Any, **__: Any) -> Any:
        return self._draws("even", size)

    def standard_normal(self, size: Any = (), *_: Any, **__: Any) -> Any:
        return self._draws("normal", size)

    def standard_exponential(self, size: Any = (), *_: Any, **__: Any) -> Any:
        return self._draws("exponential", size)

    def _draws(self, kind: str, shape: tuple[int, ...]) -> Floats:
        block = _block(kind, next(self._streams), tuple(map(_roomy, shape)))
        return np.asarray(block[tuple(map(slice, shape))])


def _roomy(length: int) -> int:
    """A little more, so that the next steps of a slider find their draws already made."""
    unit = 1 << max(length.bit_length() - 3, 0)
    return math.ceil(length / unit) * unit


@lru_cache(maxsize=8)
def _block(kind: str, stream: int, shape: tuple[int, ...]) -> Floats:
    even = _even(stream, shape)
    if kind == "normal":  # by the Box-Muller transform
        angles = (math.tau * _even(stream + 1, shape)).astype(np.float32)  # for a far faster cos
        return np.asarray(np.sqrt(-2 * np.log(even)) * np.cos(angles))
    return even if kind == "even" else np.asarray(-np.log(even))


def _even(stream: int, shape: tuple[int, ...]) -> Floats:
    """Between 0 and 1, and never either. Each number of one axis seeds SplitMix64 for the next."""
    bits = np.array([stream], np.uint64)
    for length in (1, *shape):
        places = np.arange(1, length + 1, dtype=np.uint64)
        bits = (bits[:, None] + np.uint64(0x9E3779B97F4A7C15) * places).ravel()
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            bits ^= bits >> np.uint64(shift)
            bits *= np.uint64(factor)
    return (((bits >> np.uint64(12)).astype(np.float64) + 0.5) / 2**52).reshape(shape)
