op: Mish
summary: Multiplies each element by the tanh of its softplus.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
formula: y = x * tanh(log(1 + exp(x)))
aclnn: {name: aclnnMish, rename: {x: self, y: out}, inplace: true}
