op: SoftplusV2
summary: A smooth ReLU of sharpness beta, which is the identity once beta * x is above a threshold.
dtypes: [float16, bfloat16, float32]
inputs: [x]
outputs: [y]
attrs:
  beta: {type: float, default: 1.0}
  threshold: {type: float, default: 20.0}
formula: y = where(beta * x > threshold, x, log(1 + exp(beta * x)) / beta)
aclnn: {name: aclnnSoftplus, rename: {x: self, y: out}, scalars: [beta, threshold]}
