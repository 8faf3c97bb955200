"""How the binding's two halves spell the little that both of them compute: the outputs' shapes and dtypes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from opgen.dtypes import BY_CODE, DType
from opgen.emit import cpp
from opgen.emit.binding.schema import attr_value, literal
from opgen.emit.unit_tests.python_text import INDENT, Group, Text, call, lay_out, prefixed
from opgen.names import pascal_case
from opgen.spec.model import Attr, AttrValue, Port


@dataclass(frozen=True)
class Choice:
    """Sets `target` to the value of the first arm whose condition holds. The last arm's condition is not tested."""

    target: str
    arms: Sequence[tuple[str, Text]]


class Dialect(ABC):
    """`names` has the variable of each input and attr that the caller passes."""

    words: Mapping[str, str]
    brackets: str

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = names

    def listing(self, items: Sequence[Text]) -> Text:
        return Group(self.brackets[0], tuple(items), self.brackets[1])

    @abstractmethod
    def helper(self, name: str, *arguments: Text) -> Text:
        """A call of a function that both templates define."""

    @abstractmethod
    def sizes(self, port: Port) -> Text:
        """Those of an absent input are none."""

    @abstractmethod
    def is_present(self, port: Port) -> str: ...

    @abstractmethod
    def dtype_of(self, port: Port) -> str:
        """Of an input that is present."""

    @abstractmethod
    def dtype(self, dtype: DType) -> str: ...

    @abstractmethod
    def constant(self, value: AttrValue, attr: Attr | None = None) -> Text: ...

    @abstractmethod
    def entry(self, attr: str, index: int) -> str: ...

    @abstractmethod
    def statements(self, choice: Choice, kind: str) -> Iterator[str]:
        """`kind` is the C++ type of the target."""


class Python(Dialect):
    """Helpers start with an underscore, as no port or attr does. Nor is one of those named `torch`."""

    words: Mapping[str, str] = {"and": "and", "or": "or", "not": "not ", "all": "_ALL_AXES", "none": "0"}
    brackets = "[]"

    def helper(self, name: str, *arguments: Text) -> Text:
        return call(f"_{name}", *arguments)

    def sizes(self, port: Port) -> Text:
        return self.helper("sizes", port.name) if port.optional else f"{port.name}.shape"

    def is_present(self, port: Port) -> str:
        return f"{port.name} is not None"

    def dtype_of(self, port: Port) -> str:
        return f"{port.name}{'[0]' * port.is_list}.dtype"

    def dtype(self, dtype: DType) -> str:
        return f"torch.{dtype.names.array}"

    def constant(self, value: AttrValue, attr: Attr | None = None) -> Text:
        return attr_value(attr, value) if attr else literal(value)

    def entry(self, attr: str, index: int) -> str:
        return f"{attr}[{index}]"

    def statements(self, choice: Choice, kind: str = "", depth: int = 1) -> Iterator[str]:
        branches = len(choice.arms) > 1
        for index, (condition, value) in enumerate(choice.arms):
            if branches:
                is_last = index == len(choice.arms) - 1
                yield INDENT * depth + ("else:" if is_last else f"{'el' * bool(index)}if {condition}:")
            yield lay_out(prefixed(f"{choice.target} = ", value), depth + branches)


class Cpp(Dialect):
    words: Mapping[str, str] = {"and": "&&", "or": "||", "not": "!", "all": "ALL_AXES", "none": "Axes{0}"}
    brackets = "{}"

    def helper(self, name: str, *arguments: Text) -> Text:
        return call("static_cast<float>" if name == "float32" else pascal_case(name), *arguments)

    def sizes(self, port: Port) -> Text:
        name = self.names[port.name]
        return self.helper("sizes", name) if port.optional else f"{name}.sizes()"

    def is_present(self, port: Port) -> str:
        return f"{self.names[port.name]}.has_value()"

    def dtype_of(self, port: Port) -> str:
        return f"{self.names[port.name]}{'[0]' * port.is_list}{'->' if port.optional else '.'}scalar_type()"

    def dtype(self, dtype: DType) -> str:
        return f"at::{dtype.names.aten}"

    def constant(self, value: AttrValue, attr: Attr | None = None) -> Text:
        if attr is None:
            assert not isinstance(value, tuple)
            text = cpp.literal(value)
        elif attr.dtypes:
            assert isinstance(value, int)
            text = self.dtype(BY_CODE[value])
        else:
            text = cpp.attr_literal(attr, value)
        return f"std::string({text})" if isinstance(value, str) else text

    def entry(self, attr: str, index: int) -> str:
        return f"{attr}.at({index})"

    def statements(self, choice: Choice, kind: str) -> Iterator[str]:
        values = [f"Shape({value})" if _is_view(str(value), kind) else str(value) for _, value in choice.arms]
        tests = (f"{condition} ? {value} : " for (condition, _), value in zip(choice.arms, values[:-1], strict=False))
        yield f"const {kind} {choice.target} = {''.join(tests)}{values[-1]};"


def _is_view(value: str, kind: str) -> bool:
    """A tensor's own sizes have to be copied, since the arms of a C++ conditional share a type."""
    return kind == "Shape" and (value.endswith(".sizes()") or value.startswith("Sizes("))
