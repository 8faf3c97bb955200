"""What inference says of sizes that graph mode does not know yet."""

from support.formulas import operator_for
from support.kernels import write_operator

from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.sim import TensorInfo, open_operator


def test_an_input_that_may_be_one_element_may_also_widen_the_result(tmp_path):
    operator = operator_for("y = a + b", inputs={"a": {"shape": "broadcast"}, "b": {"shape": "scalar_or_same"}})
    with open_operator(write_operator(operator, tmp_path), Soc.ASCEND910B) as simulated:

        def inferred(**shapes):
            return simulated.infer({name: TensorInfo(shape, DType.FLOAT32) for name, shape in shapes.items()})[0].shape

        assert inferred(a=(1,), b=(5,)) == (5,)
        assert inferred(a=(1,), b=(-1,)) == (-1,)
        assert inferred(a=(1,), b=(-2,)) == (-2,)
        assert inferred(a=(5,), b=(-1,)) == (5,)
        assert inferred(a=(5,), b=(1, 1)) == (5,)
