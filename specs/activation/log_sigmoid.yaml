op: LogSigmoid
summary: The logarithm of the sigmoid.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
formula: y = -log(1 + exp(-x))
aclnn: {name: aclnnLogSigmoid, rename: {x: self, y: out}}
