op: FastGelu
summary: Approximates GELU with a sigmoid.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
formula: y = x * sigmoid(1.702 * x)
aclnn: {name: aclnnFastGelu, rename: {x: self, y: out}}
