op: LogSoftmaxGrad
summary: The gradient of LogSoftmaxV2, from its output x.
dtypes: [float16, bfloat16, float32]
inputs: [grad, x]
outputs: [y]
attrs:
  axis: {type: axis, default: -1, list: true}
formula: y = grad - exp(x) * sum(grad, axis)
aclnn: {name: aclnnLogSoftmaxBackward, rename: {grad: gradOutput, x: output, axis: dim, y: out}}
