# Differs from upstream: It broadcasts by NumPy's rules, so a windowed `x` is 5-D.
op: MaskedSoftmaxWithRelPosBias
summary:
  zh: 对缩放后的分数加上掩码和相对位置偏置，再做Softmax。
  en: The softmax of scaled scores, a mask and a bias of relative positions.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 注意力分数, en: The attention scores}}
  atten_mask: {shape: broadcast, optional: true, description: {zh: 加性掩码, en: A mask to add}}
  relative_pos_bias: {shape: broadcast, description: {zh: 相对位置偏置, en: The bias of the relative positions}}
outputs:
  y: {description: {zh: 注意力权重, en: The attention weights}}
attrs:
  scale_value: {type: float, default: 1.0, description: {zh: 分数的缩放系数, en: The factor of the scores}}
  inner_precision_mode: {type: int, default: 0, description: {zh: 保留参数，不起作用, en: "Reserved, and has no effect"}}
formula: |
  biased = x * scale_value + relative_pos_bias
  y = softmax(biased + atten_mask if present(atten_mask) else biased, -1)
aclnn: auto
