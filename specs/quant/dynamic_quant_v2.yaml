# Differs from upstream: There is no `group_index`, int4 or hifloat8. The statistics of a whole tensor are 0-d, not
#   [1]. A range of no width has a scale of 0 and a finite offset, where the README divides by 0.
op: DynamicQuantV2
summary:
  zh: 按行、按列或对整个张量做对称或非对称的动态量化。
  en: Quantises by the range of each row, each column or the whole, with or without an offset.
category: quant
dtypes: [float16, bfloat16]
inputs:
  x: {description: {zh: 待量化的输入, en: The input to quantise}}
  smooth_scales:
    shape: vector
    axis: -1
    optional: true
    description: {zh: 量化前乘在每一列上的平滑系数, en: A factor for each column}
outputs:
  y: {dtype_of: dst_type, description: {zh: 量化的结果, en: The quantised values}}
  scale: {dtypes: [float32], keepdims: false, description: {zh: 量化的步长, en: The size of a step}}
  offset:
    dtypes: [float32]
    keepdims: false
    description: {zh: 0所对应的量化值，对称量化时为0, en: The value that stands for 0; itself 0 if symmetrical}
attrs:
  dst_type:
    type: dtype
    default: int8
    choices: [int8, float8_e4m3fn, float8_e5m2]
    description: {zh: "`y`的数据类型", en: The dtype of `y`}
  is_symmetrical:
    type: bool
    default: false
    description: {zh: 范围是否关于0对称, en: Whether the range is symmetrical about 0}
  quant_mode:
    type: string
    default: pertoken
    choices: [pertoken, pertensor, perchannel]
    description:
      zh: 沿最后一维、所有维或倒数第二维求范围
      en: Finds the range along the last axis, all axes, or the last but one
  dst_type_max:
    type: float
    default: 0.0
    choices: [0.0]
    description: {zh: 量化值的上限，0表示数据类型的最大值, en: The greatest quantised value; 0 for that of the dtype}
formula: |
  smoothed = x * smooth_scales if present(smooth_scales) else x
  high = amax(smoothed, -1 if quant_mode == "pertoken" else -2 if quant_mode == "perchannel" else None)
  low = amin(smoothed, -1 if quant_mode == "pertoken" else -2 if quant_mode == "perchannel" else None)
  width = 255 if dst_type == torch.int8 else 2 * max_of(y)
  scale = max(high, -low) / max_of(y) if is_symmetrical else (high - low) / width
  step = where(scale == 0, 1, scale)
  offset = 0 if is_symmetrical else max_of(y) - high / step
  value = smoothed / step + offset
  y = round(value) if dst_type == torch.int8 else value
only_on: {ascend950: [float8_e4m3fn, float8_e5m2]}
aclnn:
  parameters: [x, smooth_scales, const aclTensor* groupIndexOptional, dst_type, y, scale, offset]
  rename: {y: const aclTensor* yOut, scale: const aclTensor* scaleOut, offset: const aclTensor* offsetOut}
  refuses: [groupIndexOptional]
