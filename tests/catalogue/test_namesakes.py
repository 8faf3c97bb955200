"""A bundled operator has the public names of its namesake in ops-nn, so that callers need not change."""

import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import yaml
from support.kernels import bundled

from opgen.emit.aclnn import api_files
from opgen.emit.aclnn.interface import describe_interface
from opgen.emit.context import Context, Style
from opgen.emit.definition import prototype_file
from opgen.resources import bundled_specs

OPS_NN = yaml.safe_load(Path(__file__).with_name("ops_nn.yaml").read_text())
WITH_APIS = [name for name, facts in OPS_NN.items() if "apis" in facts]
WITH_PROTOTYPES = [name for name, facts in OPS_NN.items() if "prototype" in facts]


class WithoutKernel(Context):
    kernel = None


@cache
def context(name):
    return WithoutKernel(bundled(name), Style())


def normal(attr):
    """`1e-5` and `1e-05f` are one default."""
    return re.sub(r"(?<=^Float )(\w+ = )(.*?)f?$", lambda found: found[1] + str(np.float32(found[2])), attr)


@pytest.mark.parametrize("name", WITH_APIS)
def test_the_header_declares_ops_nns_functions(name):
    header = api_files(context(name), describe_interface(context(name).operator))[f"op_api/{OPS_NN[name]['header']}"]
    declared = re.findall(r"(\w+)GetWorkspaceSize\((.*), uint64_t\* workspaceSize, aclOpExecutor\*\* executor", header)
    assert dict(declared) == OPS_NN[name]["apis"]
    assert set(re.findall(r"@domain (\w+)", header)) == {"aclnn_ops_train" if "_grad" in name else "aclnn_ops_infer"}


@pytest.mark.parametrize("name", WITH_PROTOTYPES)
def test_the_prototype_is_ops_nns(name):
    header, ports, *attrs = OPS_NN[name]["prototype"]
    text = prototype_file(context(name))[f"op_graph/{header}"]
    inputs = (port + "?" * bool(optional) for optional, port in re.findall(r"\.(OPTIONAL_)?INPUT\((\w+)", text))
    outputs = re.findall(r"\.OUTPUT\((\w+)", text)
    assert f"{', '.join(inputs)} -> {', '.join(outputs)}" == ports
    found = re.findall(r"ATTR\((\w+), (\w+)(?:, (.*))?\)", text)
    declared = [f"{kind} {attr}" + f" = {default.replace(' ', '')}" * bool(default) for attr, kind, default in found]
    assert list(map(normal, declared)) == list(map(normal, attrs))


def test_the_table_holds_the_counts_that_the_docs_give():
    activations = [facts for name, facts in OPS_NN.items() if context(name).spec.category == "activation"]
    assert sum(len(facts.get("apis", ())) for facts in activations) == 67
    assert sum("prototype" in facts for facts in activations) == 72


@pytest.mark.parametrize("name", bundled_specs())
def test_all_is_described_in_both_languages(name):
    spec = context(name).spec
    outputs = [port for port in spec.outputs if not spec.is_in_place(port.name)]
    operands = [*spec.inputs, *outputs, *spec.attrs]
    for text in (spec.purpose, *(each.description for each in operands)):
        assert re.search("[一-鿿]", text.zh) and text.en.isascii()
        assert set(re.findall("`(.*?)`", text.zh + text.en)) <= {each.name for each in operands}
