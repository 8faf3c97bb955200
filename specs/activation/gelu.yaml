op: Gelu
summary: The Gaussian error linear unit, in its tanh approximation.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
formula: y = 0.5 * x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x ** 3)))
aclnn: {name: aclnnGelu, rename: {x: self, y: out}}
