# Differs from upstream: `keepdim`, which only upstream's API has, is an attr.
op: ArgMin
summary:
  zh: 沿一个轴求最小值首次出现的下标。
  en: The index at which the smallest value along an axis first occurs.
category: math
dtypes: [float16, bfloat16, float32, int32, int64]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  dimension: {type: axis, description: {zh: 要归约的轴, en: The axis to reduce}}
outputs:
  y: {dtype_of: dtype, keepdims: keepdim, description: {zh: 最小值的下标, en: The index of the smallest value}}
attrs:
  dtype: {type: dtype, default: int32, choices: [int32, int64], description: {zh: 下标的数据类型, en: The data type of the indices}}
  keepdim: {type: bool, default: false, description: {zh: 是否保留该轴, en: Whether that axis stays}}
formula: y = argmin(x, dimension)
prototype: {attrs: {dtype: {type: dtype, default: int64}}}
aclnn:
  name: aclnnArgMin
  header: aclnn_argmin.h
  parameters: [x, dimension, keepdim, y]
  rename: {x: self, dimension: dim, y: out}
  promote: [int8, uint8, int16]
  cast: false
