op: SituGluGrad
summary: The gradient of SituGlu.
dtypes: [float16, bfloat16, float32]
inputs: [grad_y, x]
outputs: [grad_x]
attrs:
  dim: {type: axis, default: -1}
  beta: {type: float, default: 1.0}
  linear_beta: {type: float, default: 0.0}
  activate_left: {type: bool, default: true}
formula: |
  left, right = split(x, dim)
  gate = left if activate_left else right
  up = right if activate_left else left
  s = sigmoid(gate)
  t = tanh(gate / beta)
  u = tanh(up / linear_beta)
  limited_up = linear_beta * u if linear_beta > 0 else up
  up_slope = 1 - u * u if linear_beta > 0 else 1
  dgate = grad_y * s * (1 - t * t + beta * t * (1 - s)) * limited_up
  dup = grad_y * beta * t * s * up_slope
  grad_x = concat(dgate if activate_left else dup, dup if activate_left else dgate, dim)
aclnn: {name: aclnnSituGluGrad, rename: {grad_x: out}}
