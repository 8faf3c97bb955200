# Differs from upstream: No int4 or hifloat8. `scale` and `offset` broadcast by NumPy's rules, so a value for each row
#   is [M, 1], never [M].
op: AscendAntiQuantV2
summary:
  zh: 按每一列的偏移与系数反量化`x`。
  en: Dequantises `x` by an offset and a scale for each column.
category: quant
dtypes: [int8, float8_e4m3fn, float8_e5m2]
inputs:
  x: {description: {zh: 量化后的值, en: The quantised values}}
  scale:
    shape: broadcast
    dtypes: [float32, bfloat16]
    description: {zh: 最后乘上的系数, en: The factor that is applied last}
  offset:
    shape: broadcast
    dtype_of: scale
    optional: true
    description: {zh: 加在`x`上的偏移, en: What is added to `x`}
outputs:
  y: {dtype_of: dst_type, description: {zh: 还原后的值, en: The restored values}}
attrs:
  dst_type:
    type: dtype
    default: float16
    choices: [float16, bfloat16]
    description: {zh: "`y`的数据类型", en: The dtype of `y`}
  sqrt_mode: {type: bool, default: false, description: {zh: 是否乘两次`scale`, en: Whether `scale` is applied twice}}
formula: |
  scaled = (x + offset if present(offset) else x) * scale
  y = scaled * scale if sqrt_mode else scaled
only_on: {ascend950: [float8_e4m3fn, float8_e5m2]}
aclnn: {name: aclnnAscendAntiQuant, rename: {offset: offset, y: const aclTensor* y}}
