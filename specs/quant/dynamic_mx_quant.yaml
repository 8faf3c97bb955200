# Differs from upstream: No 4-bit floats, so `dst_type` has no default. `mxscale` has `x`'s rank, with one value for
#   each block along `axis`. Upstream pads those to pairs, and puts each pair on a new last axis: for an even number
#   of blocks along the last axis, the bytes are the same. There is no API.
op: DynamicMxQuant
summary:
  zh: MX量化：沿一个轴分块，每块共用一个2的幂作为量化系数。
  en: MX quantisation, in which each block along an axis shares a scale that is a power of two.
category: quant
socs: [ascend950]
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待量化的输入, en: The input to quantise}}
outputs:
  y: {dtype_of: dst_type, description: {zh: 量化的结果, en: The quantised values}}
  mxscale: {dtypes: [float8_e8m0], description: {zh: 每块的量化系数, en: The scale of each block}}
attrs:
  axis: {type: axis, default: -1, description: {zh: 分块所沿的轴, en: The axis to cut into blocks}}
  round_mode:
    type: string
    default: rint
    choices: [rint]
    description: {zh: 舍入方式，rint为就近取偶, en: How to round; rint is to nearest even}
  dst_type:
    type: dtype
    choices: [float8_e4m3fn, float8_e5m2]
    description: {zh: "`y`的数据类型", en: The dtype of `y`}
  blocksize: {type: int, default: 32, min: 1, description: {zh: 每块的元素个数, en: The elements of a block}}
  scale_alg:
    type: int
    default: 0
    choices: [0, 1]
    description:
      zh: 0按最大绝对值的指数取系数，1取不致饱和的最小系数
      en: 0 scales by the exponent of the largest magnitude, and 1 by the least that avoids saturation
  dst_type_max:
    type: float
    default: 0.0
    choices: [0.0]
    description: {zh: 量化值的上限，0表示数据类型的最大值, en: The greatest quantised value; 0 for that of the dtype}
  max_low_bound:
    type: float
    default: 0.0
    choices: [0.0]
    description: {zh: 最大绝对值的下限，0表示没有, en: A floor under the largest magnitude; 0 for none}
formula: |
  peak = amax(abs(x), blocks(axis, blocksize))
  # Just below a power of two, the logarithm may round up to a whole number.
  guess = floor(log2(peak))
  fitted = guess - (exp2(guess) > peak) - floor(log2(max_of(y)))
  exponent = max(fitted + (scale_alg == 1 and peak > max_of(y) * exp2(fitted)), -127)
  mxscale = where(isfinite(peak), exp2(exponent), nan)
  y = x * exp2(-exponent)
aclnn: false
