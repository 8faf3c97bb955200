"""`opgen.torch.load`: generated kernels, on the simulator, as PyTorch operators."""

import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from opgen import api
from opgen.errors import InputError
from opgen.resources import bundled_spec

torch = pytest.importorskip("torch")
F = torch.nn.functional
from opgen.torch import CallError, load  # noqa: E402

SOC = "ascend910b"
SPECS = Path(__file__).with_name("specs")


def rms_norm(x, gamma):
    rstd = (x * x).mean(-1, keepdim=True).add(1e-6).rsqrt()
    return x * rstd * gamma, rstd.detach()


def rms_norm_grad(dy, x, rstd, gamma):
    n, g = x * rstd, dy * gamma
    return (g - n * (g * n).mean(-1, keepdim=True)) * rstd, (dy * n).sum_to_size(gamma.shape)


def swi_glu(x):
    gate, up = x.chunk(2, -1)
    return F.silu(gate) * up


def blend(x, scale, shift=None, with_product=True):
    return x * scale + (0 if shift is None else shift), x * scale if with_product else None


def decay(state, x):
    state.copy_(state.clone() * state.clone() * 0.5 + x)


def floats(*shapes, grad=True):
    return lambda: [torch.randn(shape).requires_grad_(grad) for shape in shapes]


# The spec, PyTorch's own function, the tensors, and the other arguments.
KINDS = {
    "elementwise": ("sigmoid", torch.sigmoid, floats((3, 5)), {}),
    "broadcast": (SPECS / "blend.yaml", blend, floats((4, 1, 5), (3, 1), (5,)), {}),
    "optional ports": (SPECS / "blend.yaml", blend, floats((4, 5), (5,)), {"with_product": False}),
    "split": ("swi_glu", swi_glu, floats((3, 10)), {}),
    "reduction": ("softmax_v2", lambda x: x.softmax(-1), floats((3, 5)), {}),
    "saved output": ("rms_norm", rms_norm, floats((2, 3, 8), (8,)), {}),
    "several sweeps": ("rms_norm_grad", rms_norm_grad, floats((3, 8), (3, 8), (3, 1), (8,), grad=False), {}),
    "in place": (SPECS / "decay.yaml", decay, floats((3, 5), (3, 5)), {}),
    "integer": ("relu6", lambda x: x.clamp(0, 6), lambda: [torch.arange(-3, 9, dtype=torch.int32).view(3, 4)], {}),
}


def results_and_gradients(function, leaves, options):
    """The arguments count as results too, since one may be updated."""

    def call(*given):
        passed = [each.clone() for each in given]
        returned = function(*passed, **options)
        return [each for each in (*(returned if type(returned) is tuple else [returned]), *passed) if each is not None]

    def run(wrap=lambda call: call):
        results = wrap(call)(*leaves)
        if not leaves[0].requires_grad:
            return results
        loss = sum((each * each).sum() for each in results)
        return [*results, *torch.autograd.grad(loss, leaves)]

    return run


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_passes_opcheck_and_is_traced_whole(kind):
    spec, reference, make, options = KINDS[kind]
    torch.manual_seed(0)
    op, leaves = load(spec, soc=SOC), make()
    torch.library.opcheck(op, [each.clone() for each in leaves], options)

    expected, ours = results_and_gradients(reference, leaves, options)(), results_and_gradients(op, leaves, options)
    torch.testing.assert_close(ours(), expected, rtol=1e-4, atol=1e-5)
    torch.compiler.reset()
    compiled = ours(lambda call: torch.compile(call, fullgraph=True, dynamic=True, backend="aot_eager"))
    torch.testing.assert_close(compiled, expected, rtol=1e-4, atol=1e-5)


def losses_of_a_transformer_block(norm, gate, softmax):
    torch.manual_seed(0)
    width, heads = 16, 2
    x, target = torch.randn(2, 2, 6, width)
    sizes = {"qkv": (width, 3 * width), "out": (width, width), "up": (width, 4 * width), "down": (2 * width, width)}
    weights = {name: (torch.randn(size) / size[0] ** 0.5).requires_grad_() for name, size in sizes.items()}
    weights |= {name: torch.ones(width, requires_grad=True) for name in ("first", "second")}
    future = torch.full((6, 6), -torch.inf).triu(1)
    optimizer, losses = torch.optim.SGD(weights.values(), lr=0.3), []
    for _ in range(20):
        q, k, v = (norm(x, weights["first"])[0] @ weights["qkv"]).unflatten(-1, (3, heads, -1)).permute(2, 0, 3, 1, 4)
        attended = softmax(q @ k.mT / q.shape[-1] ** 0.5 + future) @ v
        h = x + attended.transpose(1, 2).flatten(-2) @ weights["out"]
        loss = F.mse_loss(h + gate(norm(h, weights["second"])[0] @ weights["up"]) @ weights["down"], target)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return losses


def test_a_transformer_block_trains_as_with_pytorchs_own_operators():
    ours = losses_of_a_transformer_block(*(load(name, soc=SOC) for name in ("rms_norm", "swi_glu", "softmax_v2")))
    theirs = losses_of_a_transformer_block(rms_norm, swi_glu, lambda x: x.softmax(-1))
    assert theirs[-1] < theirs[0] / 4
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-4)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_a_tensor_may_have_any_strides_and_any_size(dtype):
    op, base = load("sigmoid", soc=SOC), torch.randn(4, 6).to(dtype)
    for x in (base.T, base[1:, ::2], base[0].expand(3, 6), base[2, 3], base[:0], base[:, :1], base._neg_view()):
        y = op(x)
        assert y.is_contiguous()
        torch.testing.assert_close(y, x.sigmoid())


def test_an_update_in_place_writes_only_its_view():
    whole = torch.full((3, 4), 4.0)
    load(SPECS / "decay.yaml", soc=SOC)(whole.T[::2], torch.ones(2, 3))
    assert whole.tolist() == [[9, 4, 9, 4]] * 3


def test_a_wrong_call_says_why_and_the_next_one_works():
    op, x = load("rms_norm", soc=SOC), torch.ones(2, 4)
    for arguments, message in [
        ((x, torch.ones(3)), r"gamma has the shape \[3\]"),
        ((x.double(), x[0]), r"x is torch\.float64, but must be float16 or bfloat16 or float32"),
        ((x, x[0].half()), "float16"),
        ((x, None), "'gamma' is required"),
        ((x, x[0], -1.0), "epsilon must be at least 0"),
        ((x.view(1, 1, 1, 1, 1, 1, 1, 2, 4), x[0]), "8 dimensions"),
    ]:
        with pytest.raises(CallError, match=message):
            op(*arguments)
    with pytest.raises(RuntimeError, match=r"on one device, but are on \['cpu', 'meta'\]"):
        op(x, x[0].to("meta"))
    with pytest.raises(RuntimeError, match="missing value for argument 'gamma'"):
        op(x)
    torch.testing.assert_close(op(x, x[0], epsilon=3.0)[0], x / 2)


def test_threads_and_forked_processes_get_their_own_results():
    op = load("sigmoid", soc=SOC)

    def agrees(size):
        x = torch.linspace(-size, size, size)
        return all(torch.allclose(op(x), x.sigmoid(), atol=1e-6) for _ in range(5))

    assert agrees(3)
    child = multiprocessing.get_context("fork").Process(target=lambda: sys.exit(not all(map(agrees, range(2, 9)))))
    child.start()
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(agrees, range(10, 30)))
    child.join(100)
    assert child.exitcode == 0
    assert agrees(3)


def test_one_worker_serves_every_call_and_is_replaced_if_it_is_killed(monkeypatch):
    from opgen.sim.process import Process

    op, x, serving, send = load("sigmoid", soc=SOC), torch.zeros(2), [], Process.send
    op(x)
    monkeypatch.setattr(Process, "send", lambda self, *message: serving.append(self.child) or send(self, *message))
    op(x), op(x)
    (worker,) = set(serving)
    worker.kill()
    worker.wait()
    assert op(x).tolist() == [0.5, 0.5]


def test_each_text_and_chip_is_an_operator_of_its_own(tmp_path):
    path, x = tmp_path / "fold.yaml", torch.empty(2, 3, device="meta")
    text = "op: Fold\ndtypes: float32\ninputs: x\noutputs: y\nformula: y = sum(x, {})\n"
    path.write_text(text.format(0))
    first = load(path, soc=SOC)
    assert load("fold.yaml", folder=tmp_path) is first
    path.write_text(text.format(1))
    assert (load(path, soc=SOC)(x).shape, first(x).shape) == ((2, 1), (1, 3))
    other = load("sigmoid", soc="ascend950")
    assert other is not load("sigmoid", soc=SOC)
    assert other(torch.zeros(1)).item() == 0.5


def test_a_backward_spec_is_the_one_that_runs_and_counts_as_an_edit(tmp_path):
    forward = (SPECS / "decay.yaml").read_text() + "backward: slope\n"
    (tmp_path / "decay.yaml").write_text(forward)
    with pytest.raises(InputError, match=r"decay\.yaml:\d+:1: there is no spec named 'slope'"):
        load(tmp_path / "decay.yaml")
    found = []
    for formula in ("dx = dstate", "dx = sum_to(dstate, dstate)"):
        text = f"op: Slope\ndtypes: float32\ninputs: dstate\noutputs: dx\nsocs: ascend910b\nformula: {formula}\n"
        (tmp_path / "slope.yaml").write_text(text)
        found.append(load(tmp_path / "decay.yaml"))
    assert found[0] is not found[1]
    with pytest.raises(InputError, match="slope does not support ascend950"):
        load(tmp_path / "decay.yaml", soc="ascend950")


def test_a_gradient_of_an_older_formula_does_not_go_unnoticed(tmp_path):
    path = tmp_path / "specs" / "sigmoid.yaml"
    path.parent.mkdir()
    text = bundled_spec("sigmoid").read_text("utf-8").replace("formula: y = ", "formula: y = 2 * ")
    path.write_text(text, "utf-8")
    with pytest.warns(UserWarning, match="sigmoid_grad is the gradient of the bundled sigmoid"):
        load(path)
    path.write_text(text := text.replace("\nbackward:", "\n#"), "utf-8")
    api.derive(path, folder=tmp_path)
    load(path)
    path.write_text(text.replace("y = 2 * ", "y = 3 * "), "utf-8")
    with pytest.raises(InputError, match="this spec is stale"):
        load(path)


def test_run_takes_tensors(tmp_path):
    x = torch.tensor([[-1.0, 0.5], [3.0, 8.0]], dtype=torch.bfloat16, requires_grad=True).T
    y = api.run("sigmoid", SOC, {"x": x}, folder=tmp_path).outputs["y"]
    assert y.dtype.name == "bfloat16"
    assert y.astype(np.float32).tolist() == x.sigmoid().tolist()
    with pytest.raises(InputError, match="cannot read the tensor of input 'x'"):
        api.run("sigmoid", SOC, {"x": x.to("meta")}, folder=tmp_path)


def test_without_pytorch_the_import_says_how_to_install_it():
    program = "import sys; sys.modules['torch'] = None; import opgen.api; import opgen.torch"
    failed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "opgen.torch needs PyTorch; install it with `pip install" in failed.stderr.splitlines()[-1]


def test_an_input_that_the_host_reads_is_passed_as_integers_in_its_place():
    layer_norm, total = load("layer_norm_v4", soc=SOC), load("reduce_sum", soc=SOC)
    x, gamma = (torch.empty(shape, device="meta", requires_grad=True) for shape in ((3, 4, 9), (4, 9)))
    y, mean, _ = layer_norm(x, [4, 9], gamma)
    assert mean.shape == (3, 1, 1)
    assert [each.shape for each in torch.autograd.grad(y.sum(), [x, gamma])] == [x.shape, gamma.shape]
    with pytest.raises(RuntimeError, match="must be the last sizes"):
        layer_norm(x, [8])
    assert [total(x, axes).shape for axes in (1, [0, -1], [])] == [(3, 9), (4,), (3, 4, 9)]
    assert total(x, [], noop_with_empty_axes=False).shape == ()
