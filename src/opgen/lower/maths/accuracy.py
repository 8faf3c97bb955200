"""What an expansion must achieve, and what it may rely on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Accuracy:
    """`short`: the result only reaches 16-bit outputs, so a relative error of 2^-14 will do.

    `fused`: the chip rounds `fma` once. Elsewhere it is a multiply and an add, and costs as much.
    """

    short: bool
    fused: bool
