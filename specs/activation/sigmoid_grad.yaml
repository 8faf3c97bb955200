# Since the first release: A graph uses the names, defaults and header under `prototype`; `opgen run` keeps the spec's.
op: SigmoidGrad
summary:
  zh: Sigmoid的反向传播，根据正向的输出及其梯度计算输入的梯度。
  en: The gradient of Sigmoid, from its output and that output's gradient.
dtypes: [float16, bfloat16, float32]
inputs:
  y: {shape: broadcast, description: {zh: 正向的输出, en: The forward output}}
  dy: {shape: broadcast, description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
outputs:
  z: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
formula: z = dy * (1 - y) * y
aclnn:
  name: aclnnSigmoidBackward
  parameters: [dy, y, z]
  rename: {dy: gradOutput, y: output, z: gradInput}
  promote: true
prototype: {attrs: {complex_conj: {type: bool, default: false}}}
