"""ops-math's trigonometric and special functions, whole division, bit operations and cast."""

import numpy as np
import torch

from catalogue.meaning import Given, Meaning, between
from opgen.dtypes import DType

SPECIAL = Given(special=True)
BROADCAST = Given(x1=(37, 1), x2=(70,))
ANY_SIZE = Given(x=between(-60000, 60000))
BYTES = Given(x1=between(0, 128), x2=between(0, 128))
WITHIN_ONE = Given(x=between(-1, 1))


def dividing(function):
    """PyTorch raises for an integer divisor of 0, and may trap on the least integer over -1."""

    def divided(x1, x2):
        if x1.is_floating_point():
            return function(x1, x2)
        size = torch.where(x2 == 0, 0, function(x1, torch.where((x2 == 0) | (x2 == -1), 1, x2)))
        return torch.where(x2 == -1, -size, size)

    return Meaning(divided, SPECIAL, BROADCAST, BYTES)


def shifting(function):
    return Meaning(function, SPECIAL, Given(x=between(0, 128), y=between(0, 70)), Given(x=(37, 1), y=(70,)))


def population_count(x):
    return sum((x >> place) & 1 for place in range(16))


def cast(x, dst_type, dtypes):
    """The comparison itself rounds, wraps and saturates."""
    if dtypes["y"] is DType.BOOL:
        return x != 0
    return x if dtypes["y"].is_float or not x.is_floating_point() else x.nan_to_num(0).trunc()


REFERENCES = {
    **{name: Meaning(getattr(torch, name), SPECIAL, ANY_SIZE) for name in ("sin", "cos", "tan", "atan", "asinh")},
    **{name: Meaning(getattr(torch, name), SPECIAL, WITHIN_ONE) for name in ("asin", "acos", "atanh")},
    **{name: Meaning(getattr(torch, name), SPECIAL, Given(x=between(-90, 90))) for name in ("sinh", "cosh", "sinc")},
    **{name: Meaning(getattr(torch, name), SPECIAL, Given(x=between(-20, 40))) for name in ("lgamma", "digamma")},
    "acosh": Meaning(torch.acosh, SPECIAL, Given(x=between(1, 9))),
    "atan2": Meaning(torch.atan2, SPECIAL, BROADCAST),
    "signbit": Meaning(torch.signbit, SPECIAL, Given(x=np.array([0.0, -0.0]))),
    "floor_div": dividing(torch.floor_divide),
    "truncate_div": dividing(lambda x1, x2: torch.div(x1, x2, rounding_mode="trunc")),
    "floor_mod": dividing(torch.remainder),
    "mod": dividing(torch.fmod),
    "truncate_mod": dividing(torch.fmod),
    **{
        name: Meaning(getattr(torch, name), SPECIAL, BROADCAST, BYTES)
        for name in ("bitwise_and", "bitwise_or", "bitwise_xor")
    },
    "cast": Meaning(cast, SPECIAL, ANY_SIZE, Given(x=between(0, 128))),
    "invert": Meaning(torch.bitwise_not, SPECIAL),
    "left_shift": shifting(torch.bitwise_left_shift),
    "right_shift": shifting(torch.bitwise_right_shift),
    "population_count": Meaning(population_count, SPECIAL, Given(x=between(-32768, 32768))),
}
