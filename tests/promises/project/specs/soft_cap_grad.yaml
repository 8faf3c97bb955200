# Derived from soft_cap by `opgen derive`.
# - no gradient for the scalar_or_same input 'gain': it is a sum over the axes that the input is repeated along, and no
#   kernel pattern computes that
op: SoftCapGrad
summary: The gradient of SoftCap.
socs: [ascend950]
dtypes: [float16, float32]
inputs:
  dy: {}
  x: {}
  gain: {shape: scalar_or_same}
outputs: [dx]
attrs:
  cap: {type: float, default: 30.0, min: 1.0}
formula: |
  t = 2 * x * gain / cap
  dx = 4 * dy * sigmoid(t) * sigmoid(-t) * gain
aclnn: {scalars: [cap]}
