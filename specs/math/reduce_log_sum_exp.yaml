op: ReduceLogSumExp
summary:
  zh: 沿给定的轴对指数求和，再取对数，不会因指数过大而溢出。
  en: The logarithm of the sum of exponentials over the given axes, which do not overflow.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  axes: {type: axes, noop_if_empty: noop_with_empty_axes, description: {zh: 要归约的轴, en: The axes to reduce}}
outputs:
  y: {keepdims: keep_dims, description: {zh: 计算结果, en: The results}}
attrs:
  keep_dims: {type: bool, default: false, description: {zh: 是否保留被归约的轴, en: Whether the reduced axes are kept}}
  noop_with_empty_axes:
    type: bool
    default: false
    description: {zh: "`axes`为空时是否不做归约", en: Whether an empty `axes` reduces nothing}
formula: y = logsumexp(x, axes)
aclnn:
  name: aclnnLogSumExp
  header: aclnn_logsumexp.h
  parameters: [x, axes, keep_dims, y]
  rename: {x: self, axes: dim, keep_dims: keepDim, y: out}
  promote: [int8, uint8, int16, int32, int64, bool]
