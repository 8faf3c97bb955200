from support.formulas import operator_from

from opgen.check.far_end import check_far_end
from opgen.check.probe import Probe
from opgen.check.report import Status
from opgen.chips import Soc


def test_an_output_that_needs_what_another_core_saved_is_not_run_on_one_core():
    operator = operator_from(
        "op: Peaks\ndtypes: [float32]\ninputs: [x]\noutputs: [y, peak]\naclnn: {inplace: true}\n"
        "formula: y = x - amax(x, -1); peak = amax(y, 0)"
    )
    (finding,) = check_far_end(Probe(operator, None, Soc.ASCEND910B, operator.spec.signatures[0]))
    assert finding.status is Status.NOT_RUN
