# Since the first release: A graph uses the names, defaults and header under `prototype`; `opgen run` keeps the spec's.
op: GLUGrad
summary:
  zh: GLU的反向传播，根据上游梯度和正向的输入计算输入的梯度。
  en: The gradient of GLU, from its input and the gradient of its output.
dtypes: [float16, bfloat16, float32]
inputs:
  grad_out: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  self: {description: {zh: 正向的输入, en: The forward input}}
outputs:
  out: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
attrs:
  dim: {type: axis, default: -1, description: {zh: 均分所沿的轴, en: The axis to halve}}
formula: |
  a, b = split(self, dim)
  da = grad_out * sigmoid(b)
  db = da * sigmoid(-b) * a   # 1 - sigmoid(b) would cancel
  out = concat(da, db, dim)
aclnn: {name: aclnnGluBackward, rename: {out: const aclTensor* out}}
prototype: {rename: {grad_out: y_grad, self: x, out: x_grad}}
