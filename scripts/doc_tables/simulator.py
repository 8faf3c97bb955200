"""How a kernel moves its data, and what the simulator finds and counts."""

from doc_tables.docstrings import docstrings
from doc_tables.markdown import code, sentence, table
from opgen.kernel import schedules as kernel_schedules
from opgen.kernel.schedules import SCHEDULES
from opgen.sim.counters import Totals
from opgen.sim.fault_kinds import DEVICE_FAULTS, HOST_FAULTS


def schedules() -> None:
    uses = docstrings(kernel_schedules)
    rows = ((code(each.name), sentence(each.purpose), uses.get(each.name, "")) for each in SCHEDULES)
    table(("Schedule", "What happens", "Use"), rows)


def fault_kinds() -> None:
    for title, kinds in (("In a kernel", DEVICE_FAULTS), ("In host or scalar code", HOST_FAULTS)):
        table((title, "Cause"), ((code(kind), sentence(cause)) for kind, cause in kinds.items()))


def counters() -> None:
    meanings = docstrings(Totals)
    table(("Counter", "Meaning"), ((code(name), meanings[name]) for name in Totals._fields))
