"""What each kind of `SimulatorFault` means."""

DEVICE_FAULTS = {
    "gm-bounds": (
        "an access outside the tensor that the pointer came from, even by one byte, or through an absent input"
    ),
    "workspace": "an access outside the part of the workspace that is the kernel's",
    "ub-bounds": "an access outside its own queue slot or `TBuf`, or too small a `tmp`",
    "ub-overflow": "buffers exceed UB, or leave no room for a library call's scratch",
    "alignment": (
        "a UB operand off its 32-byte boundary, a copy of part of an element, or a ragged `Compare` on ascend910b"
    ),
    "field-width": "a count, repeat, stride, mask or id outside the range of its field",
    "unsupported": "a dtype, cast, rounding mode or comparison that the chip lacks",
    "unordered": "two accesses to the same bytes, one a write, with no queue, event, mutex or barrier between them",
    "uninitialised": (
        "an undefined value reaches an output, an index or scalar code; or memory that no core has written is read, "
        "or gets an atomic sum"
    ),
    "overlap": "a destination overlaps a source in a way that the call does not allow, or a scatter repeats an index",
    "written-twice": "bytes of an output are written again without having been read back",
    "never-written": "no core writes some bytes of an output",
    "write-to-input": "a store to an input that is not updated in place",
    "cache-line": "a scalar store to a 64-byte line of global memory that another core writes",
    "leak": "a queue's tensor is never freed",
    "double-free": "a queue's tensor is freed twice",
    "use-after-free": "a queue's tensor is used after it was freed",
    "queue": (
        "a queue's tensor does not go through allocate, enqueue, dequeue and free; or on ascend910b, a `DeQue` has "
        "other positions than its `EnQue`"
    ),
    "queue-limit": "more than 8 slots of one position, 64 buffers, a pool's `bufIDSize` or the queue's depth",
    "buffer-size": "an empty buffer",
    "deadlock": (
        "a wait that nothing ends: `AllocTensor`, `DeQue`, `WaitFlag`, `Mutex::Lock`, `SyncAll` or `CrossCoreWaitFlag`"
    ),
    "kernel-type": "a barrier between cores without `KERNEL_TYPE_MIX_AIV_1_0`",
    "schedule-mode": "a barrier between cores without `SetScheduleMode(1)` in tiling",
    "event": "a flag is set twice or left set, or a mutex is unlocked by a pipe that does not hold it",
    "register": (
        "a register call outside a vector function, a register that outlives one, or an unaligned access without its "
        "`Pre` or `Post`"
    ),
    "pipe": "two live `TPipe`s, a copy of one, or none",
    "atomic": "atomic stores are left on",
    "argument": "a bad shape or other argument in a library call",
    "trap": "the kernel calls `Trap`",
    "launch": "a launch that cannot be made, or a kernel's call outside one",
    "too-long": "one core passes 2^30 instructions, the most that the simulator can order",
    "needs-values": "a run that only counts meets a call whose work depends on values",
}
HOST_FAULTS = {
    "crash": "an invalid pointer, a stack overflow, an uncaught exception, a missing `return`, `abort` or `exit`",
    "hang": "the code makes no progress",
    "division-by-zero": "an integer is divided by 0, in host code or a kernel's scalar code",
    "signed-overflow": "a signed integer overflows, in host code or a kernel's scalar code",
    "array-bounds": "an array is indexed past its bounds, in host code or a kernel's scalar code",
    "attr-type": "an attr is read as another type; an int may be read as a narrower one if its value fits",
    "null-platform": "the platform is queried in a call that has only the compile info",
    "zero-cores": "tiling asks for no cores",
    "too-many-cores": "tiling asks for more than 65,535 cores",
    "tiling-key": "tiling sets a key that the kernel does not declare",
    "tiling-data": (
        "tiling writes past its data's capacity: 8,192 bytes as in the aclnn executor, unless it registers more"
    ),
    "definition": "the definition is incomplete, or its ports list different numbers of dtypes",
    "not-registered": "the definition, or a function for inference or tiling, is missing",
    "inference": "an output gets no dtype or no size",
    "load": "the compiled operator cannot be loaded",
    "memory": "the machine cannot map a tensor or the workspace",
}
FAULT_KINDS = DEVICE_FAULTS | HOST_FAULTS
