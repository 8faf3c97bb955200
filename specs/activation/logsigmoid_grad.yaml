op: LogSigmoidGrad
name: logsigmoid_grad
summary: The gradient of LogSigmoid.
dtypes: [float16, bfloat16, float32]
inputs:
  grads: {shape: broadcast}
  features: {shape: broadcast}
outputs: [backprops]
formula: backprops = grads * sigmoid(-features)
aclnn: {name: aclnnLogSigmoidBackward, rename: {grads: gradOutput, features: self, backprops: gradInput}}
