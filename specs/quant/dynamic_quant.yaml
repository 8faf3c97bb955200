# Differs from upstream: Each element is divided by the scale. On the 910 family ops-nn multiplies by 127 over the
#   largest magnitude, which may round a near tie the other way. There is no `group_index`, int4 or hifloat8, and
#   none of the attrs that ascend950 adds. ops-nn also has kernels for other chips, which are lost if you replace it.
op: DynamicQuant
summary:
  zh: 按行将`x`对称量化，每行的量化系数把该行的最大绝对值映射到`y`的最大值。
  en: Quantises each row of `x`, with a scale that takes its largest magnitude to the most that `y` holds.
category: quant
dtypes: [float16, bfloat16]
inputs:
  x: {description: {zh: 待量化的输入, en: The input to quantise}}
  smooth_scales:
    shape: vector
    optional: true
    description: {zh: 量化前乘在每一列上的平滑系数, en: A factor for each column}
outputs:
  y: {dtype_of: dst_type, description: {zh: 量化的结果, en: The quantised values}}
  scale: {dtypes: [float32], keepdims: false, description: {zh: 每行的量化系数, en: The scale of each row}}
attrs:
  dst_type:
    type: dtype
    default: int8
    choices: [int8, float8_e4m3fn, float8_e5m2]
    description: {zh: "`y`的数据类型", en: The dtype of `y`}
formula: |
  smoothed = x * smooth_scales if present(smooth_scales) else x
  scale = amax(abs(smoothed), -1) / max_of(y)
  y = round(smoothed / scale) if dst_type == torch.int8 else smoothed / where(scale == 0, 1, scale)
only_on: {ascend950: [float8_e4m3fn, float8_e5m2]}
aclnn:
  parameters: [x, smooth_scales, y, scale]
  rename: {smooth_scales: smoothScalesOptional, y: const aclTensor* yOut, scale: const aclTensor* scaleOut}
