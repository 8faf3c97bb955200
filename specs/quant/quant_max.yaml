# Differs from upstream: No hifloat8. `amax` is 0-d, not [1].
op: QuantMax
summary:
  zh: 将`x`缩放并转换为8位浮点数，同时给出其最大绝对值。
  en: Scales `x` into an 8-bit float, and also gives its largest magnitude.
category: quant
socs: [ascend950]
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待量化的输入, en: The input to quantise}}
  scale: {shape: scalar, dtypes: [float32], description: {zh: 乘在`x`上的系数, en: The factor of `x`}}
outputs:
  y: {dtype_of: dst_type, description: {zh: 量化的结果, en: The quantised values}}
  amax: {description: {zh: "`x`的最大绝对值", en: The largest magnitude in `x`}}
attrs:
  round_mode:
    type: string
    default: rint
    choices: [rint]
    description: {zh: 舍入方式，rint为就近取偶, en: How to round; rint is to nearest even}
  dst_type:
    type: dtype
    default: float8_e5m2
    choices: [float8_e4m3fn, float8_e5m2]
    description: {zh: "`y`的数据类型", en: The dtype of `y`}
formula: |
  y = x * scale
  amax = amax(abs(x))
aclnn: {rename: {round_mode: char* roundMode, y: const aclTensor* y, amax: const aclTensor* amax}}
