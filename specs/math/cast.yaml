# Differs from upstream: A float beyond the range of an integer or of an 8-bit float saturates. An integer becomes a
#   narrower float through float32. No double, complex, uint64, hifloat8 or dtypes under 8 bits. aclnnCast and
#   l0op::Cast, which other operators call, are not generated.
op: Cast
summary:
  zh: 转换为另一数据类型。浮点数转整数时向零取整，NaN 变为 0；整数转更窄的整数时回绕。
  en: Converts to another dtype. A float becomes an integer towards zero, and NaN becomes 0; an integer wraps.
category: math
dtypes: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, bool, float8_e4m3fn, float8_e5m2]
only_on: {ascend950: [float8_e4m3fn, float8_e5m2]}
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {dtype_of: dst_type, description: {zh: 转换后的张量, en: The converted tensor}}
attrs:
  dst_type: {type: dtype, description: {zh: 目标数据类型, en: The dtype to convert to}}
formula: y = x
aclnn: false
