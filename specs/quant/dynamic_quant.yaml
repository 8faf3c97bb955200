# Differs from upstream: Each element is divided by the scale. On the 910 family ops-nn multiplies by 127 over the
#   largest magnitude, which may round a near tie the other way. `y` is int8, with a scale for each row. There is no
#   `group_index`, and none of the attrs that ascend950 adds. ops-nn also has kernels for other chips, which are lost if
#   you replace it.
op: DynamicQuant
summary:
  zh: 按行将`x`对称量化为INT8，每行的量化系数把该行的最大绝对值映射到127。
  en: Quantises each row of `x` to int8, with a scale that takes its largest magnitude to 127.
category: quant
dtypes: [float16, bfloat16]
inputs:
  x: {description: {zh: 待量化的输入, en: The input to quantise}}
  smooth_scales:
    shape: vector
    optional: true
    description: {zh: 量化前乘在每一列上的平滑系数, en: A factor for each column}
outputs:
  y: {dtypes: [int8], description: {zh: 量化的结果, en: The quantised values}}
  scale: {dtypes: [float32], keepdims: false, description: {zh: 每行的量化系数, en: The scale of each row}}
attrs:
  dst_type:
    type: int
    default: 2
    choices: [2]
    description: {zh: 输出的数据类型，2表示INT8, en: The output's dtype where 2 is int8}
formula: |
  smoothed = x * smooth_scales if present(smooth_scales) else x
  scale = amax(abs(smoothed), -1) / 127
  y = round(smoothed / scale)
aclnn:
  parameters: [x, smooth_scales, y, scale]
  rename: {smooth_scales: smoothScalesOptional, y: const aclTensor* yOut, scale: const aclTensor* scaleOut}
