# Differs from upstream: Upstream has further mixes of dtypes.
op: AddLayerNorm
summary:
  zh: 相加后做层归一化。
  en: Adds its inputs, and normalises the sum over the axes of `gamma`.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x1: {description: {zh: 第一个加数, en: The first addend}}
  x2: {description: {zh: 第二个加数, en: The second addend}}
  gamma: {shape: trailing, dtypes: [same, float32], description: {zh: 缩放系数, en: The scale}}
  beta: {shape: trailing, dtype_of: gamma, description: {zh: 偏置, en: The shift}}
  bias: {shape: broadcast, optional: true, description: {zh: 加到输入上的偏置, en: A bias that is added to the input}}
outputs:
  y: {description: {zh: 归一化的结果, en: The normalised values}}
  mean: {dtypes: [float32], description: {zh: 均值, en: The mean}}
  rstd: {dtypes: [float32], description: {zh: 标准差的倒数, en: One over the standard deviation}}
  x: {description: {zh: 归一化前的和, en: The sum before it is normalised}}
attrs:
  epsilon:
    type: float
    default: 1e-5
    description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}
  additional_output:
    type: bool
    default: false
    description: {zh: 不起作用，和总会写出, en: "Has no effect, as the sum is always written"}
formula: |
  x = x1 + x2 + bias if present(bias) else x1 + x2
  mean = mean(x, axes(gamma))
  centred = x - mean
  rstd = rsqrt(mean(centred * centred, axes(gamma)) + epsilon)
  y = centred * rstd * gamma + beta
aclnn: auto
