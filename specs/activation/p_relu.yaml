# Differs from upstream: `weight` has one element, or one for each position of axis 1, as [C] or [1, C, 1, 1]. ops-nn
#   takes any shape that broadcasts.
op: PRelu
summary:
  zh: 带参数的ReLU（PReLU）：负半轴的斜率由张量给出，可按通道取不同的值。
  en: A leaky ReLU whose slope is a tensor, with one value or one for each channel.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  weight:
    shape: scalar_or_vector
    axis: 1
    description: {zh: 负半轴的斜率，各通道共用一个或每个通道一个, en: The slope below zero for all channels or for each}
outputs:
  y: {description: {zh: 激活后的结果, en: The activated values}}
formula: y = where(x > 0, x, weight * x)
aclnn: {name: aclnnPrelu, rename: {x: self, y: out}, promote: true}
