op: HardSigmoidGrad
summary: The gradient of HardSigmoid.
dtypes: [float16, bfloat16, float32]
inputs: [grads, input_x]
outputs: [y]
attrs:
  alpha: {type: float, default: 0.16666667}
  beta: {type: float, default: 0.5}
formula: y = where(-beta < alpha * input_x < 1 - beta, alpha * grads, 0)   # adding beta first would round at the ends
aclnn:
  name: aclnnHardsigmoidBackward
  parameters: [grads, input_x, y]
  rename: {grads: gradOutput, input_x: self, y: out}
  promote: true
