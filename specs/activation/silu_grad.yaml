# Differs from upstream: The definition has no mixed dtypes. The API accepts them on every chip, and promotes.
# Since the first release: Cast integer and bool inputs yourself, and an output that lacks the promoted dtype.
op: SiluGrad
summary:
  zh: SiLU的反向传播，根据上游梯度和正向的输入计算输入的梯度。
  en: The gradient of SiLU, from its input and the gradient of its output.
dtypes: [float16, bfloat16, float32]
inputs:
  dy: {shape: broadcast, description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  x: {shape: broadcast, description: {zh: 正向的输入, en: The forward input}}
outputs:
  dx: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
formula: |
  s = sigmoid(x)
  dx = dy * s * (1 + x * (1 - s))
aclnn:
  name: aclnnSiluBackward
  rename: {dy: gradOutput, x: self, dx: gradInput}
  promote: [float16, bfloat16, float32]
  cast: false
