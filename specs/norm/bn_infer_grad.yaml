# Differs from upstream: Channels are always on axis 1.
op: BNInferGrad
summary:
  zh: 推理模式批归一化的反向传播，通道位于第1轴。
  en: The gradient of a batch norm in inference, with the channels on axis 1.
category: norm
dtypes: [float16, bfloat16, float32]
inputs:
  grads: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  scale: {shape: vector, axis: 1, dtypes: [float32], description: {zh: 缩放系数, en: The scale}}
  batch_variance: {shape: vector, axis: 1, dtypes: [float32], description: {zh: 方差, en: The variance}}
outputs:
  x_backprop: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
attrs:
  epsilon:
    type: float
    default: 1e-4
    description: {zh: 用于避免除零的小量, en: A small number that avoids a division by zero}
formula: x_backprop = grads * (scale * rsqrt(batch_variance + epsilon))
aclnn: false
