op: Relu6Grad
summary: The gradient of Relu6.
dtypes: [float16, bfloat16, float32]
inputs:
  gradients: {shape: broadcast}
  features: {shape: broadcast}
outputs: [backprops]
formula: backprops = where(0 < features < 6, gradients, 0)   # a NaN feature gives 0, as in ops-nn's kernel
