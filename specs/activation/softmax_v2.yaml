# Differs from upstream: The list of axes has one entry. `half_to_float` must be false.
op: SoftmaxV2
summary:
  zh: 沿指定的轴计算Softmax，使各元素的指数之和归一化为1。
  en: Exponentials that are scaled to sum to 1 along an axis.
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 未归一化的得分, en: The unnormalised scores}}
outputs:
  y: {description: {zh: 归一化后的概率, en: The probabilities}}
attrs:
  axes: {type: axis, default: -1, list: true, description: {zh: 归一化所沿的轴, en: The axis to normalise along}}
  half_to_float:   # no attr can change a dtype
    type: bool
    default: false
    choices: [false]
    description: {zh: 是否将FLOAT16的输入输出为FLOAT, en: Whether float16 gives float32}
formula: |
  e = exp(x - amax(x, axes))
  y = e / sum(e, axes)
# If you change the formula, change its gradient's too, or remove this key for a derived one.
backward: {spec: softmax_grad, ports: {softmax: y, grad_softmax: dy, grad_x: dx}}
aclnn: {name: aclnnSoftmax, parameters: [x, axes, y], rename: {x: self, axes: dim, y: out}, cast: true}
