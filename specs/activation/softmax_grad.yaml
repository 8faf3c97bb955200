op: SoftmaxGrad
summary: The gradient of SoftmaxV2, from its output.
dtypes: [float16, bfloat16, float32]
inputs: [softmax, grad_softmax]
outputs: [grad_x]
attrs:
  axes: {type: axis, default: -1, list: true}
formula: grad_x = softmax * (grad_softmax - sum(grad_softmax * softmax, axes))
aclnn:
  name: aclnnSoftmaxBackward
  parameters: [grad_softmax, softmax, axes, grad_x]
  rename: {grad_softmax: gradOutput, softmax: output, axes: dim, grad_x: out}
