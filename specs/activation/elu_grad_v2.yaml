op: EluGradV2
summary: The gradient of Elu, from its input or, with is_result, from its output.
dtypes: [float16, bfloat16, float32]
inputs: [grads, activations]
outputs: [y]
attrs:
  alpha: {type: float, default: 1.0}
  scale: {type: float, default: 1.0}
  input_scale: {type: float, default: 1.0}
  is_result: {type: bool, default: false}
formula: |
  height = alpha * scale
  curve = activations + height if is_result else height * exp(input_scale * activations)
  y = grads * where(activations <= 0, input_scale * curve, scale)
aclnn:
  name: aclnnEluBackward
  parameters: [grads, alpha, scale, input_scale, is_result, activations, y]
  rename: {grads: gradOutput, activations: selfOrResult, y: gradInput}
  scalars: [alpha, scale, input_scale]
