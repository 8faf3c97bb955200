op: SituGlu
summary: A SwiGLU in which a tanh limits the gate to beta and, if linear_beta is positive, the other half to that.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  dim: {type: axis, default: -1}
  beta: {type: float, default: 1.0}
  linear_beta: {type: float, default: 0.0}
  activate_left: {type: bool, default: true}
formula: |
  left, right = split(x, dim)
  gate = left if activate_left else right
  up = right if activate_left else left
  limited_up = linear_beta * tanh(up / linear_beta) if linear_beta > 0 else up
  y = beta * tanh(gate / beta) * sigmoid(gate) * limited_up
aclnn: {name: aclnnSituGlu, rename: {y: out}}
