op: ConfusionSoftmaxGrad
summary: Subtracts from grad its dot product with x along the last axis, the first step of a softmax's gradient.
dtypes: [float16, bfloat16, float32]
inputs: [grad, x]
outputs: [y]
formula: y = grad - sum(grad * x, -1)
