# Since the first release: Include `aclnn_logsigmoid.h`.
op: LogSigmoid
summary:
  zh: 逐元素计算Sigmoid的自然对数。
  en: The logarithm of the sigmoid.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
outputs:
  y: {description: {zh: 激活后的结果, en: The activated values}}
formula: y = -log(1 + exp(-x))
# If you change the formula, change its gradient's too, or remove this key for a derived one.
backward: {spec: logsigmoid_grad, ports: {grads: dy, features: x, backprops: dx}}
aclnn: {name: aclnnLogSigmoid, header: aclnn_logsigmoid.h, rename: {x: self, y: out}}
