# Differs from upstream: Channels are always last.
op: BiasAdd
summary:
  zh: 为每个通道加上偏置。
  en: Adds a bias to each channel.
category: math
dtypes: [float16, bfloat16, float32, int32, int64]
inputs:
  x: {description: {zh: 输入张量, en: The input}}
  bias: {shape: vector, axis: -1, description: {zh: 各通道的偏置, en: The shift of each channel}}
outputs:
  y: {description: {zh: 计算结果, en: The result}}
attrs:
  data_format:
    type: string
    default: NHWC
    choices: [NHWC]
    description: {zh: 数据排布，通道位于最后一轴, en: "The layout, in which the channels are the last axis"}
formula: y = x + bias
aclnn: false
