# The ports that the released `opgen derive` wrote, as inputs -> outputs. Do not edit.
# A formula has the inputs x and w, the output y and the attr `axis`, unless it names others.
bundled:
  bnll: dy, x -> dx
  celu: dy, x -> dx
  celu_v2: dy, x -> dx
  confusion_softmax_grad: dy, grad, x -> dgrad, dx
  elu: dy, x -> dx
  elu_grad: dy, grads, activations -> dgrads, dactivations
  elu_grad_v2: dy, grads, activations -> dgrads, dactivations
  erfinv: dy, x -> dx
  fast_gelu: dy, x -> dx
  fast_gelu_grad: dz, dy, x -> ddy, dx
  fast_gelu_v2: dy, x -> dx
  fatrelu_mul: doutput, input, threshold scalar -> dinput
  fused_bias_leaky_relu: dy, x, bias -> dx, dbias
  ge_glu_grad_v2: ddx, dy, x, gelu -> ddy, dx, dgelu
  ge_glu_v2: dy, dgelu, x -> dx
  gelu: dy, x -> dx
  gelu_mul: doutput, input -> dinput
  gelu_v2: dy, x -> dx
  glu: dy, x -> dx
  glu_grad: dout, grad_out, self -> dgrad_out, dself
  hard_shrink: dout, self -> dself
  hard_shrink_grad: dbackprops, gradients, features -> dgradients, dfeatures
  hard_sigmoid: doutput_y, input_x -> dinput_x
  hard_sigmoid_grad: dy, grads, input_x -> dgrads, dinput_x
  hard_swish: dy, x -> dx
  hard_swish_grad: dgrad_input, grad_output, self -> dgrad_output, dself
  hard_swish_grad_v2: dout, gradOutput, self -> dgradOutput, dself
  hardtanh_grad: dy, result, grad -> dresult, dgrad
  heaviside: doutput, input, values scalar_or_same -> dinput
  leaky_relu: dy, x -> dx
  log_sigmoid: dy, x -> dx
  log_softmax_grad: dy, grad, x -> dgrad, dx
  log_softmax_v2: dlogsoftmax, logits -> dlogits
  mish: dy, x -> dx
  mish_grad: dx_grad, grad, x, tanhx optional -> dgrad, dx, dtanhx
  p_relu: dy, x, weight scalar_or_vector axis=1 -> dx
  p_relu_grad_update: ddx, dupdate, grads, features, weights scalar_or_vector axis=1 -> dgrads, dfeatures
  relu: dy, x -> dx
  relu6: dy, x -> dx
  relu6_d: dy, x -> dx
  selu: dy, x -> dx
  selu_grad: dy, gradients, outputs -> dgradients, doutputs
  shrink: doutput_y, input_x -> dinput_x
  sigmoid: dy, x -> dx
  sigmoid_grad: dz, y, dy -> grad_y, ddy
  situ_glu: dy, x -> dx
  situ_glu_grad: dgrad_x, grad_y, x -> dgrad_y, dx
  soft_shrink_grad: doutput_y, input_grad, input_x -> dinput_grad, dinput_x
  softmax_cross_entropy_with_logits: dloss, dbackprop, features, labels -> dfeatures, dlabels
  softmax_grad: dgrad_x, softmax, grad_softmax -> dsoftmax, dgrad_softmax
  softmax_grad_ext: dy, grad, x1, x2 scalar_or_same -> dgrad, dx1
  softmax_v2: dy, x -> dx
  softplus: dy, x -> dx
  softplus_v2: dy, x -> dx
  softshrink: dy, x -> dx
  softsign: dy, x -> dx
  softsign_grad: doutput, gradients, features -> dgradients, dfeatures
  squared_relu: doutput, input -> dinput
  swi_glu: dy, x -> dx
  swi_glu_grad: dx_grad, y_grad, x -> dy_grad, dx
  swish: dy, x -> dx
  swish_grad: dgrad_x, grad, x, y -> dgrad, dx, dy
  threshold: dy, x -> dx
  threshold_v2: dy, x, threshold scalar, value scalar optional -> dx
formulas:
  - ports: dy, x, w -> dx, dw
    formulas:
      - "y = x ** w + 2 ** x + w ** -2 + x ** 1 + w ** 0"
      - "y = x / (1 + exp(-w)) + w * exp(x) / (exp(x) + 1)"
      - "y = x - tanh(x) + w / sqrt(w * w + 3) + x / (x + 5)"
      - "y = max(x, 0) + log1p(exp(-abs(x))) + (min(w, 0) - log1p(exp(-abs(w))))"
      - "y = where(x > 0, log(x * w + 9), 0) + where(w > 1, sqrt(x * w + 9), 0) - where(w < x, x * w + 9, w)"
      - "c = x - mean(x, -1); y = c * rsqrt(mean(c * c, -1) + 0.01) * w"
      - "y = x * rsqrt(mean(x ** 2, 1) + 1e-6) + mean(w, 1)"
      - "m = amax(x, 0); y = m + log(sum(exp(x - m) * w * w, 0))"
      - "m = amax(x, 0); y = log(sum(exp(x - m), 0)) * w"
      - "e = exp((x - amax(x, 1)) / 0.7); r = 1 / sum(e, 1); y = log(r * e) * w"
      - "e = exp((x - amax(x, 1)) * w); y = e / sum(e, 1)"
      - "e = where(w > -1.5, exp(x - amax(x, -1)), 0); y = e / sum(e, -1)"
      - "y = sum(x - amin(w, -1), -1)"
      - "y = mean(x * w, -1)"
      - "y = where(w > 0, mean(x, -1), 0)"
      - "a, b = split(x, 1); y = a + b"
      - "a, b = split(x, 1); y = a * b + w"
      - "a, b = split(exp(x) * w, 1); y = where(a > 0, b, 0)"
      - "a, b = split(x, 0); y = concat(b * w, a, 0) * x"
      - "y = where(concat(x, w, -1) > 0, tanh(concat(w, x * w, -1)), 0)"
      - "a, b = split(x, 0); y = floor(a) * w"
      - "a, b = split(sqrt(x), -1); y = where(a > 0, a, 0)"
      - "y = relu(x)"
      - "y = max(x, 0)"
      - "y = max(0, x)"
      - "y = min(max(x, 0), 6)"
      - "y = clip(x, 0, 6)"
      - "y = x.relu().clamp(max=6)"
      - "y = torch.clamp_min(x, w)"
      - "y = np.maximum(x, 1)"
      - "y = max(x, w)"
      - "y = min(x, w) * x"
      - "y = max(x, x)"
      - "y = max(0, x) + min(0, exp(x) - 1)"
      - "y = max(x, 0) + log(1 + exp(-abs(x)))"
      - "y = abs(x)"
      - "y = where(x >= w, x, 2 * w)"
      - "y = amax(x * w, -1) * w"
      - "y = amin(w, -1) + x"
      - "y = abs(x) ** (w * w)"
      - "y = where(x > 0, sqrt(x), 0)"
      - "y = where(x > 0, log(x), x)"
      - "y = where(x > 1, x, exp(x) - 1)"
      - "r = sqrt(x); y = where(x > 3, r, 0) + where(x == 1, 2 * r, 0)"
      - "y = x + where(x != 0, 1 / x, 0)"
      - "y = where(x > 0, sqrt(sum(x, -1)), 0)"
      - "y = sqrt(max(x, 0))"
      - "y = sigmoid(x)"
      - "y = 1 / (1 + exp(-x))"
      - "y = exp(x) / (1 + exp(x))"
      - "y = x / (1 + exp(-x))"
      - "y = tanh(x)"
      - "y = x - tanh(x)"
      - "y = log(1 + exp(x))"
      - "y = log(sigmoid(x))"
      - "y = exp(x) - 1"
      - "y = x / (1 + abs(x))"
      - "y = x / sqrt(1 + x ** 2)"
      - "y = 1e8 / x"
      - "y = -(-x) * 1 + 0"
      - "y = x * x + 3 * x"
      - "y = x - clip(x, -1, 1)"
      - "y = where(x > 0, x, 0.1 * x)"
      - "y = x / 3"
      - "gate = sigmoid(x); y = x * gate"
      - "x = x - 1; x = exp(x); y = x"
      - "dy = exp(x); pi = erf(dy); y = pi"
      - "e = exp(x - amax(x, axis)); y = e / sum(e, axis)"
      - "y = exp(concat(x, 2 * x, axis))"
      - "y = x - mean(x, axis)"
      - "a, b = split(x, axis); y = a * sigmoid(a) * b"
      - "y = log(sum(exp(x), -1))"
  - ports: dy broadcast, x, w -> dx, dw
    formulas:
      - "y = sum(x * w, -1)"
      - "y = sum(x * w, 0)"
  - ports: dy broadcast, x, w vector axis=0 -> dx
    formulas: ["y = sum(x * w, 0)"]
    inputs: {x: {}, w: {shape: vector}}
  - ports: dy, x, w -> dx, dw
    formulas: ["y = sum(x * w, -1)"]
    outputs: {y: {keepdims: false}}
  - ports: grad_o, x, dx -> grad_x, ddx
    formulas: ["o = x * dx"]
    inputs: [x, dx]
    outputs: [o]
  - ports: dx, dw, x, w -> dx, dw
    formulas: ["x, w = w, 2 * x"]
    outputs: [x, w]
  - ports: dy float32, x, mask bool, w vector, b optional -> dx, db
    formulas: ["y = where(mask, x * w, b if present(b) else 0); hit = x > 0"]
    inputs: {x: {}, mask: {dtypes: [bool]}, w: {shape: vector}, b: {optional: true}}
    outputs: {y: {dtypes: [float32]}, hit: {dtypes: [bool]}}
  - ports: dy broadcast, w scalar, x -> dx
    formulas: ["y = sum(x * x, -1) * w"]
    inputs: {w: {shape: scalar}, x: {}}
  - ports: dx, x, w broadcast -> dx
    formulas: ["x = x * w"]
    inputs: {x: {}, w: {shape: broadcast}}
    outputs: [x]
  - ports: dx, x broadcast, w broadcast, b -> db
    formulas: ["x = x * w + b"]
    inputs: {x: {shape: broadcast}, w: {shape: broadcast}, b: {}}
    outputs: [x]
  - ports: dy scalar, x scalar, w scalar -> dx, dw
    formulas: ["y = x * w"]
    inputs: {x: {shape: scalar}, w: {shape: scalar}}
  - ports: dy, x, w scalar_or_vector axis=1 -> dx
    formulas: ["y = x * w"]
    inputs: {x: {shape: broadcast}, w: {shape: scalar_or_vector, axis: 1}}
  - ports: dy, w scalar_or_same float16|float32, x -> dx
    formulas: ["y = x * w"]
    inputs: {w: {shape: scalar_or_same, dtypes: [float16, float32]}, x: {}}
  - ports: dy, x, w -> dx, dw
    formulas: ["y = sum(x, -1) if flag else x"]
    attrs: {flag: {type: bool}}
