# Since the first release: A graph uses the names, defaults and header under `prototype`; `opgen run` keeps the spec's.
op: ThresholdGradV2D
summary:
  zh: ThresholdV2的反向传播，阈值以属性给出：正向的输入不超过阈值时梯度为0。
  en: The gradient of ThresholdV2, with the threshold as an attr.
dtypes: [float16, bfloat16, float32, int8, uint8, int32]
inputs:
  gradOutput: {shape: broadcast, description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  self: {shape: broadcast, description: {zh: 正向的输入, en: The forward input}}
outputs:
  out: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
attrs:
  threshold: {type: float, default: 1.0, description: {zh: 正向的阈值, en: The forward threshold}}
formula: out = where(self <= threshold, 0, gradOutput)   # a NaN input lets the gradient through
aclnn: {name: aclnnThresholdBackward, scalars: [threshold]}
prototype:
  rename: {gradOutput: gradients, self: features, out: backprops}
  attrs: {threshold: {type: float}}
