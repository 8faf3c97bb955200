op: GeluGrad
summary: The gradient of Gelu. The forward output y is not read.
dtypes: [float16, bfloat16, float32]
inputs:
  dy: {shape: broadcast}
  x: {shape: broadcast}
  y: {shape: broadcast}
outputs: [z]
formula: |
  cdf = 0.5 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x ** 3)))
  bump = 2 * sqrt(2 / pi) * cdf * (1 - cdf) * x
  z = dy * (cdf + bump + 3 * 0.044715 * bump * x * x)   # bump is 0 long before x * x would overflow
aclnn:
  name: aclnnGeluBackward
  parameters: [dy, x, z]
  rename: {dy: gradOutput, x: self, z: gradInput}
  promote: true
