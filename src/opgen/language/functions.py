"""The functions that work element by element on one value, a row each.

A derivative is written in a form that neither cancels nor overflows: s * (1 - s) would be 0 from 17 on.
"""

from collections.abc import Callable
from dataclasses import replace
from math import inf, pi
from typing import Any

import numpy as np

from opgen.language.function_row import Curve, Function, Result, checked

_BENDS = (1e-6, 1e-3, 0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.95, 1.3, 2.1, 3.4, 5.5, 9.0, 15.0, 30.0, 60.0)
_NEAR_ONE = (0.99, 0.9999, 0.999999)
SCALES = (1e-9, 1e-3, 0.1, 0.999, 1.001, 2.0, 10.0, 1e3, 1e9)

_FLAT = Curve(domain=(-inf, inf), turns=None, landmarks=(), exponential=False, positive=False)
_STEP = replace(_FLAT, landmarks=(0,))
_CORNER = replace(_STEP, turns=(0, inf), positive=True)
_STAIRS = replace(_FLAT, landmarks=(0.5, 1, 1.5, 2.5))
_ROOT = replace(_FLAT, domain=(-0.0, inf), landmarks=SCALES)
_SIGNED = replace(_FLAT, landmarks=_BENDS, exponential=True)
_POSITIVE = replace(_SIGNED, positive=True)
_WAVE = replace(_FLAT, domain=(-1e39, 1e39), turns=(pi / 2, pi), landmarks=(*_BENDS, pi / 2, pi, 1e3, 1e5, 1e8, 1e11))

_HOST_ERFINV = """\
// erf is concave for positive values, so Newton's steps from 0 rise steadily to the root.
constexpr double HALF_ROOT_PI = 0.886226925452758;
constexpr int STEPS = 40;
const double size = std::fabs(x);
if (!(size < 1.0)) {
    using Limits = std::numeric_limits<float>;
    return size == 1.0 ? static_cast<float>(x) * Limits::infinity() : Limits::quiet_NaN();
}
double root = 0.0;
for (int step = 0; step < STEPS; ++step) {
    root += (size - std::erf(root)) * HALF_ROOT_PI * std::exp(root * root);
}
return static_cast<float>(std::copysign(root, x));"""


def _special(name: str) -> Callable[[Any], Any]:
    def function(value: Any) -> Any:
        # SciPy takes longer to import than most operators take to generate, and few need it.
        import scipy.special

        return getattr(scipy.special, name)(value)

    return function


_ROWS = {
    "abs": Function(
        aliases=("absolute", "fabs"),
        parameters=("input",),
        result=Result.ARITHMETIC,
        reference=np.abs,
        precise=lambda mp, x: abs(x),
        ulps=0,
        curve=_CORNER,
        derivative="sign(x)",
        host="std::fabs",
        numpy="np.abs",
        latex=r"\left\lvert #\right\rvert",
    ),
    "sign": Function(
        aliases=(),
        parameters=("input",),
        result=Result.SIGN,
        reference=np.sign,
        precise=lambda mp, x: mp.sign(x),
        ulps=0,
        curve=_STEP,
        derivative="0",
        host="return x > 0 ? 1.0f : x < 0 ? -1.0f : static_cast<float>(x);",
        numpy="np.sign",
        latex=r"\mathrm{sign}\left(#\right)",
    ),
    "floor": Function(
        aliases=(),
        parameters=("input",),
        result=Result.WHOLE,
        reference=np.floor,
        precise=lambda mp, x: mp.floor(x),
        ulps=0,
        curve=_STAIRS,
        derivative="0",
        host="std::floor",
        numpy="np.floor",
        latex=r"\left\lfloor #\right\rfloor",
    ),
    "ceil": Function(
        aliases=(),
        parameters=("input",),
        result=Result.WHOLE,
        reference=np.ceil,
        precise=lambda mp, x: mp.ceil(x),
        ulps=0,
        curve=_STAIRS,
        derivative="0",
        host="std::ceil",
        numpy="np.ceil",
        latex=r"\left\lceil #\right\rceil",
    ),
    "trunc": Function(
        aliases=("fix",),
        parameters=("input",),
        result=Result.WHOLE,
        reference=np.trunc,
        precise=lambda mp, x: mp.sign(x) * mp.floor(abs(x)),
        ulps=0,
        curve=_STAIRS,
        derivative="0",
        host="std::trunc",
        numpy="np.trunc",
        latex=r"\mathrm{trunc}\left(#\right)",
    ),
    "round": Function(
        aliases=("rint",),
        parameters=("input",),
        result=Result.WHOLE,
        reference=np.rint,
        precise=lambda mp, x: mp.nint(x),
        ulps=0,
        curve=_STAIRS,
        derivative="0",
        host="std::nearbyint",
        numpy="np.rint",
        latex=r"\mathrm{round}\left(#\right)",
    ),
    "isnan": Function(
        aliases=(),
        parameters=("input",),
        result=Result.CONDITION,
        reference=np.isnan,
        precise=lambda mp, x: mp.isnan(x),
        ulps=0,
        curve=_FLAT,
        derivative="0",
        host="std::isnan",
        numpy="np.isnan",
        latex=r"\mathrm{isnan}\left(#\right)",
    ),
    "isinf": Function(
        aliases=(),
        parameters=("input",),
        result=Result.CONDITION,
        reference=np.isinf,
        precise=lambda mp, x: mp.isinf(x),
        ulps=0,
        curve=_FLAT,
        derivative="0",
        host="std::isinf",
        numpy="np.isinf",
        latex=r"\mathrm{isinf}\left(#\right)",
    ),
    "sqrt": Function(
        aliases=(),
        parameters=("input",),
        result=Result.FLOAT,
        reference=np.sqrt,
        precise=lambda mp, x: mp.sqrt(x),
        ulps=1,
        curve=_ROOT,
        derivative="0.5 / y",
        host="std::sqrt",
        numpy="np.sqrt",
        latex=r"\sqrt{#}",
    ),
    "rsqrt": Function(
        aliases=(),
        parameters=("input",),
        result=Result.FLOAT,
        reference=lambda x: 1 / np.sqrt(x),
        precise=lambda mp, x: 1 / mp.sqrt(x),
        ulps=4,
        curve=_ROOT,
        derivative="-0.5 * y * y * y",
        host="return static_cast<float>(1.0 / std::sqrt(x));",
        numpy="lambda x: 1 / np.sqrt(x)",
        latex=r"\frac{1}{\sqrt{#}}",
    ),
    "exp": Function(
        aliases=(),
        parameters=("input",),
        result=Result.FLOAT,
        reference=np.exp,
        precise=lambda mp, x: mp.exp(x),
        ulps=1,
        curve=_POSITIVE,
        derivative="y",
        host="std::exp",
        numpy="np.exp",
        latex=r"\exp\left(#\right)",
    ),
    "expm1": Function(
        aliases=(),
        parameters=("input",),
        result=Result.FLOAT,
        reference=np.expm1,
        precise=lambda mp, x: mp.expm1(x),
        ulps=4,
        curve=_SIGNED,
        derivative="exp(x)",
        host="std::expm1",
        numpy="np.expm1",
        latex=r"\mathrm{expm1}\left(#\right)",
    ),
    "log": Function(
        aliases=(),
        parameters=("input",),
        result=Result.FLOAT,
        reference=np.log,
        precise=lambda mp, x: mp.log(x),
        ulps=1,
        curve=_ROOT,
        derivative="1 / x",
        host="std::log",
        numpy="np.log",
        latex=r"\ln\left(#\right)",
    ),
    "log1p": Function(
        aliases=(),
        parameters=("input",),
        result=Result.FLOAT,
        reference=np.log1p,
        precise=lambda mp, x: mp.log1p(x),
        ulps=4,
        curve=replace(_ROOT, domain=(-1, inf), landmarks=(*_BENDS, *_NEAR_ONE, 1e9)),
        derivative="1 / (1 + x)",
        host="std::log1p",
        numpy="np.log1p",
        latex=r"\mathrm{log1p}\left(#\right)",
    ),
    "sigmoid": Function(
        aliases=("expit",),
        parameters=("input",),
        result=Result.FLOAT,
        reference=lambda x: np.exp(np.minimum(x, 0)) / (1 + np.exp(-np.abs(x))),
        precise=lambda mp, x: 1 / (1 + mp.exp(-x)),
        ulps=4,
        curve=_POSITIVE,
        derivative="y * sigmoid(-x)",
        host="return static_cast<float>(1.0 / (1.0 + std::exp(-x)));",
        numpy="lambda x: 1 / (1 + np.exp(-x))",
        latex=r"\mathrm{sigmoid}\left(#\right)",
    ),
    "softplus": Function(
        aliases=(),
        parameters=("input",),
        result=Result.FLOAT,
        reference=lambda x: np.logaddexp(x, 0),
        precise=lambda mp, x: mp.log1p(mp.exp(x)),
        ulps=4,
        curve=_POSITIVE,
        derivative="sigmoid(x)",
        host="return static_cast<float>((x < 0 ? 0.0 : x) + std::log1p(std::exp(-std::fabs(x))));",
        numpy="lambda x: np.logaddexp(x, 0)",
        latex=r"\mathrm{softplus}\left(#\right)",
    ),
    "tanh": Function(
        aliases=(),
        parameters=("input",),
        result=Result.FLOAT,
        reference=np.tanh,
        precise=lambda mp, x: mp.tanh(x),
        ulps=4,
        curve=_SIGNED,
        derivative="4 * sigmoid(2 * x) * sigmoid(-(2 * x))",
        host="std::tanh",
        numpy="np.tanh",
        latex=r"\tanh\left(#\right)",
    ),
    "erf": Function(
        aliases=(),
        parameters=("input",),
        result=Result.FLOAT,
        reference=_special("erf"),
        precise=lambda mp, x: mp.erf(x),
        ulps=4,
        curve=_SIGNED,
        derivative="2 * exp(-x ** 2) / sqrt(pi)",
        host="std::erf",
        numpy="special.erf",
        latex=r"\mathrm{erf}\left(#\right)",
    ),
    "erfc": Function(
        aliases=(),
        parameters=("input",),
        result=Result.FLOAT,
        reference=_special("erfc"),
        precise=lambda mp, x: mp.erfc(x),
        ulps=16,
        curve=_POSITIVE,
        derivative="-2 * exp(-x ** 2) / sqrt(pi)",
        host="std::erfc",
        numpy="special.erfc",
        latex=r"\mathrm{erfc}\left(#\right)",
    ),
    "erfinv": Function(
        aliases=(),
        parameters=("input",),
        result=Result.FLOAT,
        reference=_special("erfinv"),
        precise=lambda mp, x: mp.erfinv(x),
        ulps=16,
        curve=replace(_ROOT, domain=(-1, 1), landmarks=(*_BENDS, *_NEAR_ONE)),
        derivative="0.5 * sqrt(pi) * exp(y * y)",
        host=_HOST_ERFINV,
        numpy="special.erfinv",
        latex=r"\mathrm{erfinv}\left(#\right)",
    ),
    "sin": Function(
        aliases=(),
        parameters=("input",),
        result=Result.FLOAT,
        reference=np.sin,
        precise=lambda mp, x: mp.sin(x),
        ulps=4,
        curve=_WAVE,
        derivative="cos(x)",
        host="std::sin",
        numpy="np.sin",
        latex=r"\sin\left(#\right)",
    ),
    "cos": Function(
        aliases=(),
        parameters=("input",),
        result=Result.FLOAT,
        reference=np.cos,
        precise=lambda mp, x: mp.cos(x),
        ulps=4,
        curve=replace(_WAVE, turns=(0, pi)),
        derivative="-sin(x)",
        host="std::cos",
        numpy="np.cos",
        latex=r"\cos\left(#\right)",
    ),
}
FUNCTIONS = checked(_ROWS)


def giving(result: Result) -> frozenset[str]:
    return frozenset(name for name, row in FUNCTIONS.items() if row.result is result)
