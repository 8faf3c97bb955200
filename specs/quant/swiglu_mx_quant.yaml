# Differs from upstream: There is no `group_index`, `swiglu_mode` is 0 and `scale_alg` is not 2. No 4-bit floats, so
#   `dst_type` has no default. `mxscale` is shaped as in dynamic_mx_quant, without pairs. There is no API.
op: SwigluMxQuant
summary:
  zh: 先做SwiGLU，再以32个元素为一块做MX量化。
  en: SwiGLU, then MX quantisation in blocks of 32.
category: quant
socs: [ascend950]
dtypes: [float16, bfloat16]
inputs:
  x: {description: {zh: 待均分的输入, en: The input to halve}}
outputs:
  y: {dtype_of: dst_type, description: {zh: 量化的结果, en: The quantised values}}
  mxscale: {dtypes: [float8_e8m0], description: {zh: 每块的量化系数, en: The scale of each block}}
attrs:
  activate_dim: {type: axis, default: -1, description: {zh: 均分所沿的轴, en: The axis to halve}}
  activate_left:
    type: bool
    default: false
    description: {zh: 是否对前一半做激活，否则对后一半, en: "Whether the first half is activated, or else the second"}
  swiglu_mode:
    type: int
    default: 0
    choices: [0]
    description: {zh: SwiGLU的形式，0为标准形式, en: The form of SwiGLU; 0 is the plain one}
  clamp_limit: {type: float, default: 7.0, description: {zh: 仅用于其他形式, en: Only for other forms}}
  glu_alpha: {type: float, default: 1.702, description: {zh: 仅用于其他形式, en: Only for other forms}}
  glu_bias: {type: float, default: 1.0, description: {zh: 仅用于其他形式, en: Only for other forms}}
  group_mode:
    type: int
    default: 0
    choices: [0, 1]
    description: {zh: 分组的表示方式，没有分组时不起作用, en: How groups would be given; there are none}
  axis: {type: axis, default: -1, description: {zh: 分块所沿的轴, en: The axis to cut into blocks}}
  dst_type:
    type: dtype
    choices: [float8_e4m3fn, float8_e5m2]
    description: {zh: "`y`的数据类型", en: The dtype of `y`}
  round_mode:
    type: string
    default: rint
    choices: [rint]
    description: {zh: 舍入方式，rint为就近取偶, en: How to round; rint is to nearest even}
  scale_alg:
    type: int
    default: 0
    choices: [0, 1]
    description:
      zh: 0按最大绝对值的指数取系数，1取不致饱和的最小系数
      en: 0 scales by the exponent of the largest magnitude, and 1 by the least that avoids saturation
  max_dtype_value:
    type: float
    default: 0.0
    choices: [0.0]
    description: {zh: 量化值的上限，0表示数据类型的最大值, en: The greatest quantised value; 0 for that of the dtype}
formula: |
  left, right = split(x, activate_dim)
  gated = silu(left if activate_left else right) * (right if activate_left else left)
  peak = amax(abs(gated), blocks(axis, 32))
  # Just below a power of two, the logarithm may round up to a whole number.
  guess = floor(log2(peak))
  fitted = guess - (exp2(guess) > peak) - floor(log2(max_of(y)))
  exponent = max(fitted + (scale_alg == 1 and peak > max_of(y) * exp2(fitted)), -127)
  mxscale = where(isfinite(peak), exp2(exponent), nan)
  y = gated * exp2(-exponent)
aclnn: false
