"""An operator directory, compiled for one chip and ready to be called."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.errors import InputError
from opgen.sim.arguments import by_port, check_left_out, check_platform, check_shapes, host_tensors
from opgen.sim.build import Builder, Unit, in_parallel
from opgen.sim.description import read_description
from opgen.sim.kernels import Kernel, Kernels, kernel_unit
from opgen.sim.process import Setting
from opgen.sim.program import Program
from opgen.sim.runtime import HOST, LIBRARY_FLAGS, OPERATOR_FLAGS, build_runtime
from opgen.sim.search_path import search_path
from opgen.sim.sources import find_host_sources
from opgen.sim.tensors import SharedTensors, describe
from opgen.sim.types import (
    Array,
    Attrs,
    CoreOrder,
    Info,
    Platform,
    Progress,
    Refused,
    Run,
    SimulatorFault,
    TensorInfo,
    Tiling,
    Values,
    members,
)
from opgen.sim.worker import Call, Launch, Operand, Worker, infos_of

_Outputs = Mapping[str, Info] | Sequence[Info] | None
_TIME_LIMIT = 4.0
_COUNTED_WINDOW = 1 << 20
_COMPUTED_WINDOW = 32 << 20


@contextmanager
def open_operator(
    directory: Path,
    soc: Soc,
    includes: Iterable[Path] = (),
    progress: Progress | None = None,
    time_limit: float = _TIME_LIMIT,
    auto_sync: bool = False,
) -> Iterator["SimulatedOperator"]:
    """`time_limit` is about the CPU seconds after which code that makes no progress counts as endless.

    With `auto_sync`, a hand-written kernel gets its missing vector barriers and scalar events whatever its build says.
    """
    folders = [*map(Path, includes)]
    with closing(SimulatedOperator(Path(directory).resolve(), soc, folders, progress, time_limit, auto_sync)) as op:
        yield op


class SimulatedOperator:
    """Inputs are given by name, and an optional one may be left out. One thread at a time may call it.

    An optional output is left out by naming it in `without`, or by its absence from `outputs`.
    A dynamic output has as many tensors as the first dynamic input.
    """

    def __init__(
        self,
        directory: Path,
        soc: Soc,
        includes: Sequence[Path],
        progress: Progress | None,
        time_limit: float,
        auto_sync: bool = False,
    ) -> None:
        self._auto_sync = auto_sync
        self.directory = directory
        self.soc = soc
        self._search = search_path(directory, includes)
        sources = find_host_sources(directory, soc, self._search.helpers)
        self._builder = Builder(self._search.roots, progress)
        self._runtime = build_runtime(self._builder)
        self._host_objects = self._builder.compile(
            [*map(self.host_unit, sources.others), *map(self._definition_unit, sources.definitions)]
        )
        library = self._builder.link(f"the host code of {directory.name}", self._host_objects, LIBRARY_FLAGS)
        self._setting = Setting(self._builder, soc, time_limit, self._find_kernel)
        self._worker = Worker(self._setting, self._runtime.worker, library)
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            self._description = read_description(self._worker.describe(), directory)
            self.definition = self._description.definition
            if soc.label not in self.definition.socs:
                fix = f"it has {', '.join(self.definition.socs) or 'none'}"
                raise InputError(f"the definition of {self.definition.op_type} has no AddConfig for {soc}", fix=fix)
            on_failure.pop_all()
        self._kernels = Kernels(self._builder, directory, soc, self._description, self._search.kernel)

    def close(self) -> None:
        self._worker.stop()

    def infer(self, inputs: Mapping[str, Info], attrs: Attrs | None = None, without: Collection[str] = ()) -> list[Any]:
        """Calls the operator's dtype and shape inference, which it must have. Lists the outputs that are present."""
        with self._call(inputs, attrs, None, without, unknown_sizes=True) as call:
            found = self._by_name(self._inferred(call, shapes=True, dtypes=True), inputs)
        return list(found.values())

    def tile(
        self,
        inputs: Mapping[str, Info],
        attrs: Attrs | None = None,
        outputs: _Outputs = None,
        platform: Platform | None = None,
        without: Collection[str] = (),
    ) -> Tiling:
        """Giving `outputs` skips inference, so that tiling's own validation is what answers."""
        with self._call(inputs, attrs, platform, without) as call:
            return self._worker.tile(_with_outputs(call, self._outputs(call, outputs)))[0]

    def run(
        self,
        inputs: Mapping[str, Values],
        attrs: Attrs | None = None,
        platform: Platform | None = None,
        outputs: _Outputs = None,
        trace: bool | int = False,
        core_order: CoreOrder = "ascending",
        without: Collection[str] = (),
    ) -> Run:
        """Inference, tiling and the kernel on every core. The arrays given are not changed, also by in-place ports.

        With `trace`, each core's counters also list its steps; with a number, that many of each phase's first.
        """
        infos: dict[str, Info] = {
            name: [describe(name, each) for each in given] if isinstance(given, Sequence) else describe(name, given)
            for name, given in inputs.items()
        }
        with self._call(infos, attrs, platform, without) as bare, self._with_memory(bare, outputs, inputs) as call:
            return self._launch(call, Launch(trace=trace, order=core_order), infos)

    def run_core(
        self,
        inputs: Mapping[str, Info],
        attrs: Attrs | None,
        core: int,
        fill: Callable[[str, Array, Tiling], None] | None = None,
        platform: Platform | None = None,
    ) -> Run:
        """Runs one core (-1 is the last) on tensors of any size, of which only the pages that are touched exist.

        Inputs are zero, apart from what `fill` writes to each one's flat array, which for a list is its last.
        Read only a slice of the outputs.
        Past a barrier, what the other cores would have put in the workspace is zero too.
        """
        with self._call(inputs, attrs, platform) as bare, self._with_memory(bare, None, {}) as call:
            tiling, _ = self._worker.tile(call)
            if not -tiling.cores <= core < tiling.cores:
                raise InputError(f"there is no core {core}: tiling uses {tiling.cores}")
            for port, tensors in zip(self.definition.inputs, call.inputs, strict=True):
                if fill and isinstance(tensors, SharedTensors) and port.name in inputs:
                    fill(port.name, tensors.views()[-1].reshape(-1), tiling)
            return self._launch(call, Launch(core % tiling.cores), inputs)

    def count(
        self,
        inputs: Mapping[str, Info],
        attrs: Attrs | None = None,
        trace: bool | int = False,
        computes: bool = False,
        core: int | None = None,
    ) -> Run:
        """Counts the work of a call on tensors of any size that hold ones. Of the outputs, only the shapes are true.

        Unless it `computes`, no vector is moved, computed or checked, and what scalar code reads from UB is 1. That is
        right only for a kernel that its data does not steer. If it does, each tensor repeats after 32 MiB.
        """
        window = _COMPUTED_WINDOW if computes else _COUNTED_WINDOW
        with self._call(inputs, attrs, None) as bare, self._with_memory(bare, None, {}) as call:
            blank = (each for each in call.memory if each in call.inputs and each not in bare.inputs)
            for view in (view for each in blank for view in each.views()):
                view.reshape(-1)[: window // view.itemsize] = 1
            options = Launch(-1 if core is None else core, trace, skips_values=not computes, window=window)
            return self._launch(call, options, inputs)

    def tiling_keys(self, signature: Mapping[str, DType]) -> tuple[int, ...]:
        """The keys that the kernel declares for these dtypes, which are given by port name."""
        return tuple(self._kernels.keys(self._column(signature)).arguments)

    def prepare(self, signatures: Iterable[Mapping[str, DType]]) -> None:
        """Builds the kernels of several dtype combinations at the same time, and not one by one when first run."""

        def build(column: int) -> None:
            self._kernels.get(column, next(iter(self._kernels.keys(column).arguments), 0))

        in_parallel(build, dict.fromkeys(map(self._column, signatures)))

    def host_unit(self, source: Path, include_dirs: Iterable[Path] = (), defines: Iterable[str] = ()) -> Unit:
        """A source that is compiled as the operator's inference and tiling are."""
        folders = (*include_dirs, *self._search.host)
        flags = ("-std=c++17", *OPERATOR_FLAGS)
        return Unit((source.resolve(),), flags, folders, tuple(defines), prelude="opgen_sim/standard.h")

    def kernel_unit(self, source: Path, include_dirs: Iterable[Path] = (), defines: Iterable[str] = ()) -> Unit:
        """A source that includes the kernel. The DTYPE_ macros are the caller's to define."""
        return kernel_unit(self.soc, [source.resolve()], (*include_dirs, *self._search.kernel), defines)

    def build_program(self, units: Sequence[Unit], libraries: Iterable[str] = ()) -> Program:
        """Links `units`, one of which has `main`, with the operator's host code. See opgen_sim/call.h for the calls."""
        inputs = [*self._builder.compile(units), *self._host_objects, self._runtime.library]
        flags = ("-pie", "-pthread", *(f"-l{library}" for library in libraries))
        return Program(self._builder.link(str(units[0]), inputs, flags), self._setting)

    def _definition_unit(self, source: Path) -> Unit:
        # CANN compiles a definition as C++11.
        folders = (HOST, *self._search.host)
        return Unit((source,), ("-std=c++11", *OPERATOR_FLAGS), folders, prelude="register/op_def.h")

    def _find_kernel(self, dtypes: Sequence[DType | None], key: int) -> Kernel:
        kernel = self._kernels.get(self._kernels.column(dtypes), key)
        return replace(kernel, auto_sync=True) if self._auto_sync and not kernel.generated else kernel

    def _column(self, signature: Mapping[str, DType]) -> int:
        ports = (*self.definition.inputs, *self.definition.outputs)
        return self._kernels.column([signature.get(port.name) for port in ports])

    @contextmanager
    def _call(
        self,
        inputs: Mapping[str, Info],
        attrs: Attrs | None,
        platform: Platform | None,
        without: Collection[str] = (),
        unknown_sizes: bool = False,
    ) -> Iterator[Call]:
        """Only the inputs that are given among the attrs have memory yet."""
        check_shapes(inputs, unknown_sizes)
        check_left_out(self.definition, without)
        platform = check_platform(platform or Platform(self.soc.cores, self.soc.ub_bytes))
        read = host_tensors(self.definition, attrs or {})
        infos = {name: describe(name, array) for name, array in read.items()}
        operands = by_port(self.definition, "input", {**inputs, **infos})
        count = next((len(each) for p, each in zip(self.definition.inputs, operands, strict=True) if p.dynamic), 1)
        outputs = [[None] * (count if port.dynamic else 1) for port in self.definition.outputs]
        names = [port.name for port in self.definition.inputs if port.read_by_host]
        others = {name: value for name, value in (attrs or {}).items() if name not in names}
        with ExitStack() as stack:
            filled: list[Operand] = [*operands]
            for index, port in enumerate(self.definition.inputs):
                if port.name in read:
                    filled[index] = memory = stack.enter_context(closing(SharedTensors(operands[index], False)))
                    memory.views()[0][...] = read[port.name]
            yield Call(self.definition, platform, filled, outputs, others, without)

    def _inferred(self, call: Call, shapes: bool, dtypes: bool) -> list[list[TensorInfo]]:
        infos = []
        for port, found in zip(self.definition.outputs, self._worker.infer(call, shapes, dtypes), strict=True):
            if any(dtype is None for dtype, _ in found):
                raise SimulatorFault(
                    "inference", f"dtype inference gives '{port.name}' no dtype, or one that opgen lacks"
                )
            infos.append([TensorInfo(shape, dtype) for dtype, shape in found])
        return infos

    def _outputs(self, call: Call, given: _Outputs) -> Sequence[Sequence[TensorInfo]]:
        """A hand-written operator may leave inference to its API; then the definition and broadcasting stand in."""
        ports = self.definition.outputs
        if given is not None:
            named = given if isinstance(given, Mapping) else dict(zip((p.name for p in ports), given, strict=True))
            check_shapes(named, unknown_sizes=False)
            return by_port(self.definition, "output", {n: info for n, info in named.items() if n not in call.left_out})
        shapes, dtypes = self._description.infers_shapes, self._description.infers_dtypes
        if dtypes and not self._kernels.source.generated:
            # Some register functions that do nothing.
            found = [each for port in self._worker.infer(call, shapes, dtypes) for each in port]
            dtypes = any(dtype for dtype, _ in found)
            shapes = shapes and (dtypes or any(shape for _, shape in found))
        if not (shapes and dtypes):
            column = self._kernels.column(_input_dtypes(call))
            stand_ins = [
                [TensorInfo(() if shapes else _common_shape(call, index), dtype) for index in range(len(infos_of(own)))]
                for port, own in zip(ports, call.outputs, strict=True)
                if (dtype := port.dtypes[column])
            ]
            call = replace(call, outputs=stand_ins)
        infos = self._inferred(call, shapes, dtypes)
        for port, info in ((port, info) for port, own in zip(ports, infos, strict=True) for info in own):
            if min(info.shape, default=0) < 0:
                raise SimulatorFault("inference", f"'{port.name}' gets the shape {list(info.shape)} from known inputs")
        built = self._kernels.built_dtypes(_input_dtypes(call))
        if not built:
            return infos
        return [[replace(info, dtype=built[port.name]) for info in own] for port, own in zip(ports, infos, strict=True)]

    @contextmanager
    def _with_memory(self, call: Call, outputs: _Outputs, values: Mapping[str, Values]) -> Iterator[Call]:
        self._kernels.column(_input_dtypes(call))
        output_names = [port.name for port in self.definition.outputs]
        with ExitStack() as stack:
            shared: dict[str, SharedTensors] = {}
            for port, operand in zip(self.definition.inputs, call.inputs, strict=True):
                if isinstance(operand, SharedTensors):
                    shared[port.name] = operand
                elif infos := list(filter(None, operand)):
                    shared[port.name] = stack.enter_context(closing(SharedTensors(infos, port.name in output_names)))
                    if port.name in values:
                        for view, array in zip(shared[port.name].views(), members(values[port.name]), strict=True):
                            view[...] = array
            call = replace(call, inputs=[shared.get(port.name, ()) for port in self.definition.inputs])
            for name, own in zip(output_names, self._outputs(call, outputs), strict=True):
                if name in shared and list(shared[name].infos) != list(own):
                    raise Refused("infer", f"'{name}' is updated in place, so its shape and dtype cannot change")
                if own and name not in shared:
                    shared[name] = stack.enter_context(closing(SharedTensors(own, writable=True)))
            yield _with_outputs(call, [shared.get(name, ()) for name in output_names])

    def _launch(self, call: Call, options: Launch, inputs: Mapping[str, Info]) -> Run:
        tiling, counters = self._worker.tile(call, options)
        results = [each.results() if isinstance(each, SharedTensors) else [] for each in call.outputs]
        largest = max((sum(prod(info.shape) for info in members(each)) for each in inputs.values()), default=0)
        return Run(self._by_name(results, inputs), tiling, counters, input_elements=largest)

    def _by_name(self, outputs: Sequence[Sequence[object]], inputs: Mapping[str, Info]) -> dict[str, Any]:
        """The outputs that are present. Lists come back as lists if any input is one."""
        as_lists = any(isinstance(each, Sequence) for each in inputs.values())
        named = zip(self.definition.outputs, outputs, strict=True)
        return {port.name: own if port.dynamic and as_lists else own[0] for port, own in named if own}


def _with_outputs(call: Call, outputs: Sequence[Operand]) -> Call:
    absent = [port.name for port, output in zip(call.definition.outputs, outputs, strict=True) if not output]
    return replace(call, outputs=outputs, left_out=absent)


def _input_dtypes(call: Call) -> list[DType | None]:
    return [next((info.dtype for info in infos_of(operand) if info), None) for operand in call.inputs]


def _common_shape(call: Call, position: int) -> tuple[int, ...]:
    """Of the lists' tensors at this position, or else of all inputs."""
    named = list(zip(call.definition.inputs, call.inputs, strict=True))
    shaping = [operand for port, operand in named if port.dynamic] or call.inputs
    shapes = [info.shape for operand in shaping for info in infos_of(operand)[position : position + 1] if info] or [()]
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        return shapes[0]
