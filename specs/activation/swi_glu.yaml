# Differs from upstream: ops-nn also has kernels for other chips, which are lost if you replace it.
op: SwiGlu
summary:
  zh: 将指定的轴均分为两半，用前一半的SiLU值对后一半做门控。
  en: Halves an axis, and gates the second half with the SiLU of the first.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 待均分的输入, en: The input to halve}}
outputs:
  y: {description: {zh: 门控后的结果, en: The gated values}}
attrs:
  dim: {type: axis, default: -1, description: {zh: 均分所沿的轴, en: The axis to halve}}
formula: |
  a, b = split(x, dim)
  y = a * sigmoid(a) * b
# If you change the formula, change its gradient's too, or remove this key for a derived one.
backward: {spec: swi_glu_grad, ports: {y_grad: dy, x_grad: dx}}
aclnn: {name: aclnnSwiGlu, rename: {y: const aclTensor* out}}
