# Differs from upstream: It multiplies only floats. Its API is aclnnReduceProd, with a list of axes, in place of
#   aclnnProd and aclnnProdDim.
op: ReduceProd
summary:
  zh: 沿给定的轴求乘积。
  en: The product over the given axes.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  axes: {type: axes, noop_if_empty: noop_with_empty_axes, description: {zh: 要归约的轴, en: The axes to reduce}}
outputs:
  y: {keepdims: keep_dims, description: {zh: 乘积, en: The products}}
attrs:
  keep_dims: {type: bool, default: false, description: {zh: 是否保留被归约的轴, en: Whether the reduced axes are kept}}
  noop_with_empty_axes:
    type: bool
    default: true
    description: {zh: "`axes`为空时是否不做归约", en: Whether an empty `axes` reduces nothing}
formula: y = prod(x, axes)
aclnn:
  parameters: [x, axes, keep_dims, aclDataType dtype, y]
  rename: {x: self, axes: dim, keep_dims: keepDim, y: out}
