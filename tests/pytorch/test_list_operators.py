"""Tensor lists through `opgen.torch.load`."""

import pytest

torch = pytest.importorskip("torch")
from opgen.torch import load  # noqa: E402

SPEC = """\
op: ListBlend
dtypes: [float32]
inputs: {a: {list: true}, b: {list: true}, weights: {shape: per_tensor}}
outputs: {y: {list: true}}
attrs: {gain: {type: float, default: 2.0}}
formula: y = a * b * weights * gain
"""
SHAPES = ((3, 5), (), (0,), (700,))


def loaded(folder, text):
    (folder / "spec.yaml").write_text(text)
    return load(folder / "spec.yaml", "ascend950")


def drawn(seed, **options):
    generator = torch.Generator().manual_seed(seed)
    return [torch.randn(shape, generator=generator).requires_grad_(**options) for shape in SHAPES]


def test_values_gradients_and_shapes(tmp_path):
    blend, a, b, weights = loaded(tmp_path, SPEC), drawn(0), drawn(1), torch.tensor([1.0, -2.0, 3.0, 0.5])
    expected = [x * y * weight * 3 for x, y, weight in zip(a, b, weights, strict=True)]
    found = blend(a, b, weights, gain=3.0)
    torch.testing.assert_close(found, expected)
    # The second tensor takes no part in the loss.
    ours, theirs = (
        torch.autograd.grad(each[0].sum() + each[3].square().sum(), [a[0], b[0], a[3]]) for each in (found, expected)
    )
    torch.testing.assert_close(ours, theirs)
    on_meta = [each.detach().to("meta") for each in a]
    assert [each.shape for each in blend(on_meta, on_meta, weights.to("meta"))] == list(SHAPES)
    with pytest.raises(RuntimeError, match="b has 3 tensors, but must have 4"):
        blend(on_meta, on_meta[1:], weights.to("meta"))
    with pytest.raises(RuntimeError, match="no gradient for weights"):
        blend(a, b, weights.requires_grad_())[0].sum().backward()


def test_a_list_is_updated_in_place(tmp_path):
    scale = loaded(tmp_path, SPEC.replace("{y:", "{a:").replace("y = ", "a = "))
    a, b = drawn(0), drawn(1)
    expected = [2 * x * y for x, y in zip(a, b, strict=True)]
    copies = [each.clone() for each in a]
    scale(copies, b, torch.ones(4))
    ours, theirs = (torch.autograd.grad(each[3].square().sum(), [a[3], b[3]]) for each in (copies, expected))
    torch.testing.assert_close(ours, theirs)
    with torch.no_grad():
        assert scale(a, b, torch.ones(4)) is None
    torch.testing.assert_close(a, expected)
