# Differs from upstream: `indice_dtype` must be 3, for int32.
op: ArgMaxWithValue
summary:
  zh: 沿一个轴求最大值及其首次出现的下标。
  en: The largest value along an axis, and the index at which it first occurs.
category: math
dtypes: [float16, bfloat16, float32, int32, int64]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  indice: {dtypes: [int32], keepdims: keep_dims, description: {zh: 最大值的下标, en: The index of the largest value}}
  values: {keepdims: keep_dims, description: {zh: 最大值, en: The largest value}}
attrs:
  dimension: {type: axis, description: {zh: 要归约的轴, en: The axis to reduce}}
  keep_dims: {type: bool, default: false, description: {zh: 是否保留该轴, en: Whether that axis stays}}
  indice_dtype: {type: int, default: 3, choices: [3], description: {zh: 下标的数据类型，3表示INT32, en: The data type of the indices; 3 is INT32}}
formula: |
  indice = argmax(x, dimension)
  values = amax(x, dimension)
aclnn:
  name: aclnnMaxDim
  parameters: [x, dimension, keep_dims, values, indice]
  rename: {x: self, dimension: dim, keep_dims: keepdim, values: out, indice: indices}
  cast: true
