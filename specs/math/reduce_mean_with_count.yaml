op: ReduceMeanWithCount
summary:
  zh: 合并各组的均值：以`count`占`count_sum`的比例为权重，沿给定的轴求和。
  en: Joins the means of groups, each weighted by its `count` over `count_sum`.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 各组的均值, en: Each group's mean}}
  count: {description: {zh: 各组的元素个数, en: The number of elements in each group}}
  count_sum: {description: {zh: 元素总数, en: The number in all groups}}
outputs:
  y: {keepdims: keep_dims, description: {zh: 总体的均值, en: The mean of all}}
attrs:
  axes: {type: axes, description: {zh: 要归约的轴, en: The axes to reduce}}
  keep_dims: {type: bool, default: false, description: {zh: 是否保留被归约的轴, en: Whether the reduced axes are kept}}
formula: y = sum(x * count / count_sum, axes)
aclnn: false
