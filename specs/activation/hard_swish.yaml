# Differs from upstream: -inf gives NaN, as in PyTorch; ops-nn gives -0.
op: HardSwish
summary:
  zh: 将每个元素与它的HardSigmoid值相乘。
  en: Multiplies each element by its hard sigmoid.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 激活后的结果, en: The activated values}}
formula: y = x * (clip(x + 3, 0, 6) / 6)   # dividing first keeps a large x from overflowing
# If you change the formula, change its gradient's too, or remove this key for a derived one.
backward: {spec: hard_swish_grad_v2, ports: {gradOutput: dy, self: x, out: dx}}
aclnn: {name: aclnnHardswish, rename: {x: self, y: const aclTensor* out}, inplace: const aclTensor* self, cast: true}
