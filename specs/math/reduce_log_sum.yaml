# Differs from upstream: `noop_with_empty_axes`, which only upstream's API has, is an attr. With it, empty axes give
#   the logarithm of `x`, where upstream's give `x` itself.
op: ReduceLogSum
summary:
  zh: 沿给定的轴求和，再取对数。
  en: The logarithm of the sum over the given axes.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  axes: {type: axes, noop_if_empty: noop_with_empty_axes, description: {zh: 要归约的轴, en: The axes to reduce}}
outputs:
  y: {keepdims: keep_dims, description: {zh: 和的对数, en: The logarithms of the sums}}
attrs:
  keep_dims: {type: bool, default: false, description: {zh: 是否保留被归约的轴, en: Whether the reduced axes are kept}}
  noop_with_empty_axes:
    type: bool
    default: false
    description: {zh: "`axes`为空时是否不做归约", en: Whether an empty `axes` reduces nothing}
formula: y = log(sum(x, axes))
aclnn:
  rename: {x: data, y: reduce}
