"""Values for test tensors: ordinary ones, and those at which kernels tend to go wrong."""

from collections.abc import Iterable, Sequence
from math import prod

import numpy as np

from opgen.dtypes import DType
from opgen.oracle import arithmetic
from opgen.oracle.accuracy import largest, ulp
from opgen.oracle.arithmetic import Array
from opgen.space.shapes import Shape

Random = np.random.Generator

# Where functions cancel, saturate, overflow or tie.
_LANDMARKS = (
    1e-20,
    1e-8,
    1e-4,
    0.01,
    0.5,
    1.5,
    2.5,
    4.0,
    9.1,
    17.0,
    30.0,
    60.0,
    87.0,
    89.0,
    104.0,
    2.0**23 - 0.5,
    1e20,
)
# Where a detour through float16, float32 or 32 bits loses an integer.
_INTEGER_LANDMARKS = (2, 100, 2049, 65537, 2**24, 2**24 + 1, 2**31, 2**32 + 1, 2**53 + 1)
_MOST_THRESHOLDS = 12


def random_tensor(rng: Random, dtype: DType, shape: Shape) -> Array:
    """Floats of both signs, mostly within 10 of zero; integers both small and from their whole range."""
    if dtype is DType.BOOL:
        return np.asarray(rng.random(shape) < 0.5)
    if dtype.is_float:
        scale = np.where(rng.random(shape, np.float32) < 0.5, np.float32(0.5), np.float32(4))
        numbers = np.asarray(rng.standard_normal(shape, np.float32) * scale)
        return np.asarray(numbers if dtype.values.least < 0 else np.abs(numbers)).astype(dtype.numpy)
    small = rng.integers(max(np.iinfo(dtype.numpy).min, -12), 13, shape, dtype.numpy)
    return np.where(rng.random(shape) < 0.75, small, random_bits(rng, dtype, shape))


def random_bits(rng: Random, dtype: DType, shape: Shape) -> Array:
    """Any value of the dtype, so that floats have every exponent."""
    if dtype is DType.BOOL:
        return random_tensor(rng, dtype, shape)
    bits = rng.integers(0, 256, prod(shape) * dtype.size, np.uint8)
    return bits.view(dtype.numpy).reshape(shape)


def every_value(dtype: DType) -> Array:
    """All values of a dtype of at most 16 bits, NaNs included."""
    if dtype is DType.BOOL:
        return np.array([False, True])
    return np.arange(256**dtype.size, dtype=f"u{dtype.size}").view(dtype.numpy)


def extreme_values(dtype: DType) -> Array:
    if dtype is DType.BOOL:
        return every_value(dtype)
    if not dtype.is_float:
        limits = np.iinfo(dtype.numpy)
        return _integers([limits.min, limits.min + 1, -1, 0, 1, limits.max - 1, limits.max], dtype)
    subnormal, epsilon = ulp(np.array([0.0, 1.0]), dtype)
    magnitudes = np.array([0, 1, np.inf, largest(dtype), subnormal / epsilon, subnormal], np.float32)
    return np.concatenate([magnitudes, -magnitudes, [np.nan]]).astype(dtype.numpy)


def special_values(dtype: DType, thresholds: Iterable[int | float] = ()) -> Array:
    """The extremes, the landmarks, and each threshold and its negative with their neighbours."""
    if dtype is DType.BOOL or dtype.is_float8:
        return every_value(dtype)
    finite = [value for value in dict.fromkeys(map(abs, thresholds)) if np.isfinite(float(value))]
    centres = [sign * value for value in dict.fromkeys([*finite[:_MOST_THRESHOLDS], 1]) for sign in (1, -1)]
    if not dtype.is_float:
        near = [int(centre) + step for centre in centres for step in (-1, 0, 1)]
        found = _integers([*near, *_INTEGER_LANDMARKS, *(-value for value in _INTEGER_LANDMARKS)], dtype)
        return np.concatenate([extreme_values(dtype), found])
    with np.errstate(over="ignore"):
        exact = np.array([float(centre) for centre in centres], np.float32).astype(dtype.numpy)
        landmarks = np.array(_LANDMARKS, np.float32).astype(dtype.numpy)
        neighbours = [np.nextafter(exact, np.array(limit, dtype.numpy)) for limit in (-np.inf, np.inf)]
    return np.concatenate([extreme_values(dtype), exact, *neighbours, landmarks, -landmarks])


def crossed(rng: Random, columns: Sequence[Array], size: int) -> list[Array]:
    """`size` combinations of one value from each column: all of them if they fit, else a random choice."""
    lengths = [len(column) for column in columns]
    if prod(lengths) > size or not columns:
        return [rng.choice(column, size) for column in columns]
    places = np.unravel_index(np.arange(size) % prod(lengths), lengths)
    return [column[place] for column, place in zip(columns, places, strict=True)]


def with_row_signs(tensor: Array, signs: Array, dtype: DType) -> Array:
    """The tensor with the sign of `signs` wherever that is not 0. In a row of one sign, padding shows in a maximum."""
    if not dtype.is_float or dtype.values.least > 0:
        return tensor
    value = arithmetic.load(tensor, dtype)
    return np.where(signs == 0, value, np.abs(value) * signs).astype(dtype.numpy)


def _integers(values: Iterable[int], dtype: DType) -> Array:
    limits = np.iinfo(dtype.numpy)
    return np.array(sorted({value for value in values if limits.min <= value <= limits.max}), dtype.numpy)
