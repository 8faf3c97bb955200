# Differs from upstream: The attrs are optional; ops-nn gives them the same defaults without marking them so.
op: Shrink
summary:
  zh: 将绝对值不超过`lambd`的元素置零，其余元素向零收缩`bias`。
  en: Zeroes each element whose magnitude is at most `lambd`, and moves the others toward zero by `bias`.
dtypes: [float16, float32]
inputs:
  input_x: {description: {zh: 输入张量, en: The input}}
outputs:
  output_y: {description: {zh: 激活后的结果, en: The activated values}}
attrs:
  lambd: {type: float, default: 0.5, description: {zh: 置零区间的半宽, en: Half the width of the range that gives 0}}
  bias: {type: float, default: 0.0, description: {zh: 向零收缩的量, en: How far the others move}}
formula: |
  limit = max(lambd, 0)
  output_y = where(input_x > limit, input_x - bias, where(input_x < -limit, input_x + bias, 0))
aclnn: {name: aclnnShrink, rename: {input_x: self, output_y: out}, scalars: [lambd, bias], cast: true}
