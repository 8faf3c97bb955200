# Since the first release: Pass `selfIsResult` before `out`; `false` is the old behaviour.
op: LeakyReluGrad
summary:
  zh: LeakyRelu的反向传播，根据上游梯度和正向的输入计算输入的梯度。
  en: The gradient of LeakyRelu, from its input and the gradient of its output.
dtypes: [float16, bfloat16, float32]
inputs:
  gradients: {shape: broadcast, description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  features:
    shape: broadcast
    description:
      zh: 正向的输入；斜率非负时也可以是正向的输出
      en: The forward input, or its output unless the slope is negative
outputs:
  backprops: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
attrs:
  negative_slope: {type: float, default: 0.0, description: {zh: 负半轴的斜率, en: The slope below zero}}
formula: backprops = where(features > 0, gradients, negative_slope * gradients)
aclnn:
  name: aclnnLeakyReluBackward
  parameters: [gradients, features, negative_slope, bool selfIsResult, backprops]
  rename: {gradients: gradOutput, features: self, backprops: out}
  scalars: [negative_slope]
  refuses: [selfIsResult and negative_slope < 0]
  promote: true
