op: Sigmoid
summary: The logistic function.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
formula: y = sigmoid(x)
aclnn: {name: aclnnSigmoid, rename: {x: self, y: out}, inplace: true}
