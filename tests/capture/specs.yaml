# For `opgen import models.py:NAME` with these arguments, the spec from its inputs on.
llama --shape 8,64: |
  inputs:
    hidden_states: {}
    weight: {shape: vector}
  outputs: [y]
  attrs:
    variance_epsilon: {type: float, default: 1e-06}
  formula: |
    variance = mean(hidden_states ** 2, -1)
    hidden_states = hidden_states * rsqrt(variance + variance_epsilon)
    y = weight * round_io(hidden_states)
AddRMSNorm(64) --shape x=8,64 --shape residual=8,64: |
  inputs:
    x: {}
    residual: {optional: true}
    weight: {shape: vector}
  outputs:
    x_out: {}
    residual_out: {optional: true}
  attrs:
    variance_epsilon: {type: float, default: 1e-06}
  formula: |
    t = x + residual
    x = t if present(residual) else x
    x = x * rsqrt(mean(x ** 2, -1) + variance_epsilon)
    x_out = round_io(x) * weight
    residual_out = t if present(residual) else 0
ChannelsFirstNorm(3) --shape 3,3,3,3: |
  inputs:
    x: {}
    weight: {shape: vector, axis: 1}
    bias: {shape: vector, axis: 1}
  outputs: [y]
  attrs:
    eps: {type: float, default: 1e-06}
  formula: |
    u = mean(x, 1)
    t = x - u
    s = mean(t ** 2, 1)
    x = t / sqrt(s + eps)
    y = weight * x + bias
PermutedNorm(3) --shape 2,3,4,5: |
  inputs:
    x: {}
    weight: {shape: vector, axis: 1}
    bias: {shape: vector, axis: 1}
  outputs: [y]
  attrs:
    eps: {type: float, default: 1e-05}
  formula: |
    centered = x - mean(x, 1)
    y = centered * rsqrt(mean(centered * centered, 1) + eps) * weight + bias
ScaleNorm(64) --shape 2,8,64: |
  inputs:
    x: {}
    g: {shape: scalar}
  outputs: [y]
  attrs:
    dim: {type: int, default: 64}
  formula: |
    y = x / clamp_min(sqrt(sum(x * x, -1)), 1e-12) * dim ** 0.5 * g
Capped --shape 1,8,64: |
  inputs:
    x: {}
    offset: {shape: broadcast}
  outputs: [y]
  attrs:
    softcap: {type: float, default: 50.0}
  formula: |
    x_a, x_b = split(x, -1)
    y = tanh(x_a / softcap) * x_b + offset
sequence --shape 8,64: |
  inputs:
    input: {}
    weight: {shape: trailing}
    bias: {shape: trailing}
  outputs: [y]
  attrs:
    eps: {type: float, default: 1e-05}
  formula: |
    centered = input - mean(input, axes(weight))
    y = gelu(centered * rsqrt(mean(centered * centered, axes(weight)) + eps) * weight + bias)
batch_norm --shape 2,3,4,5: |
  inputs:
    input: {}
    weight: {shape: vector, axis: 1}
    bias: {shape: vector, axis: 1}
    running_mean: {shape: vector, axis: 1}
    running_var: {shape: vector, axis: 1}
  outputs: [y]
  attrs:
    eps: {type: float, default: 1e-05, min: 0.0}
  formula: |
    y = (input - running_mean) * rsqrt(running_var + eps) * weight + bias
layer_norm --shape x=8,64 --shape weight=64 --shape bias=64: |
  inputs:
    x: {}
    weight: {shape: vector, optional: true}
    bias: {shape: vector, optional: true}
  outputs: [y]
  attrs:
    eps: {type: float, default: 1e-05}
  formula: |
    mean = mean(x, -1)
    var = var(x, -1, correction=0)
    y = (x - mean) / sqrt(var + eps)
    y = y * weight if present(weight) else y
    y = y + bias if present(bias) else y
modulate --shape x=2,8,64 --shape 2,64: |
  inputs:
    x: {}
    shift: {shape: reduced, axis: 1}
    scale: {shape: reduced, axis: 1}
  outputs: [y]
  formula: |
    y = x * (1 + scale) + shift
gated --shape 8,64: |
  inputs: [x]
  outputs: [y]
  attrs:
    activation: {type: string, default: silu, choices: [silu, gelu, relu]}
    dim: {type: axis, default: -1}
  formula: |
    gate, up = split(x, dim)
    t = gelu(gate) if activation == 'gelu' else relu(gate)
    y = (silu(gate) if activation == 'silu' else t) * up
gelu_and_mul --shape 8,64: |
  inputs: [x]
  outputs: [y]
  attrs:
    approximate: {type: string, default: none, choices: [none, tanh]}
  formula: |
    x_a, x_b = split(x, -1)
    y = gelu(x_a, approximate=approximate) * x_b
bias_gelu --shape bias=64 --shape y=8,64: |
  inputs:
    bias: {shape: trailing}
    y: {}
  outputs: [out]
  formula: |
    out = gelu(bias + y)
rotary --shape x=2,4,8,16 --shape 2,8,16: |
  inputs:
    x: {}
    cos: {shape: reduced, axis: 1}
    sin: {shape: reduced, axis: 1}
  outputs: [y]
  formula: |
    x1, x2 = split(x, -1)
    y = x * cos + concat(-x2, x1, -1) * sin
soft_cap --shape 8,64: |
  inputs: [logits]
  outputs: [y]
  attrs:
    cap: {type: float, default: 30.0, min: 0}
  formula: |
    y = cap * tanh(logits / cap) if cap != 0 else logits
masked_softmax --shape scores=2,4,8,8 --shape mask=2,1,8,8:bool: |
  inputs:
    scores: {}
    mask: {shape: broadcast, dtypes: [bool]}
  outputs: [y]
  attrs:
    scale: {type: float, default: 1.0}
    dim: {type: axis, default: -1}
  formula: |
    scores = masked_fill(scale * scores, not mask, torch.finfo(scores.dtype).min)
    y = softmax(scores, dim)
masked_mean --shape hidden=2,8,64 --shape mask=2,8:int64: |
  inputs:
    hidden: {}
    mask: {shape: reduced, axis: -1, dtypes: [int64]}
  outputs:
    y: {keepdims: false}
  formula: |
    weights = round_io(mask)
    y = sum(hidden * weights, 1) / clamp_min(sum(weights, 1), 1e-09)
focal_loss --shape 8,64 --dtype float32: |
  inputs: [inputs, targets]
  outputs: [loss]
  attrs:
    alpha: {type: float, default: 0.25}
    gamma: {type: float, default: 2.0}
    reduction: {type: string, default: none, choices: [mean, sum, none]}
  formula: |
    p = sigmoid(inputs)
    t = 1 - targets
    ce_loss = t * softplus(inputs) + targets * softplus(-inputs)
    p_t = p * targets + (1 - p) * t
    loss = ce_loss * (1 - p_t) ** gamma
    alpha_t = alpha * targets + (1 - alpha) * t
    loss = alpha_t * loss if alpha >= 0 else loss
    t2 = sum(loss) if reduction == 'sum' else loss
    loss = mean(loss) if reduction == 'mean' else t2
huber --shape 8,64: |
  inputs: [input, target]
  outputs: [y]
  attrs:
    delta: {type: float, default: 1.0}
    reduction: {type: string, default: mean, choices: [mean, sum, none]}
  formula: |
    error = abs(input - target)
    loss = where(error < delta, 0.5 * error * error, delta * (error - 0.5 * delta))
    y = mean(loss) if reduction == 'mean' else sum(loss) if reduction == 'sum' else loss
dice_loss --shape 2,3,4,5: |
  inputs: [pred, target]
  outputs: [y]
  attrs:
    smooth: {type: float, default: 1.0}
  formula: |
    intersection = sum(pred * target, axes_from(1))
    t = sum(pred, axes_from(1)) + sum(target, axes_from(1)) + smooth
    y = 1 - mean((2 * intersection + smooth) / t)
distillation --shape 8,64: |
  inputs: [student, teacher]
  outputs: [y]
  attrs:
    T: {type: float, default: 2.0}
  formula: |
    t = softmax(teacher / T, 1)
    y = sum(where(t == 0, 0, t * (log(t) - log_softmax(student / T, 1)))) / size(0) * T * T
total --shape 2,3,4: |
  inputs: [x]
  outputs:
    y: {keepdims: keepdim}
  attrs:
    dims: {type: axes, default: [0, 2]}
    keepdim: {type: bool, default: false}
  formula: |
    y = logsumexp(x, dims)
adamw --shape 8,64: |
  inputs: [param, grad, exp_avg, exp_avg_sq]
  outputs: [param, exp_avg, exp_avg_sq]
  attrs:
    step: {type: int}
    lr: {type: float, default: 0.001}
    betas: {type: float, list: true, default: [0.9, 0.999]}
    eps: {type: float, default: 1e-08}
    maximize: {type: bool, default: false}
  formula: |
    grad = -grad if maximize else grad
    exp_avg = exp_avg + (1 - betas[0]) * (grad - exp_avg)
    exp_avg_sq = betas[1] * exp_avg_sq
    exp_avg_sq = exp_avg_sq + (1 - betas[1]) * grad * grad
    step_size = lr / (1 - betas[0] ** step)
    denom = sqrt(exp_avg_sq) / sqrt(1 - betas[1] ** step) + eps
    param = param - step_size * exp_avg / denom
amsgrad --shape 8,64: |
  inputs: [p, g, v, peak]
  outputs: [p, v, peak]
  attrs:
    lr: {type: float}
    step: {type: int, default: 1}
  formula: |
    v = 0.999 * v + 0.001 * g * g
    peak = max(peak, v)
    p = p - lr * g / (1 - 0.9 ** step) / (sqrt(peak) + 1e-08)
quantize --shape 8,64: |
  inputs: [x]
  outputs:
    q: {dtypes: [int8]}
    scale: {dtypes: [float32], keepdims: false}
  attrs:
    bits: {type: int, default: 8}
  formula: |
    qmax = 2 ** (bits - 1) - 1
    scale = clamp_min(amax(abs(x), -1), 1e-08) / qmax
    q = clip(round(x / scale), -qmax, qmax)
dequantize --shape q=8,64:int8 --shape scale=8,1 --shape zero_point=8,1: |
  inputs:
    q: {dtypes: [int8]}
    scale: {shape: broadcast}
    zero_point: {shape: broadcast}
  outputs: [y]
  formula: |
    y = (round_io(q) - zero_point) * scale
repeated --shape 8: |
  inputs: [x]
  outputs: [y]
  attrs:
    times: {type: int, default: 2, choices: [2]}
  formula: |
    x = tanh(x)
    y = tanh(x)
averaged --shape 8,64: |
  inputs: [x]
  outputs:
    y: {keepdims: false}
  formula: |
    y = 1.0 / size(-1) * sum(x, -1)
by_rows_and_columns --shape x=8,8 --shape 8: |
  inputs:
    x: {}
    rows: {shape: reduced, axis: -1}
    columns: {shape: trailing}
  outputs: [y]
  formula: |
    y = x * rows + columns
down_columns --shape 2,4,4: |
  inputs: [x]
  outputs: [y]
  formula: |
    y = softmax(x, -2)
cases --shape x=6,4,16 --shape cos=6,8 --dtype float32: |
  inputs:
    x: {}
    cos: {shape: reduced, axis: 1}
  outputs: [y]
  attrs:
    layout: {type: int, default: 0, choices: [0]}
    pairs: {type: string, default: half}
    count: {type: int, default: 3, min: 1}
  formula: |
    a, b = split(x, -1, interleaved=pairs == 'interleaved')
    y = (a - b) * cos / count
layer.normalize --shape 4,16: |
  inputs:
    q: {}
    k: {}
    q_norm_weight: {shape: trailing}
    k_norm_weight: {shape: trailing}
  outputs: [y, y2]
  attrs:
    q_norm_eps: {type: float, default: 1e-06}
    k_norm_eps: {type: float, default: 1e-05}
  formula: |
    y = q * rsqrt(mean(q * q, axes(q_norm_weight)) + q_norm_eps) * q_norm_weight
    y2 = k * rsqrt(mean(k * k, axes(k_norm_weight)) + k_norm_eps) * k_norm_weight
spread --shape 4,8: |
  inputs: [x]
  outputs: [y]
  formula: |
    y = expand_as(mean(x, -1), x)
by_index --shape logits=8,64 --shape target=8:int64 --shape weight=64 --dtype float32: |
  inputs:
    logits: {}
    target: {shape: reduced, axis: 1, dtypes: [int64]}
    weight: {shape: trailing}
  outputs:
    loss: {keepdims: false}
    guess: {dtypes: [int64], keepdims: false}
    margin: {keepdims: false}
  formula: |
    best = amax(logits, 1)
    log_total = log(sum(exp(logits - best), 1))
    margin = best - take(logits, target, 1)
    t = log_total * mean(expand_as(weight, logits), 1) + mean(weight * (best - logits), 1)
    t2 = (1 - 0.25) * (take(weight, target, 1) * (log_total + margin)) + 0.25 * t
    loss = where(target == -100, 0, t2)
    guess = argmax(logits, 1)
rotate_pairs --shape x=6,16 --shape cos=6,8 --shape sin=6,8 --dtype float32: |
  inputs: [x, cos, sin]
  outputs: [y]
  formula: |
    even, odd = split(x, -1, interleaved=True)
    sines = concat(-sin, sin, -1, interleaved=True)
    t = concat(odd, even, -1, interleaved=True) * sines
    y = x * concat(cos, cos, -1, interleaved=True) + t
angles --shape 8,64: |
  inputs: [x, y]
  outputs: [out]
  attrs:
    base: {type: float, default: 3.0}
  formula: |
    phase = (atan2(y, x) % 1.5) + log2(base) * copysign(asinh(tan(x)), y)
    out = phase + exp2(lgamma(y)) + trunc_divide(x, y) + signbit(x)
unpack --shape word=8,64:int32 --shape shift=8,64:int32: |
  inputs: [word, shift]
  outputs: [y]
  formula: |
    nibble = (word >> shift) & 15
    y = ((((nibble ^ 8) - 8) | (~word << 4)) // 3) + fmod(word, 7)
step_each --shape 8,4: |
  inputs:
    params: {list: true}
    grads: {list: true}
  outputs:
    params: {list: true}
  attrs:
    lr: {type: float, default: 0.1}
  formula: |
    params = params - lr * grads
scale_each --shape xs=8,4 --shape factor=1: |
  inputs:
    xs: {list: true}
    factor: {shape: scalar}
  outputs:
    y: {list: true}
  formula: |
    y = xs * factor
group_norm --shape 2,16,3,5 --dtype float32: |
  inputs:
    input: {}
    weight: {shape: vector, axis: 1}
    bias: {shape: vector, axis: 1}
  outputs: [y]
  attrs:
    num_groups: {type: int, default: 4}
    eps: {type: float, default: 1e-05}
  formula: |
    average = mean(input, groups(1, num_groups))
    scale = rsqrt(mean((input - average) ** 2, groups(1, num_groups)) + eps) * weight
    y = input * scale + (bias - average * scale)
grouped --shape x=2,8,3,5 --shape 8 --dtype float32: |
  inputs:
    x: {}
    weight: {shape: vector, axis: 1}
    bias: {shape: vector, axis: 1}
  outputs: [y]
  attrs:
    groups: {type: int, default: 4}
  formula: |
    g = (x - mean(x, groups(1, groups))) / sqrt(var(x, groups(1, groups), correction=0) + 1e-05)
    y = g * weight + bias
in_blocks --shape 4,64 --dtype float32: |
  inputs: [x]
  outputs:
    y: {dtypes: [int8]}
    scale: {}
  attrs:
    block: {type: int, default: 32}
  formula: |
    scale = amax(abs(x), blocks(-1, block)) / 127
    y = round(x / scale)
from_tiles --shape x=32,24 --shape scale=2,3 --dtype float32: |
  inputs:
    x: {}
    scale: {shape: reduced, axis: "(blocks(0, 16), blocks(-1, 8))"}
  outputs: [y]
  formula: |
    y = x * scale
