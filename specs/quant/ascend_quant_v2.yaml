# Differs from upstream: No int4 or hifloat8. Every `round_mode` also works for the 8-bit floats, and `axis` may be
#   any. `aclnnAscendQuant` is not generated.
op: AscendQuantV2
summary:
  zh: 按每个通道的系数与偏移量化`x`。
  en: Quantises `x` by a scale and an offset for each channel.
category: quant
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待量化的输入, en: The input to quantise}}
  scale: {shape: scalar_or_vector, axis: axis, description: {zh: 乘在`x`上的系数, en: The factor of `x`}}
  offset:
    shape: scalar_or_vector
    axis: axis
    optional: true
    description: {zh: 缩放后加上的偏移, en: What is added after scaling}
outputs:
  y: {dtype_of: dst_type, description: {zh: 量化的结果, en: The quantised values}}
attrs:
  sqrt_mode: {type: bool, default: false, description: {zh: 是否乘两次`scale`, en: Whether `scale` is applied twice}}
  round_mode:
    type: string
    default: round
    choices: [round, floor, ceil, trunc]
    description: {zh: 舍入方式：就近取偶、向下、向上或向零, en: "Rounds to nearest even, down, up or toward zero"}
  dst_type:
    type: dtype
    default: int8
    choices: [int8, float8_e4m3fn, float8_e5m2]
    description: {zh: "`y`的数据类型", en: The dtype of `y`}
  axis: {type: axis, default: -1, description: {zh: 通道所在的轴, en: The axis of the channels}}
formula: |
  scaled = x * scale * (scale if sqrt_mode else 1)
  value = scaled + offset if present(offset) else scaled
  nearest = round(value) if dst_type == torch.int8 else value.to(dst_type)
  # Where the nearest value lies on the wrong side, `gap` is close enough to its neighbour to be stored as that.
  spacing = 5 / 64 if dst_type == torch.float8_e4m3fn else 5 / 32
  least = 2 ** -9 if dst_type == torch.float8_e4m3fn else 2 ** -16
  gap = 1 if dst_type == torch.int8 else max(abs(nearest) * spacing, least)
  direction = (round_mode == "ceil") - (round_mode == "floor") - (round_mode == "trunc") * sign(value)
  y = nearest if round_mode == "round" else where((value - nearest) * direction > 0, nearest + direction * gap, nearest)
only_on: {ascend950: [float8_e4m3fn, float8_e5m2]}
aclnn:
  name: aclnnAscendQuantV3
  rename: {offset: offset, dst_type: int32_t dstType, axis: int32_t axis, y: const aclTensor* y}
