"""The simulator's own library and worker program, and the flags that each kind of source is compiled with."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from opgen.sim.build import CPP, Builder, Unit

__all__ = ["CPP", "DEVICE", "HOST", "LIBRARY_FLAGS", "OPERATOR_FLAGS", "Runtime", "build_runtime", "support_unit"]

HOST = CPP / "host"
DEVICE = CPP / "device"

_COMMON_FLAGS = ("-fPIC", "-pipe", "-w", "-ffp-contract=off", "-fno-strict-aliasing")
# The checks call handlers in runner/fault.cpp, and the line tables (-g1) lead from a fault back to the source.
OPERATOR_FLAGS = (
    *_COMMON_FLAGS,
    "-O0",
    "-g1",
    "-gdwarf-4",
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero,bounds,return",
)
# An operator's libraries name no others: the worker has loaded all that they need.
LIBRARY_FLAGS = ("-shared", "-nodefaultlibs", "-lgcc", "-Wl,-Bsymbolic-functions")

_SPEED_FLAGS = ("-O2", "-ftree-vectorize", "-fno-math-errno", "-fno-trapping-math", "-fno-semantic-interposition")
_DEVICE_FLAGS = ("-std=c++17", *_COMMON_FLAGS, *_SPEED_FLAGS)
_WORKER_MAIN = """\
namespace opgen::host { void Serve(const char* hostLibrary); }
int main(int, char** arguments) { opgen::host::Serve(arguments[1]); }
"""


@dataclass(frozen=True)
class Runtime:
    library: Path
    worker: Path


_built: dict[tuple[Path, str], Runtime] = {}


def support_unit(source: Path, include_dirs: Iterable[Path] = (), defines: Iterable[str] = ()) -> Unit:
    """A source that belongs to the simulator, and so is compiled once for all operators."""
    flags = ("-std=c++17", *_COMMON_FLAGS, "-O0")
    return Unit((source,), flags, (*include_dirs, HOST, DEVICE), tuple(defines))


def build_runtime(builder: Builder) -> Runtime:
    key = (builder.cache.directory, builder.compiler.identity)
    if key not in _built or not _built[key].worker.exists():
        _built[key] = _build(builder)
    return _built[key]


def _build(builder: Builder) -> Runtime:
    # The host side is never the slow part, and most of its compile time goes on standard headers: one unit, at -O0.
    plain = ("-std=c++17", *_COMMON_FLAGS, "-O0")
    runner = Unit(tuple(sorted((CPP / "runner").glob("*.cpp"))), plain, (HOST, DEVICE), label="the simulator's host")
    device = Unit(tuple(sorted(DEVICE.rglob("*.cpp"))), _DEVICE_FLAGS, (DEVICE,), label="the simulated device")
    main = Unit((), plain, text=_WORKER_MAIN, label="the simulator's worker")
    *objects, main_object = builder.compile([device, runner, main])
    # Operators' libraries rely on this one to bring the maths library.
    library = builder.link(
        "the simulator", objects, ("-shared", "-Wl,-Bsymbolic-functions,--no-as-needed", "-lm", "-ldl")
    )
    return Runtime(library, builder.link("the simulator", [main_object, library], ("-pie",)))
