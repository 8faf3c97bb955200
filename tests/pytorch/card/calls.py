"""A user's program, run against the unpacked wheel: calls.py LIBRARY. It fails at the first wrong result."""

import ctypes
import importlib.util
import sys
from pathlib import Path

import torch
from torch.testing import assert_close
from torch.utils import cpp_extension


def prebuilt(name, sources, extra_include_paths, **flags):
    assert all(Path(source).is_file() for source in sources)
    assert any(Path(folder, "aclnn_common.h").is_file() for folder in extra_include_paths)
    spec = importlib.util.spec_from_file_location(name, sys.argv[1])
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def refusal(operator, *arguments, **options):
    try:
        operator(*arguments, **options)
    except RuntimeError as error:
        return str(error)
    raise AssertionError("the call was not refused")


# From here on, tensors are allocated on the simulated device. Kernels expect its libraries in the global scope.
ctypes.CDLL(sys.argv[1], ctypes.RTLD_GLOBAL)
cpp_extension.load = prebuilt
register = torch.library.impl
torch.library.impl = lambda library, name, key: register(library, name, {"PrivateUse1": "CPU"}.get(key, key))
ops = importlib.import_module("cann_ops_nn_my_ops")
torch.library.impl = register
torch.manual_seed(0)

x, gamma = torch.randn(8, 3, 2).permute(2, 1, 0).requires_grad_(), torch.randn(9)[1:].requires_grad_()
y, rstd = ops.rms_norm(x, gamma, epsilon=0.25)
expected, seed = torch.nn.functional.rms_norm(x, [8], gamma, 0.25), torch.randn(2, 3, 8)
assert_close(y, expected)
assert (rstd.shape, rstd.requires_grad) == ((2, 3, 1), False)
assert_close(torch.autograd.grad(y, [x, gamma], seed), torch.autograd.grad(expected, [x, gamma], seed))
assert torch.ops.cann_ops_nn.rms_norm(x[:0], gamma)[1].shape == (0, 3, 1)
assert ops.rms_norm(x.to("meta"), gamma.to("meta"))[1].shape == (2, 3, 1)
assert "gamma" in refusal(ops.rms_norm, x, gamma[1:])

x, device, total = torch.randn(3, 1, 8), torch.randn(2, 1), torch.ones(3, 2, 4)
low, high = x.chunk(2, -1)
rows, peak = ops.mixer(x, total, device, deterministic=3, word='好 "twice"', weights=[0.5, 4], dims=[0, 2], keep=True)
mixed = (low * 0.5 + high * 4 + device) * 2 * 1.5 + 3
assert_close([rows, peak, total], [mixed.sum((0, 2), keepdim=True), mixed.amax(), 1 + mixed])
total = torch.zeros(4, 1, 3).permute(2, 1, 0)
rows, peak = ops.mixer(x, total, gain=-2, mask=[False, True], with_peak=False)
assert peak is None
assert_close([rows, total], [(high * -4).sum(2), high * -4])
assert "must be Float" in refusal(ops.mixer, x, total, device.half())
assert_close(ops.mixer(x, total, gain=0, deterministic=2, sign="minus")[1], torch.tensor(-2.0))
assert "one of: minus, plus" in refusal(ops.mixer, x, total, sign="times")

xs, gs, rates = [torch.randn(5, 3).T, torch.randn(70)], [torch.randn(3, 5), torch.randn(70)], torch.tensor([2.0, -1.0])
limits = [torch.zeros(1), torch.ones(())]
totals, tops, counts = ops.list_totals(xs, torch.tensor(0.5), rates, gs, limits)
assert_close(totals, [(x * g).sum() * rate + 0.5 for x, g, rate in zip(xs, gs, rates, strict=True)])
assert_close(tops, [x.max() for x in xs])
assert_close(counts, [(x > limit).sum().int() for x, limit in zip(xs, limits, strict=True)])
assert "g has 1 tensors" in refusal(ops.list_totals, xs, rates[0], rates, gs[1:], limits)
assert "x has no tensor" in refusal(ops.list_totals, [], rates[0], rates, gs, limits)
print("all calls gave the right values")
