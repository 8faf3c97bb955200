op: ReduceAny
summary:
  zh: 判断给定的轴上是否存在非零元素。
  en: Whether any element over the given axes is not zero.
category: math
dtypes: [bool, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  axes: {type: axes, description: {zh: 要归约的轴, en: The axes to reduce}}
outputs:
  y: {dtypes: [bool], keepdims: keep_dims, description: {zh: 判断结果, en: The answers}}
attrs:
  keep_dims: {type: bool, default: false, description: {zh: 是否保留被归约的轴, en: Whether the reduced axes are kept}}
formula: y = any(x != 0, axes)
aclnn:
  name: aclnnAny
  parameters: [x, axes, keep_dims, y]
  rename: {x: self, axes: dim, keep_dims: keepdim, y: out}
  promote: [float16, bfloat16, int8, uint8, int16, int32, int64]
