# Differs from upstream: ops-nn also has kernels for other chips, which are lost if you replace it.
op: SwiGluGrad
summary:
  zh: SwiGlu的反向传播，根据上游梯度和正向的输入计算输入的梯度。
  en: The gradient of SwiGlu, from its input and the gradient of its output.
dtypes: [float16, bfloat16, float32]
inputs:
  y_grad: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  x: {description: {zh: 正向的输入, en: The forward input}}
outputs:
  x_grad: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
attrs:
  dim: {type: axis, default: -1, description: {zh: 均分所沿的轴, en: The axis to halve}}
formula: |
  a, b = split(x, dim)
  s = sigmoid(a)
  da = y_grad * s * (1 + a * (1 - s)) * b
  db = y_grad * s * a
  x_grad = concat(da, db, dim)
aclnn: {name: aclnnSwiGluGrad, rename: {x_grad: const aclTensor* out}}
