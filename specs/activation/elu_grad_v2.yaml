# Differs from upstream: Only the API refuses a negative `alpha` with `is_result`.
# Since the first release: A negative `alpha` with `isResult` is refused.
op: EluGradV2
summary:
  zh: Elu的反向传播，根据正向的输入计算其梯度；`is_result`为true时改用正向的输出。
  en: The gradient of Elu, from its input or, with `is_result`, from its output.
dtypes: [float16, bfloat16, float32]
inputs:
  grads: {description: {zh: 正向输出的梯度, en: The gradient of the forward output}}
  activations: {description: {zh: 正向的输入或输出, en: The forward input or output}}
outputs:
  y: {description: {zh: 正向输入的梯度, en: The gradient of the forward input}}
attrs:
  alpha: {type: float, default: 1.0, description: {zh: 负半轴的饱和幅度, en: The depth at which the curve levels off}}
  scale: {type: float, default: 1.0, description: {zh: 输出的缩放系数, en: The factor on the output}}
  input_scale:
    type: float
    default: 1.0
    description: {zh: 负半轴上输入的缩放系数, en: The factor on a negative input}
  is_result:
    type: bool
    default: false
    description: {zh: 传入的`activations`是否为正向的输出, en: Whether `activations` is the output}
formula: |
  height = alpha * scale
  curve = activations + height if is_result else height * exp(input_scale * activations)
  y = grads * where(activations <= 0, input_scale * curve, scale)
aclnn:
  name: aclnnEluBackward
  parameters: [grads, alpha, scale, input_scale, is_result, activations, y]
  rename: {grads: gradOutput, activations: selfOrResult, y: gradInput}
  scalars: [alpha, scale, input_scale]
  refuses: [is_result and alpha < 0]
  cast: true
