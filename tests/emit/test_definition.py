import pytest
from support.operators import EVERY_DECLARATION, TWO_OF_EACH, context_for, write_files

from opgen.chips import Soc
from opgen.cmake import read_commands
from opgen.dtypes import DType
from opgen.emit import build_files, definition, render_operator
from opgen.emit.context import Style
from opgen.emit.layout import Layout
from opgen.sim import open_operator
from opgen.sim.compiler import find_compiler


def test_the_compiled_definition_declares_what_the_spec_says(tmp_path):
    context = context_for(EVERY_DECLARATION)
    with open_operator(write_files(render_operator(context.operator, context.style), tmp_path), Soc.ASCEND950) as op:
        compiled = op.definition
    assert [(port.name, port.optional) for port in compiled.inputs] == [
        ("var", False),
        ("grad", False),
        ("bias", True),
    ]
    assert {(row["var"], row["grad"], row["moved"]) for row in compiled.signatures} == {
        (main, grad, DType.BOOL) for main in (DType.FLOAT16, DType.FLOAT32) for grad in (DType.BFLOAT16, DType.FLOAT32)
    }
    rate, *others, axes = compiled.attrs
    assert (rate.type, rate.required) == ("float", True)
    assert [attr.default for attr in others] == [float("inf"), -3, False, 'a "b" <c>']
    # CANN's build would paste an optional attr's inf, or its quotes, into a Python script.
    assert [attr.required for attr in others] == [True, False, False, True]
    assert (axes.type, list(axes.default)) == ("list_int", [-1])


def registration(tmp_path, keys, layout=Layout.MAINLINE):
    files = build_files.files(context_for(TWO_OF_EACH + keys, Style(layout)))
    write_files(files, tmp_path)
    (found,) = ((name, call) for name in files for call in read_commands(tmp_path / name, "add_modules_sources"))
    return found


@pytest.mark.parametrize(
    ("aclnn", "expected"), [("{}", "aclnn_exclude"), ("false", "aclnn_exclude"), ("auto", "aclnn")]
)
def test_the_build_generates_an_api_only_when_asked(tmp_path, aclnn, expected):
    assert registration(tmp_path, f"aclnn: {aclnn}\n")[1]["ACLNNTYPE"] == [expected]


def test_mainline_pairs_each_chip_with_its_tiling_directory(tmp_path):
    file, command = registration(tmp_path, "socs: [ascend910_93, ascend950]\n")
    assert file == "CMakeLists.txt"
    pairs = zip(command["COMPUTE_UNIT"], command["TILING_DIR"], strict=True)
    assert dict(pairs) == {"ascend910_93": "arch22", "ascend950": "arch35"}


def test_experimental_registers_beside_its_api(tmp_path):
    file, command = registration(tmp_path, "", Layout.EXPERIMENTAL)
    assert (file, command["TILING_DIR"]) == ("op_host/CMakeLists.txt", [])


@pytest.mark.parametrize(
    ("attr", "need"),
    [
        ("type: float, default: -.inf", "REQUIRED"),
        ("type: float, default: .nan", "REQUIRED"),
        ("type: float, default: 3.0e38", "OPTIONAL"),
        (r"type: string, default: 'a\b'", "REQUIRED"),
        (r'type: string, default: "a\nb"', "REQUIRED"),
        ("type: string, default: a=b", "REQUIRED"),
        ("type: string, default: 5%", "REQUIRED"),
        ("type: string, default: ' a'", "REQUIRED"),
        ("type: string, default: half to even", "OPTIONAL"),
        ("type: string, default: ''", "OPTIONAL"),
    ],
)
def test_a_default_that_would_break_the_build_script_is_left_to_the_prototype(attr, need):
    files = definition.files(context_for(TWO_OF_EACH.replace("attrs:\n", f"attrs:\n  odd: {{{attr}}}\n")))
    assert f'Attr("odd").AttrType({need})' in files["op_host/blend_def.cpp"]
    assert ".ATTR(odd, " in files["op_graph/blend_proto.h"]


@pytest.mark.parametrize(("major", "chips"), [(8, 2), (9, 3), (None, 3)])
def test_cann_8_is_not_told_of_ascend950_where_it_writes_the_api(tmp_path, major, chips):
    files = definition.files(context_for(TWO_OF_EACH + "aclnn: auto\n")) | {"register/op_def_registry.h": ""}
    if major:
        files["ascendc/asc_devkit_version.h"] = f"#define ASC_DEVKIT_MAJOR {major}"
    source = write_files(files, tmp_path) / "op_host/blend_def.cpp"
    assert find_compiler().run(["-E", "-std=c++11", f"-I{tmp_path}", str(source)]).stdout.count("AddConfig") == chips


@pytest.mark.parametrize(("socs", "arch"), [("[ascend910b, ascend950]", 3101), ("[ascend910b]", 3510)])
def test_a_kernel_refuses_a_chip_that_it_was_not_written_for(tmp_path, socs, arch):
    context = context_for(TWO_OF_EACH + f"socs: {socs}\n")
    write_files(render_operator(context.operator, context.style), tmp_path)
    done = find_compiler().run(["-M", "-MG", f"-D__NPU_ARCH__={arch}", str(tmp_path / "op_kernel/blend.cpp")])
    assert done.returncode and "Blend has a kernel only for ascend910b" in done.stderr
