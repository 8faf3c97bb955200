# The public names of the operators of ops-nn (commit e5c3fa93) and ops-math, for bundled specs with a namesake there.
# `apis` has each function's parameters, without the last two. Where ops-nn's build generates the header, they are
# those of the API's page, and the header has the name that the build gives it.
# `prototype` has the ports and attrs of REG_OP, with '?' on an optional input.

add_rms_norm:
  header: aclnn_add_rms_norm.h
  apis:
    aclnnAddRmsNorm: const aclTensor* x1, const aclTensor* x2, const aclTensor* gamma, double epsilon, aclTensor* yOut, aclTensor* rstdOut, aclTensor* xOut
  prototype: [add_rms_norm_proto.h, 'x1, x2, gamma -> y, rstd, x', 'Float epsilon = 1e-6f']
ascend_anti_quant_v2:
  header: aclnn_ascend_anti_quant.h
  apis:
    aclnnAscendAntiQuant: const aclTensor* x, const aclTensor* scale, const aclTensor* offset, int64_t dstType, bool sqrtMode, const aclTensor* y
ascend_quant_v2:
  header: aclnn_ascend_quant_v3.h
  apis:
    aclnnAscendQuantV3: const aclTensor* x, const aclTensor* scale, const aclTensor* offset, bool sqrtMode, const char* roundMode, int32_t dstType, int32_t axis, const aclTensor* y
batch_norm_v3:
  header: aclnn_batch_norm.h
  apis:
    aclnnBatchNorm: const aclTensor* input, const aclTensor* weight, const aclTensor* bias, aclTensor* runningMean, aclTensor* runningVar, bool training, double momentum, double eps, aclTensor* output, aclTensor* saveMean, aclTensor* saveInvstd
  prototype: [batch_norm_v3_proto.h, 'x, weight, bias, running_mean, running_var -> y, running_mean, running_var, save_mean, save_rstd', 'Float epsilon = 1e-5f', 'Float momentum = 0.1f', 'Bool is_training = true']
bnll:
  prototype: [bnll_proto.h, 'x -> y']
celu:
  prototype: [celu_proto.h, 'x -> y', 'Float alpha1 = 1.0', 'Float alpha2 = 1.0', 'Float alpha3 = 1.0']
celu_v2:
  header: aclnn_celu.h
  apis:
    aclnnCelu: const aclTensor* self, const aclScalar* alpha, aclTensor* out
    aclnnInplaceCelu: aclTensor* selfRef, const aclScalar* alpha
  prototype: [celu_v2_proto.h, 'x -> y', 'Float alpha = 1.0']
confusion_softmax_grad:
  prototype: [confusion_softmax_grad_proto.h, 'grad, x -> y']
dequant_bias:
  header: aclnn_dequant_bias.h
  apis:
    aclnnDequantBias: const aclTensor* x, const aclTensor* weightScale, const aclTensor* activateScaleOptional, const aclTensor* biasOptional, int64_t outputDtype, const aclTensor* out
dynamic_block_quant:
  header: aclnn_dynamic_block_quant.h
  apis:
    aclnnDynamicBlockQuant: const aclTensor* x, double minScale, char* roundModeOptional, int64_t dstType, int64_t rowBlockSize, int64_t colBlockSize, const aclTensor* yOut, const aclTensor* scaleOut
dynamic_quant:
  header: aclnn_dynamic_quant.h
  apis:
    aclnnDynamicQuant: const aclTensor* x, const aclTensor* smoothScalesOptional, const aclTensor* yOut, const aclTensor* scaleOut
dynamic_quant_v2:
  header: aclnn_dynamic_quant_v2.h
  apis:
    aclnnDynamicQuantV2: const aclTensor* x, const aclTensor* smoothScalesOptional, const aclTensor* groupIndexOptional, int64_t dstType, const aclTensor* yOut, const aclTensor* scaleOut, const aclTensor* offsetOut
elu:
  header: aclnn_elu.h
  apis:
    aclnnElu: const aclTensor* self, const aclScalar* alpha, const aclScalar* scale, const aclScalar* inputScale, aclTensor* out
    aclnnInplaceElu: aclTensor* selfRef, const aclScalar* alpha, const aclScalar* scale, const aclScalar* inputScale
  prototype: [elu_proto.h, 'x -> y', 'Float alpha = 1.0', 'Float scale = 1.0', 'Float input_scale = 1.0']
elu_grad:
  prototype: [elu_grad_proto.h, 'grads, activations -> y']
elu_grad_v2:
  header: aclnn_elu_backward.h
  apis:
    aclnnEluBackward: const aclTensor* gradOutput, const aclScalar* alpha, const aclScalar* scale, const aclScalar* inputScale, bool isResult, const aclTensor* selfOrResult, aclTensor* gradInput
  prototype: [elu_grad_v2_proto.h, 'grads, activations -> y', 'Float alpha = 1.0', 'Float scale = 1.0', 'Float input_scale = 1.0', 'Bool is_result = false']
erfinv:
  header: aclnn_erfinv.h
  apis:
    aclnnErfinv: const aclTensor* self, aclTensor* out
    aclnnInplaceErfinv: const aclTensor* selfRef
  prototype: [erfinv_proto.h, 'input_x -> output_y']
fake_quant_affine_cachemask:
  header: aclnn_fake_quant_per_channel_affine_cachemask.h
  apis:
    aclnnFakeQuantPerChannelAffineCachemask: const aclTensor* self, const aclTensor* scale, const aclTensor* zeroPoint, int64_t axis, int64_t quantMin, int64_t quantMax, aclTensor* out, aclTensor* mask
fast_gelu:
  header: aclnn_fast_gelu.h
  apis:
    aclnnFastGelu: const aclTensor* self, aclTensor* out
  prototype: [fast_gelu_proto.h, 'x -> y']
fast_gelu_grad:
  header: aclnn_fast_gelu_backward.h
  apis:
    aclnnFastGeluBackward: const aclTensor* gradOutput, const aclTensor* self, aclTensor* gradInput
  prototype: [fast_gelu_grad_proto.h, 'dy, x -> z']
fast_gelu_v2:
  prototype: [fast_gelu_v2_proto.h, 'x -> y']
fatrelu_mul:
  header: aclnn_fatrelu_mul.h
  apis:
    aclnnFatreluMul: const aclTensor* input, const aclTensor* threshold, const aclTensor* out
  prototype: [fatrelu_mul_proto.h, 'x, threshold -> y']
fused_bias_leaky_relu:
  prototype: [fused_bias_leaky_relu_proto.h, 'x, bias -> y', 'Float negative_slope = 0.2f', 'Float scale = 1.414213562373f']
fused_bias_leaky_relu_grad:
  prototype: [fused_bias_leaky_relu_grad_proto.h, 'y_grad, features -> x_grad', 'Float negative_slope = 0.2f', 'Float scale = 1.414213562373f']
ge_glu_grad_v2:
  header: aclnn_geglu_backward.h
  apis:
    aclnnGeGluV3Backward: const aclTensor* gradOutput, const aclTensor* self, const aclTensor* gelu, int64_t dim, int64_t approximate, bool activateLeft, aclTensor* gradInput
  prototype: [ge_glu_grad_v2_proto.h, 'dy, x, gelu -> dx', 'Int dim = -1', 'Int approximate = 1', 'Bool activate_left = false']
ge_glu_v2:
  header: aclnn_geglu.h
  apis:
    aclnnGeGluV3: const aclTensor* self, int64_t dim, int64_t approximate, bool activateLeft, aclTensor* out, aclTensor* outGelu
  prototype: [ge_glu_v2_proto.h, 'x -> y, gelu', 'Int dim = -1', 'Int approximate = 1', 'Bool activate_left = false']
gelu:
  header: aclnn_gelu.h
  apis:
    aclnnGelu: const aclTensor* self, aclTensor* out
  prototype: [gelu_proto.h, 'x -> y']
gelu_grad:
  header: aclnn_gelu_backward.h
  apis:
    aclnnGeluBackward: const aclTensor* gradOutput, const aclTensor* self, const aclTensor* gradInput
  prototype: [gelu_grad_proto.h, 'dy, x, y -> z']
gelu_grad_v2:
  header: aclnn_gelu_backward_v2.h
  apis:
    aclnnGeluBackwardV2: const aclTensor* gradOutput, const aclTensor* self, char* approximate, aclTensor* gradInput
  prototype: [gelu_grad_v2_proto.h, 'dy, x -> z', 'String approximate = "none"']
gelu_mul:
  header: aclnn_gelu_mul.h
  apis:
    aclnnGeluMul: const aclTensor* input, char* approximateOptional, const aclTensor* out
  prototype: [gelu_mul_proto.h, 'x -> y', 'String approximate = "none"']
gelu_quant:
  header: aclnn_gelu_quant.h
  apis:
    aclnnGeluQuant: const aclTensor* self, const aclTensor* inputScaleOptional, const aclTensor* inputOffsetOptional, const char* approximate, const char* quantMode, const char* roundMode, int64_t dstType, const aclTensor* y, const aclTensor* outScaleOptional
  prototype: [gelu_quant_proto.h, 'x, input_scale?, input_offset? -> y, out_scale', 'String approximate = "none"', 'String quant_mode = "dynamic"', 'Int dst_type = 2', 'String round_mode = "rint"']
gelu_v2:
  header: aclnn_gelu_v2.h
  apis:
    aclnnGeluV2: const aclTensor* x, int64_t approximate, aclTensor* y
  prototype: [gelu_v2_proto.h, 'x -> y', 'String approximate = "none"']
glu:
  header: aclnn_glu.h
  apis:
    aclnnGlu: const aclTensor* self, int64_t dim, const aclTensor* out
  prototype: [glu_proto.h, 'x -> y', 'Int dim = -1']
glu_grad:
  header: aclnn_glu_backward.h
  apis:
    aclnnGluBackward: const aclTensor* gradOut, const aclTensor* self, int64_t dim, const aclTensor* out
  prototype: [glu_grad_proto.h, 'y_grad, x -> x_grad', 'Int dim = -1']
hard_shrink:
  header: aclnn_hardshrink.h
  apis:
    aclnnHardshrink: const aclTensor* self, const aclScalar* lambd, aclTensor* out
  prototype: [hard_shrink_proto.h, 'input_x -> output_y', 'Float lambd = 0.5']
hard_shrink_grad:
  header: aclnn_hardshrink_backward.h
  apis:
    aclnnHardshrinkBackward: const aclTensor* gradOutput, const aclTensor* self, const aclScalar* lambd, aclTensor* gradInput
  prototype: [hard_shrink_grad_proto.h, 'gradients, features -> backprops', 'Float lambd = 0.5']
hard_sigmoid:
  header: aclnn_hardsigmoid.h
  apis:
    aclnnHardsigmoid: const aclTensor* self, aclTensor* out
    aclnnInplaceHardsigmoid: const aclTensor* self
  prototype: [hard_sigmoid_proto.h, 'input_x -> output_y', 'Float alpha = 0.16666666', 'Float beta = 0.5']
hard_sigmoid_grad:
  header: aclnn_hardsigmoid_backward.h
  apis:
    aclnnHardsigmoidBackward: const aclTensor* gradOutput, const aclTensor* self, aclTensor* out
  prototype: [hard_sigmoid_grad_proto.h, 'grads, input_x -> y', 'Float alpha = 0.16666666', 'Float beta = 0.5']
hard_swish:
  header: aclnn_hardswish.h
  apis:
    aclnnHardswish: const aclTensor* self, const aclTensor* out
    aclnnInplaceHardswish: const aclTensor* self
hard_swish_grad:
  header: aclnn_hardswish_backward.h
  apis:
    aclnnHardswishBackward: const aclTensor* gradOutput, const aclTensor* self, aclTensor* out
hard_swish_grad_v2:
  header: aclnn_hardswish_backward_v2.h
  apis:
    aclnnHardswishBackwardV2: const aclTensor* gradOutput, const aclTensor* self, aclTensor* out
  prototype: [hard_swish_grad_v2_proto.h, 'gradOutput, self -> out']
hardtanh_grad:
  header: aclnn_hardtanh_backward.h
  apis:
    aclnnHardtanhBackward: const aclTensor* gradOutput, const aclTensor* self, const aclScalar* min, const aclScalar* max, aclTensor* out
  prototype: [hardtanh_grad_proto.h, 'result, grad -> y', 'Float min_val = -1.0', 'Float max_val = 1.0']
heaviside:
  header: aclnn_heaviside.h
  apis:
    aclnnHeaviside: const aclTensor* input, const aclTensor* values, aclTensor* out
  prototype: [heaviside_proto.h, 'input, values -> output']
layer_norm_grad_v3:
  prototype: [layer_norm_grad_v3_proto.h, 'dy, x, rstd, mean, gamma -> pd_x, pd_gamma, pd_beta', 'ListBool output_mask = {true,true,true}']
layer_norm_v3:
  prototype: [layer_norm_v3_proto.h, 'x, gamma, beta -> y, mean, rstd', 'Int begin_norm_axis = 0', 'Int begin_params_axis = 0', 'Float epsilon = 0.00001f']
leaky_relu:
  header: aclnn_leaky_relu.h
  apis:
    aclnnLeakyRelu: const aclTensor* self, const aclScalar* negativeSlope, aclTensor* out
    aclnnInplaceLeakyRelu: aclTensor* selfRef, const aclScalar* negativeSlope
  prototype: [leaky_relu_proto.h, 'x -> y', 'Float negative_slope = 0.0']
leaky_relu_grad:
  header: aclnn_leaky_relu_backward.h
  apis:
    aclnnLeakyReluBackward: const aclTensor* gradOutput, const aclTensor* self, const aclScalar* negativeSlope, bool selfIsResult, aclTensor* out
  prototype: [leaky_relu_grad_proto.h, 'gradients, features -> backprops', 'Float negative_slope = 0.0']
log_sigmoid:
  header: aclnn_logsigmoid.h
  apis:
    aclnnLogSigmoid: const aclTensor* self, aclTensor* out
  prototype: [log_sigmoid_proto.h, 'x -> y']
log_softmax_grad:
  header: aclnn_logsoftmax_backward.h
  apis:
    aclnnLogSoftmaxBackward: const aclTensor* gradOutput, const aclTensor* output, int64_t dim, aclTensor* out
  prototype: [log_softmax_grad_proto.h, 'grad, x -> y', 'ListInt axis = {-1}']
log_softmax_v2:
  header: aclnn_logsoftmax.h
  apis:
    aclnnLogSoftmax: const aclTensor* self, int64_t dim, aclTensor* out
  prototype: [log_softmax_v2_proto.h, 'logits -> logsoftmax', 'ListInt axes = {-1}']
logsigmoid_grad:
  header: aclnn_logsigmoid_backward.h
  apis:
    aclnnLogSigmoidBackward: const aclTensor* gradOutput, const aclTensor* self, const aclTensor* buffer, aclTensor* gradInput
  prototype: [logsigmoid_grad_proto.h, 'grads, features -> backprops']
mish:
  header: aclnn_mish.h
  apis:
    aclnnMish: const aclTensor* self, aclTensor* out
    aclnnInplaceMish: aclTensor* selfRef
  prototype: [mish_proto.h, 'x -> y']
mish_grad:
  header: aclnn_mish_backward.h
  apis:
    aclnnMishBackward: const aclTensor* gradOutput, const aclTensor* self, aclTensor* gradInput
  prototype: [mish_grad_proto.h, 'grad, x, tanhx? -> x_grad']
mse_loss:
  header: aclnn_mse_loss.h
  apis:
    aclnnMseLoss: const aclTensor* self, const aclTensor* target, int64_t reduction, aclTensor* out
  prototype: [mse_loss_proto.h, 'predict, label -> y', 'String reduction = "mean"']
mse_loss_grad:
  header: aclnn_mse_loss_backward.h
  apis:
    aclnnMseLossBackward: const aclTensor* gradOutput, const aclTensor* self, const aclTensor* target, int64_t reduction, aclTensor* out
  prototype: [mse_loss_grad_proto.h, 'predict, label, dout -> y', 'String reduction = "mean"']
p_relu:
  header: aclnn_prelu.h
  apis:
    aclnnPrelu: const aclTensor* self, const aclTensor* weight, aclTensor* out
  prototype: [p_relu_proto.h, 'x, weight -> y']
quant_max:
  header: aclnn_quant_max.h
  apis:
    aclnnQuantMax: const aclTensor* x, const aclTensor* scale, char* roundMode, int64_t dstType, const aclTensor* y, const aclTensor* amax
relu:
  header: aclnn_relu.h
  apis:
    aclnnRelu: const aclTensor* self, const aclTensor* out
    aclnnInplaceRelu: aclTensor* selfRef
  prototype: [relu_proto.h, 'x -> y']
relu6:
  prototype: [relu6_proto.h, 'x -> y']
relu6_d:
  prototype: [relu6_d_proto.h, 'x -> y', 'Float scale = 1.0']
relu6_grad:
  prototype: [relu6_grad_proto.h, 'gradients, features -> backprops']
relu_grad:
  prototype: [relu_grad_proto.h, 'gradients, features -> backprops']
rms_norm:
  header: aclnn_rms_norm.h
  apis:
    aclnnRmsNorm: const aclTensor* x, const aclTensor* gamma, double epsilon, const aclTensor* yOut, const aclTensor* rstdOut
  prototype: [rms_norm_proto.h, 'x, gamma -> y, rstd', 'Float epsilon = 1e-6f']
rms_norm_grad:
  header: aclnn_rms_norm_grad.h
  apis:
    aclnnRmsNormGrad: const aclTensor* dy, const aclTensor* x, const aclTensor* rstd, const aclTensor* gamma, const aclTensor* dxOut, const aclTensor* dgammaOut
  prototype: [rms_norm_grad_proto.h, 'dy, x, rstd, gamma -> dx, dgamma']
selu:
  header: aclnn_selu.h
  apis:
    aclnnSelu: const aclTensor* self, aclTensor* out
    aclnnInplaceSelu: aclTensor* selfRef
  prototype: [selu_proto.h, 'x -> y']
selu_grad:
  header: aclnn_selu_backward.h
  apis:
    aclnnSeluBackward: const aclTensor* gradOutput, const aclTensor* result, aclTensor* gradInput
  prototype: [selu_grad_proto.h, 'gradients, outputs -> y']
shrink:
  header: aclnn_shrink.h
  apis:
    aclnnShrink: const aclTensor* self, const aclScalar* lambd, const aclScalar* bias, aclTensor* out
  prototype: [shrink_proto.h, 'input_x -> output_y', 'Float lambd = 0.5', 'Float bias = 0.0']
sigmoid:
  header: aclnn_sigmoid.h
  apis:
    aclnnSigmoid: const aclTensor* self, aclTensor* out
    aclnnInplaceSigmoid: aclTensor* selfRef
  prototype: [sigmoid_proto.h, 'x -> y']
sigmoid_grad:
  header: aclnn_sigmoid_backward.h
  apis:
    aclnnSigmoidBackward: const aclTensor* gradOutput, const aclTensor* output, aclTensor* gradInput
  prototype: [sigmoid_grad_proto.h, 'y, dy -> z', 'Bool complex_conj = false']
silu_grad:
  header: aclnn_silu_backward.h
  apis:
    aclnnSiluBackward: const aclTensor* gradOutput, const aclTensor* self, aclTensor* gradInput
  prototype: [silu_grad_proto.h, 'dy, x -> dx']
situ_glu:
  header: aclnn_situ_glu.h
  apis:
    aclnnSituGlu: const aclTensor* x, int64_t dim, double beta, double linearBeta, bool activateLeft, const aclTensor* out
  prototype: [situ_glu_proto.h, 'x -> y', 'Int dim = -1', 'Float beta = 1.0', 'Float linear_beta = 0.0', 'Bool activate_left = true']
situ_glu_grad:
  header: aclnn_situ_glu_grad.h
  apis:
    aclnnSituGluGrad: const aclTensor* gradY, const aclTensor* x, int64_t dim, double beta, double linearBeta, bool activateLeft, const aclTensor* out
  prototype: [situ_glu_grad_proto.h, 'grad_y, x -> grad_x', 'Int dim = -1', 'Float beta = 1.0', 'Float linear_beta = 0.0', 'Bool activate_left = true']
soft_shrink_grad:
  header: aclnn_softshrink_backward.h
  apis:
    aclnnSoftshrinkBackward: const aclTensor* gradOutput, const aclTensor* self, const aclScalar* lambda, aclTensor* gradInput
  prototype: [soft_shrink_grad_proto.h, 'input_grad, input_x -> output_y', 'Float lambd = 0.5']
softmax_cross_entropy_with_logits:
  header: aclnn_softmax_cross_entropy_with_logits.h
  apis:
    aclnnSoftmaxCrossEntropyWithLogits: const aclTensor* features, aclTensor* labels, aclTensor* loss, aclTensor* backprop
  prototype: [softmax_cross_entropy_with_logits_proto.h, 'features, labels -> loss, backprop']
softmax_grad:
  header: aclnn_softmax_backward.h
  apis:
    aclnnSoftmaxBackward: const aclTensor* gradOutput, const aclTensor* output, int64_t dim, aclTensor* out
  prototype: [softmax_grad_proto.h, 'softmax, grad_softmax -> grad_x', 'ListInt axes = {-1}']
softmax_grad_ext:
  prototype: [softmax_grad_ext_proto.h, 'grad, x1, x2 -> y', 'Int axes = 1', 'Bool keep_dims = true']
softmax_v2:
  header: aclnn_softmax.h
  apis:
    aclnnSoftmax: const aclTensor* self, int64_t dim, aclTensor* out
  prototype: [softmax_v2_proto.h, 'x -> y', 'ListInt axes = {-1}', 'Bool half_to_float = false']
softplus:
  prototype: [softplus_proto.h, 'x -> y']
softplus_grad:
  prototype: [softplus_grad_proto.h, 'gradients, features -> backprops']
softplus_v2:
  header: aclnn_softplus.h
  apis:
    aclnnSoftplus: const aclTensor* self, const aclScalar* beta, const aclScalar* threshold, aclTensor* out
  prototype: [softplus_v2_proto.h, 'x -> y', 'Float beta = 1.0', 'Float threshold = 20.0']
softplus_v2_grad:
  header: aclnn_softplus_backward.h
  apis:
    aclnnSoftplusBackward: const aclTensor* gradOutput, const aclTensor* self, const aclScalar* beta, const aclScalar* threshold, aclTensor* gradInput
  prototype: [softplus_v2_grad_proto.h, 'input_gradients, input_features -> output_backprops', 'Float beta = 1.0', 'Float threshold = 20.0']
softshrink:
  header: aclnn_softshrink.h
  apis:
    aclnnSoftshrink: const aclTensor* self, const aclScalar* lambd, aclTensor* out
softsign:
  prototype: [softsign_proto.h, 'x -> y']
softsign_grad:
  prototype: [softsign_grad_proto.h, 'gradients, features -> output']
squared_relu:
  header: aclnn_squared_relu.h
  apis:
    aclnnSquaredRelu: const aclTensor* input, const aclTensor* out
  prototype: [squared_relu_proto.h, 'x -> y']
swi_glu:
  header: aclnn_swi_glu.h
  apis:
    aclnnSwiGlu: const aclTensor* x, int64_t dim, const aclTensor* out
  prototype: [swi_glu_proto.h, 'x -> y', 'Int dim = -1']
swi_glu_grad:
  header: aclnn_swi_glu_grad.h
  apis:
    aclnnSwiGluGrad: const aclTensor* yGrad, const aclTensor* x, int64_t dim, const aclTensor* out
  prototype: [swi_glu_grad_proto.h, 'y_grad, x -> x_grad', 'Int dim = -1']
swi_glu_quant:
  header: aclnn_swi_glu_quant.h
  apis:
    aclnnSwiGluQuant: const aclTensor* x, const aclTensor* smoothScalesOptional, const aclTensor* offsetsOptional, const aclTensor* groupIndexOptional, bool activateLeft, char* quantModeOptional, const aclTensor* yOut, const aclTensor* scaleOut
swish:
  header: aclnn_swish.h
  apis:
    aclnnSwish: const aclTensor* self, const aclScalar* betaOptional, aclTensor* out
  prototype: [swish_proto.h, 'x -> y', 'Float scale = 1.0']
swish_grad:
  header: aclnn_swish_backward.h
  apis:
    aclnnSwishBackward: const aclTensor* gradOutput, const aclTensor* self, const aclScalar* betaOptional, aclTensor* gradInput
  prototype: [swish_grad_proto.h, 'grad, x, y -> grad_x', 'Float scale = 1.0']
threshold:
  prototype: [threshold_relu_proto.h, 'x -> y', 'Float threshold = 0.0']
threshold_grad_v2_d:
  header: aclnn_threshold_backward.h
  apis:
    aclnnThresholdBackward: const aclTensor* gradOutput, const aclTensor* self, const aclScalar* threshold, aclTensor* out
  prototype: [threshold_grad_v2_d_proto.h, 'gradients, features -> backprops', 'Float threshold']
threshold_v2:
  prototype: [threshold_v2_proto.h, 'x, threshold, value? -> y']
arg_max_v2:
  header: aclnn_argmax.h
  apis:
    aclnnArgMax: const aclTensor* self, int64_t dim, bool keepdim, aclTensor* out
arg_min:
  header: aclnn_argmin.h
  apis:
    aclnnArgMin: const aclTensor* self, int64_t dim, bool keepdim, aclTensor* out
layer_norm_v4:
  header: aclnn_layer_norm.h
  apis:
    aclnnLayerNorm: const aclTensor* input, const aclIntArray* normalizedShape, const aclTensor* weightOptional, const aclTensor* biasOptional, double eps, aclTensor* out, aclTensor* meanOutOptional, aclTensor* rstdOutOptional
  prototype: [layer_norm_v4_proto.h, 'x, normalized_shape, gamma?, beta? -> y, mean, rstd', 'Float epsilon = 0.00001f']
reduce_all:
  header: aclnn_all.h
  apis:
    aclnnAll: const aclTensor* self, const aclIntArray* dim, bool keepdim, aclTensor* out
reduce_any:
  header: aclnn_any.h
  apis:
    aclnnAny: const aclTensor* self, const aclIntArray* dim, bool keepdim, aclTensor* out
reduce_log_sum:
  header: aclnn_reduce_log_sum.h
  apis:
    aclnnReduceLogSum: const aclTensor* data, const aclIntArray* axes, bool keepDims, bool noopWithEmptyAxes, aclTensor* reduce
reduce_log_sum_exp:
  header: aclnn_logsumexp.h
  apis:
    aclnnLogSumExp: const aclTensor* self, const aclIntArray* dim, bool keepDim, aclTensor* out
reduce_max:
  header: aclnn_amax.h
  apis:
    aclnnAmax: const aclTensor* self, const aclIntArray* dim, bool keepDim, aclTensor* out
  prototype: [reduce_max_proto.h, 'x, axes -> y', 'Bool keep_dims = false', 'Bool noop_with_empty_axes = true']
reduce_mean:
  header: aclnn_mean.h
  apis:
    aclnnMean: const aclTensor* self, const aclIntArray* dim, bool keepDim, aclDataType dtype, aclTensor* out
  prototype: [reduce_mean_proto.h, 'x, axes -> y', 'Bool keep_dims = false', 'Bool noop_with_empty_axes = true']
reduce_min:
  header: aclnn_amin.h
  apis:
    aclnnAmin: const aclTensor* self, const aclIntArray* dim, bool keepDim, aclTensor* out
  prototype: [reduce_min_proto.h, 'x, axes -> y', 'Bool keep_dims = false', 'Bool noop_with_empty_axes = true']
reduce_nansum:
  header: aclnn_reduce_nansum.h
  apis:
    aclnnReduceNansum: const aclTensor* self, const aclIntArray* dim, bool keepDim, aclDataType dtype, aclTensor* out
reduce_sum:
  header: aclnn_reduce_sum.h
  apis:
    aclnnReduceSum: const aclTensor* self, const aclIntArray* dims, bool keepDims, aclDataType dtype, aclTensor* out
  prototype: [reduce_sum_proto.h, 'x, axes -> y', 'Bool keep_dims = false', 'Bool noop_with_empty_axes = true']
