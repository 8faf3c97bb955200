# Since the first release: A graph uses the names, defaults and header under `prototype`; `opgen run` keeps the spec's.
op: SoftmaxGradExt
summary:
  zh: 根据Softmax的输出`x1`计算其输入的梯度，再乘以`x2`。
  en: The gradient of a softmax whose output is `x1`, times `x2`.
dtypes: [float16, bfloat16, float32]
inputs:
  grad: {description: {zh: Softmax输出的梯度, en: The gradient of the softmax}}
  x1: {description: {zh: Softmax的输出, en: The softmax}}
  x2: {shape: scalar_or_same, description: {zh: 缩放系数, en: The factor}}
outputs:
  y: {description: {zh: 缩放后的输入梯度, en: The scaled gradient of the input}}
attrs:
  axes: {type: axis, default: -1, description: {zh: 归一化所沿的轴, en: The axis to normalise along}}
  keep_dims: {type: bool, default: true, description: {zh: 不影响计算结果, en: It has no effect}}
formula: |
  p = grad * x1
  y = (p - x1 * sum(p, axes)) * x2
aclnn: false
prototype: {attrs: {axes: {type: axis, default: 1}}}
