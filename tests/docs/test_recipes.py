"""Generates each recipe, and compares its kernel on the simulator with PyTorch."""

from pathlib import Path

import pytest
import yaml
from support.commands import opgen
from support.kernels import BACKENDS
from support.operators import write_files
from support.pages import blocks

torch = pytest.importorskip("torch")
from catalogue.meaning import Given, Meaning, between  # noqa: E402

from opgen.check.probe import Probe  # noqa: E402
from opgen.lint import check_directory  # noqa: E402
from opgen.sim import open_operator  # noqa: E402
from opgen.space import analyze  # noqa: E402
from opgen.spec import load_spec  # noqa: E402

F = torch.nn.functional
RECIPES = {yaml.safe_load(text)["op"]: text for language, text in blocks("docs/recipes.md") if language == "yaml"}
SIZES = [(3, 5), (700,), (0,)]


def residual_rms_norm(x, residual, gamma, eps):
    h = x + residual
    return F.rms_norm(h, gamma.shape, gamma, eps), h, (h.square().mean(-1, keepdim=True) + eps).rsqrt()


def rotary(x, cos, sin):
    low, high = x.chunk(2, -1)
    return x * cos + torch.cat((-high, low), -1) * sin


def adam_w(p, m, v, grad, lr, step):
    optimiser = torch.optim.AdamW([p], lr, foreach=False)
    p.grad, optimiser.state[p] = grad, {"step": torch.tensor(step - 1.0), "exp_avg": m, "exp_avg_sq": v}
    optimiser.step()
    return p, m, v


def token_quant(x):
    scale = x.abs().amax(-1) / 127
    return (x / scale[:, None]).round(), scale


def block_quant(x):
    runs = x.float().split(128, -1)
    scales = [run.abs().amax(-1, keepdim=True) / 448 for run in runs]
    y = torch.cat([run / scale for run, scale in zip(runs, scales, strict=True)], -1)
    return y.to(torch.float8_e4m3fn).double(), torch.cat(scales, -1)


MEANINGS = {
    "MySwiGlu": Meaning(lambda x: F.silu(x[:, :35]) * x[:, 35:], Given(x=(37, 70))),
    "BiasGelu": Meaning(
        lambda x, bias: F.gelu(x if bias is None else x + bias, approximate="tanh"), Given(), Given(without=("bias",))
    ),
    "ResidualRmsNorm": Meaning(residual_rms_norm, Given(gamma=(70,))),
    "MyLayerNorm": Meaning(
        lambda x, gamma, beta, eps: F.layer_norm(x, gamma.shape, gamma, beta, eps), Given(gamma=(70,), beta=(70,))
    ),
    "MyGroupNorm": Meaning(lambda x, gamma, count: F.group_norm(x, count, gamma), Given((3, 64, 5, 7))),
    "Rotary": Meaning(rotary, Given(x=(9, 4, 64), cos=(9, 1, 64), sin=(9, 1, 64))),
    "MaskedSoftmax": Meaning(
        lambda x, mask, scale: (x * scale).masked_fill(mask, -torch.inf).softmax(-1),
        Given((2, 3, 33, 33), {"scale": 0.125}, mask=(2, 1, 33, 33)),
    ),
    "CausalSoftmax": Meaning(lambda x: (x + torch.full_like(x, -torch.inf).triu(1)).softmax(-1), Given((3, 33, 33))),
    "MyHuberLoss": Meaning(F.huber_loss, Given(), Given(attrs={"reduction": "none"})),
    "TokenCrossEntropy": Meaning(
        lambda logits, target: F.cross_entropy(logits, target, reduction="none"), Given(target=between(0, 70, (37,)))
    ),
    "MyAdamW": Meaning(adam_w, Given(attrs={"lr": 0.1, "step": 3}, v=between(0.1, 2)), error=1e-4),
    "ForeachEma": Meaning(
        lambda average, x, decay: list(torch._foreach_lerp(x, average, decay)), Given(average=SIZES, x=SIZES)
    ),
    "ForeachL2": Meaning(lambda x: [each.norm() for each in x], Given(x=SIZES)),
    "TokenQuant": Meaning(token_quant, steps=1),
    "BlockQuant": Meaning(block_quant, Given((9, 300))),
}


@pytest.mark.parametrize("op", RECIPES)
def test_a_recipe_computes_what_pytorch_does(op, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files({"specs/recipe.yaml": RECIPES[op]}, Path())
    assert "warning" not in opgen("gen").stderr
    operator, (directory,) = analyze(load_spec(Path("specs/recipe.yaml"))), Path("generated").glob("[a-z]*")
    assert not check_directory(directory, operator.spec)

    socs = [soc for soc in BACKENDS if soc in operator.spec.socs]
    soc = socs[list(RECIPES).index(op) % len(socs)]  # The families take turns.
    with open_operator(directory, soc) as simulated:
        assert list(MEANINGS[op].differences(Probe(operator, simulated, soc, operator.spec.signatures[0]))) == []
