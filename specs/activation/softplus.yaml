op: Softplus
summary: A smooth ReLU.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
formula: y = log(1 + exp(x))
aclnn: false   # aclnnSoftplus belongs to SoftplusV2
