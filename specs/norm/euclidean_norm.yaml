op: EuclideanNorm
summary:
  zh: 沿给定的轴求平方和，再开平方。
  en: The square root of the sum of squares over the given axes.
category: norm
dtypes: [float16, bfloat16, float32, int32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  axes: {type: axes, description: {zh: 要归约的轴, en: The axes to reduce}}
outputs:
  y: {keepdims: keep_dims, description: {zh: 范数, en: The norms}}
attrs:
  keep_dims: {type: bool, default: false, description: {zh: 是否保留被归约的轴, en: Whether the reduced axes are kept}}
formula: y = sqrt(sum(x.float() ** 2, axes))
aclnn: false
