op: SoftmaxGradExt
summary: The gradient of a softmax whose output is x1, times x2.
dtypes: [float16, bfloat16, float32]
inputs:
  grad: {}
  x1: {}
  x2: {shape: scalar_or_same}
outputs: [y]
attrs:
  axes: {type: axis, default: -1}
  keep_dims: {type: bool, default: true}   # in the signature, unused by the formula
formula: |
  p = grad * x1
  y = (p - x1 * sum(p, axes)) * x2
aclnn: false
