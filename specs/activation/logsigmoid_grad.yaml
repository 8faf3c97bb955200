# Since the first release: Pass `buffer`, any tensor, before `gradInput`. Include `aclnn_logsigmoid_backward.h`.
op: LogSigmoidGrad
name: logsigmoid_grad
summary:
  zh: LogSigmoid的反向传播，根据上游梯度和正向的输入计算输入的梯度。
  en: The gradient of LogSigmoid, from its input and the gradient of its output.
dtypes: [float16, bfloat16, float32]
inputs:
  grads: {shape: broadcast, description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  features: {shape: broadcast, description: {zh: 正向的输入, en: The forward input}}
outputs:
  backprops: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
formula: backprops = grads * sigmoid(-features)
aclnn:
  name: aclnnLogSigmoidBackward
  header: aclnn_logsigmoid_backward.h
  parameters: [grads, features, const aclTensor* buffer, backprops]
  rename: {grads: gradOutput, features: self, backprops: gradInput}
