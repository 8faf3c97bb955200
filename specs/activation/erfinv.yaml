op: Erfinv
summary: The inverse of the error function.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
formula: y = erfinv(x)
aclnn: {name: aclnnErfinv, rename: {x: self, y: out}, inplace: true}
