"""Operators built from a formula in one line of a test."""

from typing import Any

import numpy as np
import yaml

from opgen.space import analyze
from opgen.space.operator import Operator
from opgen.spec import parse_spec


def operator_from(text: str) -> Operator:
    return analyze(parse_spec(text, "spec.yaml"))


def operator_for(
    formula: str, dtype: str = "float32", inputs: Any = ("x",), outputs: Any = ("y",), **keys: Any
) -> Operator:
    ports = {"inputs": inputs, "outputs": outputs}
    ports = {key: value if isinstance(value, dict) else list(value) for key, value in ports.items()}
    return operator_from(
        yaml.safe_dump({"op": "Sample", "dtypes": [dtype], **ports, "formula": formula, **keys}, sort_keys=False)
    )


def tensors(operator: Operator, **values: Any) -> dict[str, np.ndarray]:
    """Inputs in the dtypes of the operator's first signature."""
    ports = zip(operator.spec.inputs, operator.spec.signatures[0].inputs, strict=True)
    return {port.name: np.array(values[port.name], dtype.numpy) for port, dtype in ports if port.name in values}
