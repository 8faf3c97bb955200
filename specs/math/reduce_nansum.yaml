# Differs from upstream: The API's `dtype` has to be a float.
op: ReduceNansum
summary:
  zh: 沿给定的轴求和，NaN按0计。
  en: The sum over the given axes, in which a NaN counts as 0.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  axes: {type: axes, noop_if_empty: noop_with_empty_axes, description: {zh: 要归约的轴, en: The axes to reduce}}
outputs:
  y: {keepdims: keep_dims, description: {zh: 和, en: The sums}}
attrs:
  keep_dims: {type: bool, default: false, description: {zh: 是否保留被归约的轴, en: Whether the reduced axes are kept}}
  noop_with_empty_axes:
    type: bool
    default: true
    description: {zh: "`axes`为空时是否不做归约", en: Whether an empty `axes` reduces nothing}
formula: y = sum(where(isnan(x), 0, x), axes)
aclnn:
  name: aclnnReduceNansum
  parameters: [x, axes, keep_dims, aclDataType dtype, y]
  rename: {x: self, axes: dim, keep_dims: keepDim, y: out}
