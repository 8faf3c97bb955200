# Differs from upstream: The output `std` is called `deviation`.
op: ReduceStdV2
summary:
  zh: 沿给定的轴求标准差和均值。
  en: The standard deviation and the mean over the given axes.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  deviation: {keepdims: keepdim, description: {zh: 标准差, en: The standard deviation}}
  mean: {keepdims: keepdim, description: {zh: 均值, en: The mean}}
attrs:
  dim:
    type: axes
    default: []
    description: {zh: 被归约的轴，空列表表示全部, en: "The axes to reduce, or all if the list is empty"}
  correction:
    type: int
    default: 1
    description: {zh: 从元素个数中减去的自由度, en: What is taken off the number of elements}
  keepdim: {type: bool, default: false, description: {zh: 是否保留被归约的轴, en: Whether the reduced axes are kept}}
  is_mean_out:
    type: bool
    default: true
    description: {zh: 不起作用，均值总会写出, en: "Has no effect, as the mean is always written"}
formula: |
  mean = mean(x, dim)
  deviation = std(x, dim, correction=correction)
aclnn: false
