# Since the first release: Cast integer and bool inputs yourself. A graph uses the names, defaults and header under
#   `prototype`; `opgen run` keeps the spec's.
op: HardSigmoidGrad
summary:
  zh: HardSigmoid的反向传播，根据上游梯度和正向的输入计算输入的梯度。
  en: The gradient of HardSigmoid, from its input and the gradient of its output.
dtypes: [float16, bfloat16, float32]
inputs:
  grads: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  input_x: {description: {zh: 正向的输入, en: The forward input}}
outputs:
  y: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
attrs:
  alpha: {type: float, default: 0.16666667, description: {zh: 线性段的斜率, en: The slope of the line}}
  beta: {type: float, default: 0.5, description: {zh: 线性段的截距, en: The value at zero}}
formula: y = where(-beta < alpha * input_x < 1 - beta, alpha * grads, 0)   # adding beta first would round at the ends
aclnn:
  name: aclnnHardsigmoidBackward
  parameters: [grads, input_x, y]
  rename: {grads: gradOutput, input_x: self, y: out}
  promote: [float16, bfloat16, float32]
prototype: {attrs: {alpha: {type: float, default: 0.16666666}}}
