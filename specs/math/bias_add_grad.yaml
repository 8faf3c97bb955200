# Differs from upstream: No integer dtypes. Channels are always last.
op: BiasAddGrad
summary:
  zh: BiasAdd的反向传播：对通道以外的各轴求和。
  en: "The gradient of BiasAdd for its bias: the sum over all axes but the channels."
category: math
dtypes: [float16, bfloat16, float32]
inputs:
  x: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
outputs:
  y: {keepdims: false, description: {zh: 偏置的梯度, en: The gradient of the bias}}
attrs:
  data_format:
    type: string
    default: NHWC
    choices: [NHWC]
    description: {zh: 数据排布，通道位于最后一轴, en: "The layout, in which the channels are the last axis"}
formula: y = sum(x, others(-1))
aclnn: false
