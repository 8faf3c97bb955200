"""Functions and modules as people write them."""

import math
from types import SimpleNamespace
from typing import Literal, NamedTuple, Optional

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn


class LlamaRMSNorm(nn.Module):
    """Scales each row to unit root mean square."""

    def __init__(self, hidden_size, eps=1e-6):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(hidden_size))
        self.variance_epsilon = eps

    def forward(self, hidden_states):
        input_dtype = hidden_states.dtype
        hidden_states = hidden_states.to(torch.float32)
        variance = hidden_states.pow(2).mean(-1, keepdim=True)
        hidden_states = hidden_states * torch.rsqrt(variance + self.variance_epsilon)
        return self.weight * hidden_states.to(input_dtype)


class AddRMSNorm(LlamaRMSNorm):
    def forward(self, x, residual: Optional[torch.Tensor] = None):  # noqa: UP045
        orig_dtype = x.dtype
        x = x.to(torch.float32)
        if residual is not None:
            x = x + residual.to(torch.float32)
            residual = x.to(orig_dtype)
        x = x * torch.rsqrt(x.pow(2).mean(dim=-1, keepdim=True) + self.variance_epsilon)
        x = x.to(orig_dtype) * self.weight
        return x if residual is None else (x, residual)


class ChannelsFirstNorm(nn.Module):
    def __init__(self, channels):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(channels))
        self.bias = nn.Parameter(torch.zeros(channels))
        self.eps = 1e-6

    def forward(self, x):
        u = x.mean(1, keepdim=True)
        s = (x - u).pow(2).mean(1, keepdim=True)
        x = (x - u) / torch.sqrt(s + self.eps)
        return self.weight[:, None, None] * x + self.bias[:, None, None]


class PermutedNorm(nn.LayerNorm):
    def forward(self, x):
        return super().forward(x.permute(0, 2, 3, 1)).permute(0, 3, 1, 2)


class ScaleNorm(nn.Module):
    def __init__(self, dim):
        super().__init__()
        self.dim = dim
        self.g = nn.Parameter(torch.ones(1))

    def forward(self, x):
        return F.normalize(x.view(-1, self.dim), dim=-1).view(x.shape) * self.dim**0.5 * self.g


llama = LlamaRMSNorm(64)
sequence = nn.Sequential(nn.LayerNorm(64), nn.GELU(), nn.Dropout(0.1)).eval()
batch_norm = nn.BatchNorm2d(3).eval()
linear = nn.Linear(64, 8)


def layer_norm(x, weight=None, bias=None, eps=1e-5):
    mean = x.mean(dim=-1, keepdim=True)
    var = x.var(dim=-1, keepdim=True, unbiased=False)
    y = (x - mean) / torch.sqrt(var + eps)
    if weight is not None:
        y = y * weight
    if bias is not None:
        y = y + bias
    return y


def modulate(x, shift, scale):
    return x * (1 + scale.unsqueeze(1)) + shift.unsqueeze(1)


def gated(x, activation="silu", dim=-1):
    gate, up = x.chunk(2, dim=dim)
    return {"silu": F.silu, "gelu": F.gelu, "relu": F.relu}[activation](gate) * up


def gelu_and_mul(x, approximate="none"):
    d = x.shape[-1] // 2
    return F.gelu(x[..., :d], approximate=approximate) * x[..., d:]


def rotary(x, cos, sin):
    x1, x2 = x[..., : x.shape[-1] // 2], x[..., x.shape[-1] // 2 :]
    return x * cos.unsqueeze(1) + torch.cat((-x2, x1), dim=-1) * sin.unsqueeze(1)


def soft_cap(logits, cap: float = 30.0):
    if cap < 0:
        raise ValueError("the cap is negative")
    return cap * torch.tanh(logits / cap) if cap else logits


def masked_softmax(scores, mask, scale=1.0, dim=-1):
    scores = (scores * scale).masked_fill(~mask, torch.finfo(scores.dtype).min)
    return F.softmax(scores, dim=dim, dtype=torch.float32).to(scores.dtype)


def masked_mean(hidden, mask):
    weights = mask.unsqueeze(-1).expand(hidden.size()).to(hidden.dtype)
    return torch.sum(hidden * weights, 1) / torch.clamp(weights.sum(1), min=1e-9)


def focal_loss(inputs, targets, alpha: float = 0.25, gamma: float = 2, reduction: str = "none"):
    p = torch.sigmoid(inputs)
    ce_loss = F.binary_cross_entropy_with_logits(inputs, targets, reduction="none")
    p_t = p * targets + (1 - p) * (1 - targets)
    loss = ce_loss * ((1 - p_t) ** gamma)
    if alpha >= 0:
        alpha_t = alpha * targets + (1 - alpha) * (1 - targets)
        loss = alpha_t * loss
    if reduction == "mean":
        loss = loss.mean()
    elif reduction == "sum":
        loss = loss.sum()
    elif reduction != "none":
        raise ValueError(reduction)
    return loss


def huber(input, target, delta=1.0, reduction: Literal["mean", "sum", "none"] = "mean"):
    return F.huber_loss(input, target, reduction=reduction, delta=delta)


def dice_loss(pred, target, smooth=1.0):
    assert pred.shape == target.shape
    pred, target = pred.view(pred.size(0), -1), target.view(target.size(0), -1)
    intersection = (pred * target).sum(1)
    return 1 - ((2 * intersection + smooth) / (pred.sum(1) + target.sum(1) + smooth)).mean()


def distillation(student, teacher, T=2.0):
    return F.kl_div(F.log_softmax(student / T, dim=1), F.softmax(teacher / T, dim=1), reduction="batchmean") * T * T


def total(x, dims=(0, 2), keepdim=False):
    return x.logsumexp(dims, keepdim=keepdim)


@torch.no_grad()
def adamw(param, grad, exp_avg, exp_avg_sq, step: int, lr=1e-3, betas=(0.9, 0.999), eps=1e-8, maximize=False):
    beta1, beta2 = betas
    grad = -grad if maximize else grad
    exp_avg.lerp_(grad, 1 - beta1)
    exp_avg_sq.mul_(beta2).addcmul_(grad, grad, value=1 - beta2)
    step_size = lr / (1 - beta1**step)
    denom = (exp_avg_sq.sqrt() / math.sqrt(1 - beta2**step)).add_(eps)
    param.addcdiv_(exp_avg, denom, value=-step_size)


class Quantized(NamedTuple):
    q: torch.Tensor
    scale: torch.Tensor


def quantize(x, bits=8):
    qmax = 2 ** (bits - 1) - 1
    scale = x.float().abs().amax(dim=-1).clamp(min=1e-8) / qmax
    return Quantized((x / scale[..., None]).round().clamp(-qmax, qmax).to(torch.int8), scale)


def dequantize(q, scale, zero_point):
    return (q.to(scale.dtype) - zero_point) * scale


def repeated(x, times=2):
    for _ in range(times):
        x = x.tanh()
    return x


def attention(q, k):
    scores = q @ k.T
    return scores.softmax(-1)


def ranked(x):
    return x.sort(-1).values


def clipped(x):
    if x.abs().max() > 1:
        x = x / 2
    return x


def first_columns(x):
    return x[..., :32] * 2


def leaking(x):
    return x * sum(1 for _ in range(x.shape[-1]))


def by_index(logits, target, weight):
    loss = F.cross_entropy(logits, target, weight, reduction="none", label_smoothing=0.25)
    best, guess = logits.max(1)
    margin = best - logits.gather(1, target.unsqueeze(1)).squeeze(1)
    return loss, guess, margin


def by_indices(x, index):
    return x.gather(1, index)


def many(xs: list[torch.Tensor]):
    return [x * xs[0] for x in xs]


def step_each(params: list[torch.Tensor], grads: list[torch.Tensor], lr: float = 0.1):
    for param, grad in zip(params, grads, strict=True):
        param.sub_(grad * lr)


def scale_each(xs: list[torch.Tensor], factor: torch.Tensor):
    return [x * factor for x in xs]


def mistaken(x):
    return x.reshape(7, 5)


class Capped(nn.Module):
    def __init__(self):
        super().__init__()
        self.config = SimpleNamespace(softcap=50.0, hidden_size=64)
        self.offset = nn.Parameter(torch.zeros(1, 8, 32))
        self.width = 32

    def forward(self, x):
        return torch.tanh(x[..., : self.width] / self.config.softcap) * x[..., self.width :] + self.offset


@torch.jit.script
def bias_gelu(bias, y):
    return F.gelu(bias + y)


def amsgrad(p, g, v, peak, *, lr: float, step=1):
    v.copy_(0.999 * v + 0.001 * g * g)
    torch.maximum(peak, v, out=peak)
    p -= lr * g / (1 - 0.9**step) / (peak.sqrt() + 1e-8)


def averaged(x):
    print(x.shape)
    return 1.0 / x.shape[-1] * x.sum(-1)


def by_rows_and_columns(x, rows, columns):
    return x * rows[:, None] + columns


def down_columns(x):
    return x.transpose(-1, -2).softmax(-1).transpose(-1, -2)


def rotate_pairs(x, cos, sin):
    even, odd = x.reshape(*x.shape[:-1], -1, 2).unbind(-1)
    sines = torch.zeros_like(x)
    sines[..., ::2] = -sin
    sines[..., 1::2] = sin
    return x * cos.repeat_interleave(2, -1) + torch.stack((odd, even), -1).flatten(-2) * sines


def cases(x, cos, layout=0, pairs="half", count=3):
    assert count > 0
    cos = cos[None] if layout == 1 else cos[:, None]
    a, b = (x[..., ::2], x[..., 1::2]) if pairs == "interleaved" else x.chunk(2, -1)
    return (a - b) * cos / count


def with_numpy(x):
    return np.tanh(x)


class Attention(nn.Module):
    def __init__(self):
        super().__init__()
        self.projection = nn.Linear(48, 48)
        self.q_norm, self.k_norm = nn.RMSNorm(16, eps=1e-6), nn.RMSNorm(16, eps=1e-5)

    def normalize(self, q, k):
        return self.q_norm(q), self.k_norm(k)


layer = Attention()


def spread(x):
    return x.mean(-1, keepdim=True).expand_as(x)


def batched(x):
    return x.relu().unsqueeze(0)


def far(x, dim=5):
    return x.softmax(dim)


def halving(x):
    n = x.shape[-1]
    while n > 1:
        n, x = n // 2, x * 2
    return x


def angles(x, y, base=3.0):
    phase = torch.atan2(y, x) % 1.5 + torch.copysign(x.tan().asinh(), y) * math.log2(base)
    return phase + torch.special.gammaln(y).exp2() + torch.div(x, y, rounding_mode="trunc") + x.signbit()


def unpack(word, shift):
    nibble = (word >> shift) & 15
    return ((nibble ^ 8) - 8 | ~word << 4) // 3 + torch.fmod(word, 7)


def overflowing(x):
    return (x * 1000).to(torch.float8_e5m2)


def grouped(x, weight, bias, groups: int = 4):
    n, c, h, w = x.shape
    g = x.view(n, groups, -1)
    g = (g - g.mean(-1, keepdim=True)) / torch.sqrt(g.var(-1, keepdim=True, unbiased=False) + 1e-5)
    return g.view(n, c, h, w) * weight.view(1, -1, 1, 1) + bias.view(1, -1, 1, 1)


def in_blocks(x, block: int = 32):
    runs = x.reshape(*x.shape[:-1], -1, block).float()
    scale = runs.abs().amax(-1) / 127
    return (runs / scale.unsqueeze(-1)).round().flatten(-2).to(torch.int8), scale


def from_tiles(x, scale):
    return x * scale.repeat_interleave(16, 0).repeat_interleave(8, 1)


def across_blocks(x):
    return x.unflatten(-1, (-1, 8)).softmax(-2).flatten(-2)


group_norm = nn.GroupNorm(4, 16)
