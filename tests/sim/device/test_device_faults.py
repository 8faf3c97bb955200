"""Faulty kernels are reported by kind and place, and their correct neighbours pass."""

import pytest
from support.launches import Launches

from opgen.chips import Soc

CHIPS = {Soc.ASCEND910B: Launches(Soc.ASCEND910B), Soc.ASCEND950: Launches(Soc.ASCEND950)}
A2, A5 = CHIPS.values()
DOUBLED = [2.0 * i for i in range(256)]


def within_tile(code: str) -> str:
    """`a` holds x and `b` holds 2x when `code` starts, on line 2; `b` is then stored to y."""
    return (
        "Tile t; auto a = t.Load(x); auto b = t.out.AllocTensor<float>(); auto s = t.spare.Get<float>(); "
        "auto bits = s.ReinterpretCast<uint8_t>(); Add(b, a, a, N); PipeBarrier<PIPE_V>();\n"
        f"{code}\nt.in.FreeTensor(a); t.Store(y, b);"
    )


def event(name: str) -> str:
    return f"{{ auto id = GetTPipePtr()->FetchEventID(HardEvent::{name}); {flag('Set', name)} {flag('Wait', name)} }}"


def flag(verb: str, name: str, number: str = "id") -> str:
    return f"{verb}Flag<HardEvent::{name}>({number});"


V = "PipeBarrier<PIPE_V>();"
ALL = "PipeBarrier<PIPE_ALL>();"
HALVES = "s.ReinterpretCast<half>()"
SELECT = f"Compares(bits, a, 0.0f, CMPMODE::GE, N); {V} Select(b, bits, b, a, SELMODE::VSEL_TENSOR_TENSOR_MODE, N);"

# The code goes inside a tile. The fault is on its line.
BAD_CALLS = {
    "a vector write past its buffer": ("Abs(b[8], a, N);", "ub-bounds", "bytes 32 to 1056 of a buffer of 1024"),
    "an index into the next buffer": ("Abs(s, a[N], 8);", "ub-bounds", "reads bytes 1024"),
    "a stride past the buffer": ("Abs(s, a, 64, 2, {1, 1, 8, 25});", "ub-bounds", "reads"),
    "a tensor without a buffer": ("TBuf<> none; Abs(none.Get<float>(), a, 8);", "ub-bounds", "never given"),
    "too large a part of a TBuf": ("t.spare.Get<float>(N + 1);", "ub-bounds", "1028"),
    "a gather past its buffer": (
        f"auto at = s.ReinterpretCast<uint32_t>(); Duplicate(at, 1024U, 8); {V} Gather(b, a, at, 0, 8);",
        "ub-bounds",
        "Gather",
    ),
    "a gather in place": (
        f"auto at = s.ReinterpretCast<uint32_t>(); Duplicate(at, 0U, 8); {V} Gather(a, a, at, 0, 8);",
        "overlap",
        "is the source",
    ),
    "a Copy with too long a stride": ("Copy(s, a, 64, 1, {1, 1, 8, 4096});", "field-width", "srcRepeatSize"),
    "Brcb onto one block": ("Brcb(s, a, 1, {0, 8});", "field-width", "dstBlkStride"),
    "a read past the input": ("DataCopy(s, x[8], N);", "gm-bounds", "bytes 32 to 1056 of a tensor of 1024"),
    "a read before the input": ("DataCopy(s, x[-8], 8);", "gm-bounds", "bytes -32"),
    "a read that lands in another tensor": ("DataCopy(s, x[4 * N], 8);", "gm-bounds", "bytes 4096"),
    "a scalar read past the input": ("x.GetValue(N);", "gm-bounds", "GetValue"),
    "no SetGlobalBuffer": ("Global none; DataCopy(s, none, 8);", "gm-bounds", "null"),
    "a write to an input": (f"{ALL} DataCopy(x, b, 8);", "write-to-input", "input"),
    "a misaligned operand": ("Abs(b, a[1], 8);", "alignment", "4 bytes past"),
    "a misaligned copy": ("DataCopy(s[4], x, 8);", "alignment", "16 bytes past"),
    "a part of an element": ("DataCopyPad(s, x, DataCopyExtParams(1, 6, 0, 0, 0), {});", "alignment", "6 bytes"),
    "256 repeats": ("int n = 256; Abs(s, a, 64, n, {1, 1, 0, 0});", "field-width", "repeatTime is 256"),
    "a mask of 65 floats": ("Abs(s, a, 65, 1, {});", "field-width", "mask is 65"),
    "4096 rows": ("DataCopyPad(s, x, DataCopyExtParams(4096, 4, 0, 0, 0), {});", "field-width", "blockCount"),
    "padding of 9 floats": (
        "DataCopyPad(s, x, DataCopyExtParams(1, 4, 0, 0, 0), {true, 0, 9, 0});",
        "field-width",
        "rightPadding",
    ),
    "a negative count": ("Abs(s, a, -1);", "field-width", "count"),
    "a shifted overlap": ("Abs(b[8], b, 128);", "overlap", "overwrites a source"),
    "a widening cast in place": (f"Cast(s, {HALVES}, RoundMode::CAST_NONE, N);", "overlap", "overwrites a source"),
    "a repeat that reads the last one": ("Abs(b[64], b, 64, 2, {});", "overlap", "repeat 1 reads what repeat 0"),
    "accumulating through src0": ("Add(b, b, a, 64, 2, {1, 1, 1, 0, 0, 8});", "overlap", "repeat 1"),
    "a destination block stride of 0": ("Abs(s, a, 64, 1, {0, 1, 8, 8});", "overlap", "stride is 0"),
    "Brcb in place": ("Brcb(b, b, 1, {1, 8});", "overlap", "Brcb"),
    "computing before the copy ends": ("DataCopy(s, x, N); Abs(b, s, N);", "unordered", "MTE2_V"),
    "copying over a tensor in use": ("DataCopy(a, x, N);", "unordered", "V_MTE2"),
    "copying out before the result": ("DataCopy(w, b, N);", "unordered", "V_MTE3"),
    "computing over a copy out": (f"{ALL} DataCopy(w, b, N); Abs(b, a, N);", "unordered", "MTE3_V"),
    "two copies to one place": ("DataCopy(s, x, N); DataCopy(s, x, 8);", "unordered", "PipeBarrier<PIPE_MTE2>"),
    "reading GM just written": (f"{ALL} DataCopy(w, b, N); DataCopy(s, w, N);", "unordered", "MTE3_MTE2"),
    "a scalar read of a vector result": ("b.GetValue(3);", "unordered", "V_S"),
    "a vector read of a scalar store": (f"{ALL} a.SetValue(3, 1); Abs(s, a, 8);", "unordered", "S_V"),
    "an event set too early": (
        f"{flag('Set', 'MTE2_V', '5')} DataCopy(s, x, N); {flag('Wait', 'MTE2_V', '5')} Abs(b, s, N);",
        "unordered",
        "MTE2_V",
    ),
    "an event the wrong way round": (f"DataCopy(s, x, N); {event('V_MTE2')} Abs(b, s, N);", "unordered", "MTE2_V"),
    "an undefined scalar": ("s.GetValue(0);", "uninitialised", "element 0"),
    "an unwritten workspace": ("w.GetValue(0);", "uninitialised", "no core has written"),
    "a wait without a set": (flag("Wait", "V_S", "2"), "deadlock", "V_S 2"),
    "a set without a wait": (flag("Set", "V_S", "2"), "event", "never waited for"),
    "two sets": (flag("Set", "V_S", "2") * 2, "event", "still set"),
    "event id 8": (flag("Set", "V_S", "8"), "field-width", "event id"),
    "no free buffer": ("t.in.AllocTensor<float>();", "deadlock", "never returns"),
    "an empty queue": ("t.in.DeQue<float>();", "deadlock", "empty"),
    "a double free": ("t.in.FreeTensor(a); t.in.FreeTensor(a);", "double-free", "kernel:2"),
    "a use after free": ("t.in.FreeTensor(a); Abs(s, a, 8);", "use-after-free", "kernel:2"),
    "freeing into the wrong queue": ("t.out.FreeTensor(a);", "queue", "does not come from"),
    "a queue without InitBuffer": ("TQue<TPosition::VECIN, 1> q; q.AllocTensor<float>();", "queue", "InitBuffer"),
    "nine buffers of one position": ("TQue<TPosition::VECIN, 1> q; t.pipe.InitBuffer(q, 8, 32);", "queue-limit", "9"),
    "more tensors than the depth": (
        "TQue<TPosition::VECIN, 1> q; t.pipe.InitBuffer(q, 2, 32); "
        "q.EnQue(q.AllocTensor<float>()); q.EnQue(q.AllocTensor<float>());",
        "queue-limit",
        "depth is 1",
    ),
    "65 buffers": ("TBuf<> many[62]; for (auto& one : many) t.pipe.InitBuffer(one, 32);", "queue-limit", "64"),
    "more buffers than a pool has": (
        "TBufPool<TPosition::VECCALC> pool; t.pipe.InitBufPool(pool, 512); "
        "TBuf<> five[5]; for (auto& one : five) pool.InitBuffer(one, 32);",
        "queue-limit",
        "at most 4",
    ),
    "an atomic sum over a plain store": (
        f"{ALL} DataCopy(w, b, N); SetAtomicAdd<float>(); DataCopy(w, b, N);",
        "unordered",
        "PipeBarrier<PIPE_MTE3>",
    ),
    "an empty buffer": ("TBuf<> none; t.pipe.InitBuffer(none, 0);", "buffer-size", "above 0"),
    "more than UB": ("TBuf<> big; t.pipe.InitBuffer(big, 251000);", "ub-overflow", "254080"),
    "a second TPipe": ("TPipe other;", "pipe", "another TPipe"),
    "float to bfloat16 without rounding": (
        "Cast(s.ReinterpretCast<bfloat16_t>(), a, RoundMode::CAST_NONE, N);",
        "unsupported",
        "with CAST_NONE",
    ),
    "float to int8": ("Cast(s.ReinterpretCast<int8_t>(), a, RoundMode::CAST_RINT, N);", "unsupported", "no cast"),
}

INTS = "auto i = a.ReinterpretCast<int32_t>(), j = s.ReinterpretCast<int32_t>();"
BF16 = "auto h = s.ReinterpretCast<bfloat16_t>();"
# Wrong on ascend910b and right on ascend950.
BAD_ON_910B = {
    "read after write": ("Abs(s, a, N); Add(b, s, s, N);", "unordered", "PipeBarrier<PIPE_V>"),
    "write after read": ("Abs(s, a, N); Abs(a, b, N);", "unordered", "reading on pipe V"),
    "write in place after read": ("Abs(s, a, N); Abs(a, a, N);", "unordered", "reading on pipe V"),
    "an event id that a queue holds": (
        f"t.in.FreeTensor(a); {flag('Set', 'V_MTE2', '0')} {flag('Wait', 'V_MTE2', '0')} a = t.Load(x);",
        "event",
        "still set",
    ),
    "a DeQue with other positions": (
        "t.out.EnQue(b); b = t.out.DeQue<TPosition::VECCALC, TPosition::VECOUT, float>();",
        "queue",
        "positions differ",
    ),
    "write after write": ("Abs(s, a, N); Abs(s, b, N);", "unordered", "writing on pipe V"),
    "a compare of 100 floats": ("Compares(bits, a, 0.0f, CMPMODE::LT, 100);", "alignment", "round the count up"),
    "an ordering compare of int32": (f"{INTS} Compares(bits, i, 0, CMPMODE::LT, N);", "unsupported", "EQ"),
    "bfloat16 arithmetic": (f"{BF16} Add(h, h, h, N);", "unsupported", "for bfloat16_t"),
    "Abs of int32": (f"{INTS} Abs(j, i, N);", "unsupported", "for int32_t"),
    "And of int32": (f"{INTS} And(j, i, i, N);", "unsupported", "for int32_t"),
    "half to bfloat16": (
        f"{BF16} Cast(h, a.ReinterpretCast<half>(), RoundMode::CAST_RINT, N);",
        "unsupported",
        "no cast",
    ),
    "indices over a vector result": (f"Abs(s, a, N); {V} CreateVecIndex(s, 0.0f, N);", "unordered", "V_S"),
    "a gather of 256 repeats": (
        "TBuf<> big; t.pipe.InitBuffer(big, 131072); auto at = big.Get<uint32_t>(); "
        f"Duplicate(at, 0U, 16384); {V} Gather(big.Get<float>()[16384], a, at, 0, 16384);",
        "field-width",
        "16383",
    ),
    "Select above 184 KB": (f"TBuf<> big; t.pipe.InitBuffer(big, 185376); {SELECT}", "ub-overflow", "184 KB"),
}
BAD_ON_950 = {
    "no repeats": ("Abs(s, a, 64, 0, {});", "field-width", "repeatTime is 0"),
    "Brcb without repeats": ("Brcb(s, a, 0, {1, 8});", "field-width", "repeatTime is 0"),
    "a count of 0": ("Abs(s, a, 0);", "field-width", "count is 0"),
    "int32 to float without rounding": (f"{INTS} Cast(s, i, RoundMode::CAST_NONE, N);", "unsupported", "CAST_NONE"),
}

CORRECT_CALLS = {
    "nothing": "",
    "a Copy in counter mode moves its count in each repeat": f"Copy(s, b, 64, 4, {{1, 1, 8, 8}}); {V} "
    f"Duplicate(b, 0.0f, N); {V} SetMaskCount(); SetVectorMask<float, MaskMode::COUNTER>(128); "
    "Copy<float, false>(b, s, MASK_PLACEHOLDER, 2, {1, 1, 16, 16}); SetMaskNorm(); ResetMask();",
    "a half element read as a float": f"{ALL} {HALVES}(0) = 1; Muls(b, b, float({HALVES}(0)), N);",
    "an event": f"DataCopy(s, x, N); {event('MTE2_V')} Add(b, s, s, N);",
    "a chain of events": f"DataCopy(s, x, N); {event('MTE2_MTE3')} {event('MTE3_V')} Add(b, s, s, N);",
    "a scalar wait orders every pipe": f"{event('V_S')} DataCopy(a, x, N); {ALL}",
    "disjoint bytes of one block": f"{ALL} WholeReduceSum(s, a, 64, 1, 1, 1, 8); s.SetValue(1, 1); {ALL}",
    "undefined lanes that go nowhere": f"Abs(s, s, N); {V} Exp(s, s, N);",
    "an undefined arm that is not taken": f"Duplicate(a.ReinterpretCast<int32_t>(), -1, 8); {V} "
    "Select(b, a.ReinterpretCast<uint8_t>(), b, s, SELMODE::VSEL_TENSOR_TENSOR_MODE, N);",
    "accumulating through src1": f"Duplicate(s, 0.0f, 64); {V} Add(s, a, s, 64, 4, {{1, 1, 1, 0, 8, 0}});",
    "widening from the upper half": f"Cast({HALVES}[N], b, RoundMode::CAST_RINT, N); {V} "
    f"Cast(s, {HALVES}[N], RoundMode::CAST_NONE, N); {V} Abs(b, s, N);",
    "the barrier that ends a Select of two tensors": f"{SELECT} Abs(b, b, N);",
    "Select at exactly 184 KB": f"TBuf<> big; t.pipe.InitBuffer(big, 185344); {SELECT}",
    "undefined bytes in the workspace": "DataCopy(w, s, N);",
}

# Whole kernels, with their cores, the fault, and the buffer that it names.
SHARE = "Tile t; int at = GetBlockIdx() * 128;"
SUM_TAIL = "Tile t; auto a = t.Load(x, 5); auto b = t.out.AllocTensor<float>(); WholeReduceSum(b, a, 8, 1, 1, 1, 8);"
BAD_KERNELS = {
    "no cores": ("", 0, "launch", ""),
    "a missing tail": ("Tile t; t.Double(y, x, N - 1);", 1, "never-written", "y"),
    "a gap between cores": (f"{SHARE} t.Double(y[at], x[at], at ? 128 : 127);", 2, "never-written", "y"),
    "cores that overlap": (f"{SHARE} t.Double(y[at], x[at], at ? 128 : 129);", 2, "written-twice", "y"),
    "a tile done twice": ("Tile t; t.Double(y, x); t.Double(y, x);", 1, "written-twice", "y"),
    "a leak": ("Tile t; t.Double(y, x); t.Load(x);", 1, "leak", "VECIN queue"),
    "a tensor left in its queue": ("Tile t; t.in.EnQue(t.in.AllocTensor<float>());", 1, "leak", "VECIN queue"),
    "an unwritten result": ("Tile t; t.Store(y, t.out.AllocTensor<float>());", 1, "uninitialised", "VECOUT queue"),
    "a short count": (within_tile(f"Abs(s, a, N - 1); {V} Add(b, s, s, N);"), 1, "uninitialised", "VECOUT queue"),
    "stale mask bits": (within_tile(SELECT.replace("GE, N", "GE, 192")), 1, "uninitialised", "VECOUT queue"),
    "filler in a sum": (f"{SUM_TAIL} t.Store(y, b, 1);", 1, "uninitialised", "VECOUT queue"),
    "a VECIN tensor copied straight out": ("Tile t; DataCopy(y, t.Load(x), N);", 1, "unordered", "VECIN queue"),
    "a core that skips SyncAll": ("if (GetBlockIdx() != 1) SyncAll();", 3, "deadlock", ""),
    "another core's result without SyncAll": (
        f"{SHARE} t.Double(w[at], x[at], 128); if (at) {{ {ALL} t.Double(y, w); }}",
        2,
        "unordered",
        "w",
    ),
    "two cores in one workspace": ("Tile t; t.Double(w, x);", 2, "unordered", "w"),
    "scalar stores to one cache line": ("y.SetValue(GetBlockIdx(), 1);", 2, "cache-line", "y"),
    "accumulating into nothing": ("Tile t; SetAtomicAdd<float>(); t.Double(y, x);", 1, "uninitialised", "y"),
    "atomic stores left on": ("Tile t; t.Double(y, x); SetAtomicAdd<float>();", 1, "atomic", ""),
    "a store beside an earlier core's scalar store": (
        "Tile t; if (GetBlockIdx() == 0) y.SetValue(0, 1); else t.Double(y[1], x, N - 1);",
        2,
        "cache-line",
        "y",
    ),
    "a store to what an earlier core reads": (
        f"{SHARE} t.Double(w[at], x[at], 128); SyncAll(); t.Double(y[at], w, 128); "
        f"if (at) {{ {ALL} t.Double(w, x, 128); }}",
        2,
        "unordered",
        "w",
    ),
    "a tensor after Reset": (
        "Tile t; auto s = t.spare.Get<float>(); t.pipe.Reset(); Abs(s, s, 8);",
        1,
        "use-after-free",
        "TBuf",
    ),
}

# Whole kernels, with their cores and the factor by which y exceeds x.
CORRECT_KERNELS = {
    "slots reused over ragged tiles": (
        "Tile t(2); for (uint32_t at = 0; at < N; at += 37) t.Double(y[at], x[at], Std::min(37U, N - at));",
        1,
        2,
    ),
    "an exchange through SyncAll": (
        f"{SHARE} t.Double(w[at], x[at], 128); SyncAll(); t.Double(y[128 - at], w[128 - at], 128);",
        2,
        4,
    ),
    "atomic sums": (
        "Tile t; if (GetBlockIdx() == 0) Fill(y, N, 0.0f); SyncAll(); "
        "SetAtomicAdd<float>(); t.Double(y, x); SetAtomicNone();",
        3,
        6,
    ),
    "an output used as scratch": (f"Tile t; t.Double(y, x); {ALL} t.Double(y, y);", 1, 4),
    "a bound queue": (
        "TPipe p; TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> q; p.InitBuffer(q, 1, 512); "
        "for (int at = 0; at < N; at += 128) { auto a = q.AllocTensor<float>(); DataCopy(a, x[at], 128); q.EnQue(a); "
        "a = q.DeQue<float>(); DataCopy(y[at], a, 128); q.FreeTensor(a); }",
        1,
        1,
    ),
    "a pool": (
        "TPipe p; TBufPool<TPosition::VECCALC> pool; TBuf<> s; p.InitBufPool(pool, 512); "
        "for (int at = 0; at < N; at += 128) { pool.InitBuffer(s, 512); DataCopy(s.Get<float>(), x[at], 128); "
        f"{event('MTE2_MTE3')} DataCopy(y[at], s.Get<float>(), 128); {ALL} pool.Reset(); }}",
        1,
        1,
    ),
    "pools that share memory and take turns": (
        "TPipe p; TBufPool<TPosition::VECCALC> one, two; TBuf<> whole, part; p.InitBufPool(one, 1024); "
        "p.InitBufPool(two, 32, one); one.InitBuffer(whole, 1024); one.Reset(); two.InitBuffer(part, 512); "
        f"two.Reset(); DataCopy(whole.Get<float>(), x, N); {ALL} DataCopy(y, whole.Get<float>(), N);",
        1,
        1,
    ),
    "a queue of depth 0 gives back the tensor that is named": (
        "TPipe p; TQueBind<TPosition::VECIN, TPosition::VECOUT, 0> q; p.InitBuffer(q, 2, 512); "
        "LocalTensor<float> a[2]; "
        "for (int i : {0, 1}) { q.AllocTensor(a[i]); DataCopy(a[i], x[128 * i], 128); q.EnQue(a[i]); } "
        "for (int i : {1, 0}) { q.DeQue(a[i]); DataCopy(y[128 * i], a[i], 128); q.FreeTensor(a[i]); }",
        1,
        1,
    ),
    "a TPipe turns atomic stores off": ("SetAtomicAdd<float>(); Tile t; t.Double(y, x);", 1, 2),
    "Reset turns atomic stores off, and frees the event ids": (
        "Tile t; t.Double(y, x); SetAtomicAdd<float>(); "
        "for (int i = 0; i < 9; ++i) { t.pipe.AllocEventID<HardEvent::V_S>(); t.pipe.Reset(); }",
        1,
        2,
    ),
    "static tensors": (
        f"LocalTensor<float> a(TPosition::VECIN, 64, N); DataCopy(a, x, N); {ALL} DataCopy(y, a, N);",
        1,
        1,
    ),
    "scalar code": ("for (int i = 0; i < 128; ++i) { int at = GetBlockIdx() * 128 + i; y(at) = x(at) * 3; }", 2, 3),
}

for launches in CHIPS.values():
    for code, *_ in (BAD_CALLS | BAD_ON_910B | BAD_ON_950).values():
        launches.add(within_tile(code))
    for code in CORRECT_CALLS.values():
        launches.add(within_tile(code))
    for body, *_ in (BAD_KERNELS | CORRECT_KERNELS).values():
        launches.add(body)

FOUR_TILES = {
    slots: A2.add(f"Tile t({slots}); for (int at = 0; at < N; at += 64) t.Double(y[at], x[at], 64);")
    for slots in (1, 2)
}


def locked(pipe: str, number: int, code: str) -> str:
    return f"Mutex::Lock<PIPE_{pipe}>({number}); {code} Mutex::Unlock<PIPE_{pipe}>({number});"


MUTEXES = {
    A5.add(within_tile(code)): kind
    for code, kind in {
        locked("MTE2", 3, "DataCopy(s, x, N);") + locked("V", 3, "Add(b, s, s, N);"): "",
        locked("MTE2", 3, "DataCopy(s, x, N);") + locked("V", 4, "Add(b, s, s, N);"): "unordered",
        locked("V", 3, locked("V", 3, "")): "deadlock",
        "Mutex::Unlock<PIPE_V>(AllocMutexID());": "event",
        locked("V", 28, ""): "field-width",
    }.items()
}
ALL_OF_UB = {
    A2.add(within_tile(code)): kind
    for code, kind in {
        "TBuf<> big; t.pipe.InitBuffer(big, 189 * 1024);": "",
        "TBuf<> big; t.pipe.InitBuffer(big, 189 * 1024 + 1);": "ub-overflow",
        "TBuf<> big; t.pipe.InitBuffer(big, 181 * 1024); Sigmoid(s, a, N);": "",
        "TBuf<> big; t.pipe.InitBuffer(big, 189 * 1024); Sigmoid(s, a, N);": "ub-overflow",
    }.items()
}
RESET = A2.add(
    "TPipe p; TBuf<> s; p.InitBuffer(s, 1024); DataCopy(s.Get<float>(), x, N); p.Reset(); "
    "p.InitBuffer(s, 1024); Duplicate(s.Get<float>(), 0.0f, N);"
)
FROM_VECCALC = (
    "TPipe p; TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> q; p.InitBuffer(q, 1, 1024); "
    "auto a = q.AllocTensor<float>(); Duplicate(a, 1.0f, N); q.EnQue<TPosition::VECCALC, TPosition::VECOUT>(a); "
    "a = q.DeQue<TPosition::VECCALC, TPosition::VECOUT, float>(); DataCopy(y, a, N); q.FreeTensor(a);"
)
for launches in CHIPS.values():
    launches.add(FROM_VECCALC)
MAXIMUM = A2.add(within_tile("ReduceMax(s, a, s[64], N); Muls(b, b, s.GetValue(0) / 255, N);"))

on_both_chips = pytest.mark.parametrize("soc", CHIPS, ids=str)


def assert_reported(launches: Launches, code: str, kind: str, words: str) -> None:
    outcome = launches.run(within_tile(code))
    assert (outcome.kind, outcome.file, outcome.line, outcome.core) == (kind, "kernel", 2, 0), outcome.message
    assert words in outcome.message


@on_both_chips
@pytest.mark.parametrize("name", BAD_CALLS)
def test_a_bad_call_is_reported_at_its_line(soc, name):
    assert_reported(CHIPS[soc], *BAD_CALLS[name])


@pytest.mark.parametrize("name", BAD_ON_910B | BAD_ON_950)
def test_each_chip_has_its_own_rules(name):
    strict, lenient = (A2, A5) if name in BAD_ON_910B else (A5, A2)
    code, kind, words = (BAD_ON_910B | BAD_ON_950)[name]
    assert_reported(strict, code, kind, words)
    assert lenient.run(within_tile(code)).y == DOUBLED


@on_both_chips
@pytest.mark.parametrize("name", CORRECT_CALLS)
def test_a_correct_call_passes(soc, name):
    outcome = CHIPS[soc].run(within_tile(CORRECT_CALLS[name]))
    assert (outcome.message, outcome.y) == ("", DOUBLED)


@on_both_chips
@pytest.mark.parametrize("name", BAD_KERNELS)
def test_a_bad_kernel_is_reported_with_its_buffer(soc, name):
    body, cores, kind, buffer = BAD_KERNELS[name]
    outcome = CHIPS[soc].run(body, cores)
    assert outcome.kind == kind, outcome.message
    assert outcome.buffer.startswith(buffer)


@on_both_chips
@pytest.mark.parametrize("name", CORRECT_KERNELS)
def test_a_correct_kernel_passes(soc, name):
    body, cores, factor = CORRECT_KERNELS[name]
    outcome = CHIPS[soc].run(body, cores)
    assert (outcome.message, outcome.y) == ("", [factor * i for i in range(256)])


@pytest.mark.parametrize(("body", "kind"), MUTEXES.items(), ids=MUTEXES.values())
def test_a_mutex_orders_the_pipes_that_share_it(body, kind):
    assert A5.run(body).kind == kind


@pytest.mark.parametrize(("body", "kind"), ALL_OF_UB.items(), ids=ALL_OF_UB.values())
def test_ascend910b_has_192_kb_and_lends_what_is_left_to_library_calls(body, kind):
    assert A2.run(body).kind == kind


def test_a_maximum_on_ascend910b_is_complete_when_the_call_returns():
    assert A2.run(MAXIMUM).y == DOUBLED


def test_a_reset_on_ascend910b_is_no_barrier():
    assert A2.run(RESET).kind == "unordered"


def test_only_ascend950_takes_veccalc_for_the_vector_pipe():
    assert (A2.run(FROM_VECCALC).kind, A5.run(FROM_VECCALC).kind) == ("unordered", "")


LOADS_PAST_THE_END = [
    A5.add(
        within_tile(
            "auto from = (float*)a.GetPhyAddr(), to = (float*)b.GetPhyAddr(); __VEC_SCOPE__ { using namespace Reg; "
            "RegTensor<float> r; MaskReg m = CreateMask<float>(); "
            f"LoadAlign(r, from, CreateAddrReg<float>(1, N)); {store} }}"
        )
    )
    for store in ("", "StoreAlign(to, r, m);")
]


def test_a_hand_written_kernel_may_load_a_vector_of_the_next_buffer_that_it_never_stores():
    unused, stored = LOADS_PAST_THE_END
    assert [A5.run(body, lenient=True).kind for body in (unused, stored)] == ["", "ub-bounds"]
    assert A5.run(unused).kind == "ub-bounds"


def test_a_fault_names_its_core():
    assert A2.run(BAD_KERNELS["cores that overlap"][0], cores=2).core == 1


def test_auto_sync_waives_only_vector_barriers_and_scalar_events():
    unordered = {name: code for name, (code, kind, _) in (BAD_CALLS | BAD_ON_910B).items() if kind == "unordered"}
    waived = {name for name, code in unordered.items() if not A2.run(within_tile(code), auto_sync=True).kind}
    assert waived == {
        "read after write",
        "write after read",
        "write in place after read",
        "write after write",
        "indices over a vector result",
        "a scalar read of a vector result",
        "a vector read of a scalar store",
    }


def test_copies_and_vector_work_are_counted():
    (core,) = A2.run(CORRECT_KERNELS["slots reused over ragged tiles"][0]).counters
    assert core.reads == core.writes
    assert (core.reads.bytes, core.reads.copies, core.reads.small_copies, core.reads.unaligned_bursts) == (
        1024,
        7,
        7,
        6,
    )
    assert (core.ub_bytes, core.queue_depth) == (5 * 1024, 2)
    assert (core.compute_instr, core.issue_cycles, core.ub_loads, core.ub_stores) == (7, 7, 14, 7)


@pytest.mark.parametrize(("slots", "steps_in_series"), [(1, 9), (2, 6)])
def test_steps_overlap_as_far_as_the_queues_allow(slots, steps_in_series):
    (core,) = A2.run(FOUR_TILES[slots]).counters
    assert [step.pipe for step in core.steps] == ["MTE2", "V", "MTE3"] * 4
    assert core.span(lambda _: 1) == steps_in_series
