# Differs from upstream: `noop_with_empty_axes` must be false.
op: SquareSumV1
summary:
  zh: 沿给定的轴求平方和。
  en: The sum of squares over the given axes.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {keepdims: keep_dims, description: {zh: 求和的结果, en: The sum}}
attrs:
  axis: {type: axes, description: {zh: 被归约的轴，空列表表示全部, en: "The axes to reduce, or all if the list is empty"}}
  keep_dims: {type: bool, default: false, description: {zh: 是否保留被归约的轴, en: Whether the reduced axes are kept}}
  noop_with_empty_axes:
    type: bool
    default: false
    choices: [false]
    description: {zh: 须为假：空列表表示全部轴, en: "Must be false, so an empty list means all axes"}
formula: y = sum(x * x, axis)
aclnn: false
