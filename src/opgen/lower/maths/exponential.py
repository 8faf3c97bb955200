"""Functions built on the exponential."""

from opgen.lower.ir import Value
from opgen.lower.maths.accuracy import Accuracy


def sigmoid_denominator(x: Value) -> Value:
    """1 + exp(-x), with the sign folded into a scalar factor of `x` if it has one."""
    negated = x.args[0] * -x.args[1] if x.op == "mul" and x.args[1].on_host else -x
    return negated.apply("exp") + 1


def sigmoid(accuracy: Accuracy, x: Value) -> Value:
    return 1 / sigmoid_denominator(x)
