op: ReduceAll
summary:
  zh: 判断给定的轴上的元素是否全部非零。
  en: Whether no element over the given axes is zero.
category: math
dtypes: [bool, float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  axes: {type: axes, description: {zh: 要归约的轴, en: The axes to reduce}}
outputs:
  y: {dtypes: [bool], keepdims: keep_dims, description: {zh: 判断结果, en: The answers}}
attrs:
  keep_dims: {type: bool, default: false, description: {zh: 是否保留被归约的轴, en: Whether the reduced axes are kept}}
formula: y = all(x != 0, axes)
aclnn:
  name: aclnnAll
  parameters: [x, axes, keep_dims, y]
  rename: {x: self, axes: dim, keep_dims: keepdim, y: out}
  promote: [int8, uint8, int16, int32, int64]
