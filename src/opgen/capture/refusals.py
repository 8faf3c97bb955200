"""What a function does that no formula can, and why."""

from opgen.errors import Position

_KINDS = {
    ("is a matrix product", "keep it outside the operator, and import the steps before or after it"): """
        matmul mm bmm addmm baddbmm addbmm mv addmv dot vdot inner linear bilinear einsum tensordot linalg_matmul
        scaled_dot_product_attention conv1d conv2d conv3d convolution conv_transpose1d conv_transpose2d
        conv_transpose3d cdist outer""",
    ("orders elements by value", "keep it outside the operator"): """
        sort argsort msort topk kthvalue median nanmedian mode quantile unique _unique2 searchsorted bucketize""",
    ("runs along an axis in order", "keep it outside the operator"): """
        cumsum cumprod cummax cummin logcumsumexp diff""",
    ("needs the positions of elements", "compute it outside the operator, and pass the result in"): """
        arange linspace eye tril triu one_hot nonzero""",
    ("picks elements by index or mask", "choose with torch.where, or keep it outside the operator"): """
        take index index_select index_put index_add index_copy index_fill scatter scatter_add
        scatter_reduce masked_select masked_scatter embedding select unbind
        grid_sampler grid_sampler_2d grid_sampler_3d""",
    ("moves elements", "keep it outside the operator"): """
        flip roll stack pad constant_pad_nd repeat_interleave tile unfold pixel_shuffle as_strided upsample_bilinear2d
        upsample_nearest2d avg_pool2d max_pool2d adaptive_avg_pool2d""",
    ("", "call F.group_norm instead"): "native_group_norm",
    ("is random", "call .eval() on the module, or pass the random tensor in"): """
        rand randn randint rand_like randn_like randint_like bernoulli normal uniform exponential multinomial dropout
        native_dropout alpha_dropout feature_dropout rrelu""",
    ("", "write it with the functions that formulas have, or keep it outside the operator"): "gcd lcm",
}
_REASONS = {name: kind for kind, names in _KINDS.items() for name in names.split()}


class Unsayable(Exception):
    """Raised without a position while a step is translated; the step then gives its own."""

    def __init__(self, message: str, fix: str, position: Position | None = None) -> None:
        super().__init__(message)
        self.message, self.fix, self.position = message, fix, position

    @classmethod
    def data_dependent(cls, position: Position) -> "Unsayable":
        return cls("what Python does here depends on a tensor's values", "choose with torch.where", position)

    @classmethod
    def step(cls, name: str, kind_of: str | None = None) -> "Unsayable":
        reason, fix = _REASONS.get(kind_of or name, ("", "keep it outside the operator"))
        return cls(f"{name} {reason}, which has no formula" if reason else f"{name} has no formula", fix)


def is_refused(name: str) -> bool:
    return name in _REASONS
