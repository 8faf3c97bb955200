op: Relu
summary: Replaces negative elements with zero.
dtypes: [float16, bfloat16, float32, int8, int32, int64]
inputs: [x]
outputs: [y]
formula: y = max(x, 0)
aclnn: {name: aclnnRelu, rename: {x: self, y: out}, inplace: true}
