# Differs from upstream: There is no `group_index` and no int4. `smooth_scales` and `offsets` may have any shape that
#   broadcasts. `aclnnSwiGluQuantV2` is not generated.
op: SwiGluQuant
summary:
  zh: 对最后一维做SwiGLU，再量化为INT8。
  en: SwiGLU along the last axis, quantised to int8.
category: quant
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待均分的输入, en: The input to halve}}
  smooth_scales:
    shape: broadcast
    dtypes: [float32]
    optional: true
    description: {zh: 量化前乘在每一列上的系数, en: A factor for each column}
  offsets:
    shape: broadcast
    dtypes: [float32]
    optional: true
    description: {zh: 静态量化时每一列的偏移, en: An offset for each column in static mode}
outputs:
  y: {dtypes: [int8], description: {zh: 量化的结果, en: The quantised values}}
  scale:
    dtypes: [float32]
    keepdims: false
    description: {zh: 每行所乘的系数，静态量化时为0, en: What each row was multiplied by; 0 in static mode}
attrs:
  activate_left:
    type: bool
    default: false
    description: {zh: 是否对前一半做激活，否则对后一半, en: "Whether the first half is activated, or else the second"}
  quant_mode:
    type: string
    default: dynamic
    choices: [dynamic, static]
    description:
      zh: dynamic由每行的数据得出量化系数，static只用给定的系数
      en: dynamic finds a scale for each row, and static uses only what is given
  group_list_type:
    type: int
    default: 0
    choices: [0, 1]
    description: {zh: 分组的表示方式，没有分组时不起作用, en: How groups would be given; there are none}
  dst_type:
    type: int
    default: 2
    choices: [2]
    description: {zh: 输出的数据类型，2表示INT8, en: The output's dtype where 2 is int8}
formula: |
  left, right = split(x, -1)
  gated = silu(left if activate_left else right) * (right if activate_left else left)
  smoothed = gated * smooth_scales if present(smooth_scales) else gated
  scale = 127 / amax(abs(smoothed), -1) if quant_mode == "dynamic" else 0
  shifted = smoothed + offsets if present(offsets) else smoothed
  y = round(smoothed * scale if quant_mode == "dynamic" else shifted)
aclnn:
  parameters: [x, smooth_scales, offsets, const aclTensor* groupIndexOptional, activate_left, quant_mode, y, scale]
  rename: {quant_mode: char* quantModeOptional, y: const aclTensor* yOut, scale: const aclTensor* scaleOut}
  optional: [quant_mode]
  refuses: [groupIndexOptional]
