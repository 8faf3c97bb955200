# Differs from upstream: A NaN beside a 0 stays NaN, as in PyTorch.
op: Xlogy
summary:
  zh: 计算`x1`乘以`x2`的对数，`x1`为0时结果为0。
  en: Multiplies `x1` by the logarithm of `x2`, and gives 0 where `x1` is 0.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x1: {shape: broadcast, description: {zh: 第一个操作数, en: The first operand}}
  x2: {shape: broadcast, description: {zh: 第二个操作数, en: The second operand}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
formula: y = torch.xlogy(x1, x2)
aclnn:
  name: aclnnXLogYTensor
  rename: {x1: self, x2: other, y: out}
  inplace: true
  promote: true
