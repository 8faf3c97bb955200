op: SquaredRelu
summary: The square of a ReLU.
dtypes: [float16, bfloat16, float32]
inputs: [input]
outputs: [output]
formula: output = max(input, 0) ** 2
aclnn: {name: aclnnSquaredRelu, rename: {output: out}}
