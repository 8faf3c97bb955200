"""Checks of an operator that has no spec. With no formula to compare with, they look for faults alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from opgen.check.kernel import MOST_FAILURES
from opgen.check.report import Finding, Status, ports_label
from opgen.check.values import random_tensor
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.sim import Platform, Refused, SimulatedOperator, SimulatorFault
from opgen.space.shapes import Shape

_SMALL_SHAPES = ((2, 64), (1,), (), (0,), (2, 0, 3), (7,), (33,), (129,), (3, 5, 14), (4099,), (66, 1002))


def check_without_spec(simulated: SimulatedOperator, soc: Soc, dtypes: Sequence[DType]) -> Iterator[Finding]:
    definition = simulated.definition
    if required := [attr.name for attr in definition.attrs if attr.default is None and attr.required]:
        reason = f"no values are known for the attrs {', '.join(required)}; give them to 'opgen run'"
        yield Finding("kernel", Status.NOT_RUN, reason, soc)
        return
    for signature in definition.signatures:
        inputs = {port.name: signature[port.name] for port in definition.inputs}
        if not dtypes or set(dtypes) & set(inputs.values()):
            label = ports_label(next(iter((inputs or signature).values())), signature)
            yield from (replace(finding, label=label) for finding in _check_signature(simulated, soc, inputs))


def _check_signature(simulated: SimulatedOperator, soc: Soc, dtypes: Mapping[str, DType]) -> Iterator[Finding]:
    finding = Finding("kernel", Status.FAILED, soc=soc, dtype="/".join(map(str, dict.fromkeys(dtypes.values()))))
    # No tile is larger than the UB, so two cores get several each.
    large = 3 * soc.ub_bytes // min((dtype.size for dtype in dtypes.values()), default=1)
    calls: list[tuple[Shape, Platform | None]] = [(shape, None) for shape in _SMALL_SHAPES]
    calls += [((large // 510 + 1, 510), Platform(2, soc.ub_bytes)), ((large + 1,), Platform(2, soc.ub_bytes))]

    rng = np.random.default_rng(0)
    ran, failures, refusals = 0, 0, []
    for shape, platform in calls:
        try:
            simulated.run({name: random_tensor(rng, dtype, shape) for name, dtype in dtypes.items()}, {}, platform)
            ran += 1
        except Refused as error:
            refusals.append(str(error))
        except SimulatorFault as error:
            failures += 1
            cores = f" on {platform.cores} cores" if platform else ""
            yield replace(finding, detail=str(error), case=f"{list(shape)}{cores}")
            if failures == MOST_FAILURES:
                return
    if ran and not failures:
        refused = f", {len(refusals)} refused" if refusals else ""
        detail = f"{ran} shapes ran without a fault{refused}"
        yield replace(finding, status=Status.PASSED, detail=detail, is_notable=True)
    elif not failures:
        reason = f"it refuses inputs of equal shape ({refusals[0]}); give it others with 'opgen run'"
        yield replace(finding, status=Status.NOT_RUN, detail=reason)
