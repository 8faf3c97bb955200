# Differs from upstream: NaN stays NaN, as in PyTorch; ops-nn gives 0. An infinite `lambd` is not refused.
op: Softshrink
summary:
  zh: 将每个元素向零收缩`lambd`，收缩到零为止。
  en: Moves each element toward zero by `lambd`, and stops at zero.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 激活后的结果, en: The activated values}}
attrs:
  lambd: {type: float, default: 0.5, min: 0, description: {zh: 向零收缩的量, en: How far an element moves}}
formula: y = x - clip(x, -lambd, lambd)
# If you change the formula, change its gradient's too, or remove this key for a derived one.
backward: {spec: soft_shrink_grad, ports: {input_grad: dy, input_x: x, output_y: dx}}
aclnn: {name: aclnnSoftshrink, rename: {x: self, y: out}, scalars: [lambd], cast: true}
