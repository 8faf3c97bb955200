op: Heaviside
summary: The unit step, which takes its value at zero from a second input.
dtypes: [float16, bfloat16, float32]
inputs:
  input: {}
  values: {shape: scalar_or_same}
outputs: [output]
formula: output = where(input == 0, values, where(input > 0, 1, 0))
aclnn: {name: aclnnHeaviside, rename: {output: out}}
