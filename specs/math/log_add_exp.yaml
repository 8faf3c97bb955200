# Differs from upstream: `base`, `scale` and `shift` take only their defaults.
op: LogAddExp
summary:
  zh: 计算两数指数之和的对数，且不会溢出。
  en: The logarithm of the sum of two exponentials, without overflow.
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x1: {shape: broadcast, description: {zh: 第一个操作数, en: The first operand}}
  x2: {shape: broadcast, description: {zh: 第二个操作数, en: The second operand}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
attrs:
  base: {type: float, default: -1.0, choices: [-1.0], description: {zh: 底数，-1表示e, en: "The base, or -1 for e"}}
  scale: {type: float, default: 1.0, choices: [1.0], description: {zh: 输入的缩放系数, en: The factor of the input}}
  shift:
    type: float
    default: 0.0
    choices: [0.0]
    description: {zh: 缩放后加上的偏移, en: The offset that is added after scaling}
formula: y = torch.logaddexp(x1, x2)
aclnn:
  header: aclnn_logaddexp.h
  parameters: [x1, x2, y]
  rename: {x1: self, x2: other, y: out}
  promote: true
