"""Converts names between the cases that CANN uses."""

import re

_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def snake_case(name: str) -> str:
    """As ops-nn names an op type's directory: Relu6D is relu6_d, GLUGrad is glu_grad, PRelu is p_relu."""
    return _WORD_START.sub("_", name).lower()


def pascal_case(name: str) -> str:
    """hard_shrink is HardShrink. Trailing underscores stay, since they keep a name such as new_ off a keyword."""
    stem = name.rstrip("_")
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[_\-\s]+", stem)) + name[len(stem) :]


def camel_case(name: str) -> str:
    """min_val is minVal, and gradOutput stays as it is."""
    pascal = pascal_case(name)
    return pascal[:1].lower() + pascal[1:]
