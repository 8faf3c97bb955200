# Differs from upstream: int8 is computed in float32, and a result above 127 saturates. ops-nn computes it partly in
#   float16.
op: Selu
summary:
  zh: 缩放指数线性单元（SELU），其两个常数使网络具有自归一化的性质。
  en: The ELU whose two constants make a network normalise itself.
dtypes: [float16, bfloat16, float32, int8, int32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 激活后的结果, en: The activated values}}
formula: |
  alpha = 1.6732632423543772
  scale = 1.0507009873554805
  y = scale * where(x > 0, x, alpha * (exp(x) - 1))
# If you change the formula, change its gradient's too, or remove this key for a derived one.
backward: {spec: selu_grad, ports: {gradients: dy, outputs: y, y: dx}}
aclnn: {name: aclnnSelu, rename: {x: self, y: out}, inplace: true, cast: true}
