"""The constants that a source may name without defining them: those of C++'s headers and of CANN's."""

import math

Number = int | float

_FLOAT_MAX = 2.0**128 - 2.0**104


def _standard_constants() -> dict[str, Number]:
    found: dict[str, Number] = {"INFINITY": math.inf, "NAN": math.nan, "M_PI": math.pi, "M_E": math.e}
    found |= {"FLT_MAX": _FLOAT_MAX, "FLT_MIN": 2.0**-126, "FLT_EPSILON": 2.0**-23}
    for bits, macro, keyword in ((8, "SCHAR", ""), (16, "SHRT", "short"), (32, "INT", "int"), (64, "LONG", "long")):
        low, high = -(2 ** (bits - 1)), 2 ** (bits - 1) - 1
        for prefix in (macro, f"INT{bits}"):
            found |= {f"{prefix}_MIN": low, f"{prefix}_MAX": high}
        found[f"UINT{bits}_MAX"] = found[f"numeric_limits<uint{bits}_t>::max()"] = 2**bits - 1
        for kind in filter(None, (keyword, f"int{bits}_t")):
            found |= _limits(kind, min=low, lowest=low, max=high)
    return found | _limits(
        "float", min=found["FLT_MIN"], lowest=-_FLOAT_MAX, max=_FLOAT_MAX, epsilon=2.0**-23, infinity=math.inf
    )


def _limits(kind: str, **values: Number) -> dict[str, Number]:
    return {f"numeric_limits<{kind}>::{name}()": value for name, value in values.items()}


STANDARD_CONSTANTS = _standard_constants()

# ge::DataType in the order of its values, from metadef's C_DataType; 5 is reserved.
_DATA_TYPES = """
    FLOAT FLOAT16 INT8 INT32 UINT8 - INT16 UINT16 UINT32 INT64 UINT64 DOUBLE BOOL STRING DUAL_SUB_INT8 DUAL_SUB_UINT8
    COMPLEX64 COMPLEX128 QINT8 QINT16 QINT32 QUINT8 QUINT16 RESOURCE STRING_REF DUAL VARIANT BF16 UNDEFINED INT4 UINT1
    INT2 UINT2 COMPLEX32 HIFLOAT8 FLOAT8_E5M2 FLOAT8_E4M3FN FLOAT8_E8M0 FLOAT6_E3M2 FLOAT6_E2M3 FLOAT4_E2M1 FLOAT4_E1M2
"""
DTYPE_CODES = {f"DT_{name}": code for code, name in enumerate(_DATA_TYPES.split()) if name != "-"}
