import json
import re
from pathlib import Path

import numpy as np
import pytest
import yaml

from opgen.errors import InputError
from opgen.oracle.reference import evaluate
from opgen.space import analyze
from opgen.spec import parse_spec
from opgen.spec.importers import import_file, import_text

SAMPLES = Path(__file__).with_name("samples")
DEFINITION = "leaky_gate_def.cpp"


def imported(sample, *edits, name=None):
    """The sample, after replacing each odd entry of `edits` by the next."""
    text = (SAMPLES / sample).read_text(encoding="utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    (one,) = import_text(text, sample, name, analyze)
    return one


def filled_in(one):
    return analyze(parse_spec(re.sub("formula: TODO.*", "formula: y = x", one.text), "spec.yaml")).spec


def attrs(spec):
    return {attr.name: (attr.type, attr.default) for attr in spec.attrs}


def signatures(spec):
    return {" ".join(map(str, one.inputs + one.outputs)) for one in spec.signatures}


def noted(one, *words):
    """A note is printed, and stays in the spec."""
    return any(all(word in note for word in words) for note in one.notes) and all(word in one.text for word in words)


def msopgen(inputs, outputs, **more):
    def ports(types):
        return [{"name": name, "type": names.split()} for name, names in types.items()]

    return json.dumps({"op": "Sample", "input_desc": ports(inputs), "output_desc": ports(outputs), **more})


def test_msopgen():
    one = imported("msopgen.json")
    spec = filled_in(one)
    assert (one.name, spec.op, one.todo) == ("scale_shift", "ScaleShift", 1)
    assert signatures(spec) == {"float16 float32 float16", "float32 float32 float32"}
    assert [port.optional for port in spec.inputs] == [False, True]
    assert attrs(spec) == {"scale": ("float", 1e-5), "steps": ("int", None), "mode": ("string", "true")}
    assert all(noted(one, word) for word in ("double", "NCHW", "language"))
    with pytest.raises(InputError, match=r"spec.yaml:\d+:10: this TODO is not filled in yet \(assign y"):
        parse_spec(one.text, "spec.yaml")


def test_definition():
    one = imported(DEFINITION)
    spec = filled_in(one)
    assert (spec.op, spec.name, list(map(str, spec.socs))) == ("LeakyGate", "leaky_gate", ["ascend910b", "ascend950"])
    assert signatures(spec) == {f"{dtype} bool {dtype}" for dtype in ("float16", "float32", "bfloat16")}
    assert [(port.name, port.optional) for port in spec.inputs] == [("x", False), ("open", True)]
    assert attrs(spec) == {
        "slope": ("float", -0.125),
        "steps": ("int", 16),
        "axes": ("axes", (-1,)),
        "mode": ("string", 'a // "b"'),
        "exact": ("bool", None),
    }
    assert spec.attrs[2].is_list
    assert all(noted(one, word) for word in ("ascend310p", "AutoContiguous", "DynamicRankSupportFlag"))


def test_cann_bench():
    one = imported("proto.yaml")
    spec = filled_in(one)
    assert (spec.name, spec.summary, one.todo) == ("masked_power", "带掩码的幂", 1)
    assert signatures(spec) == {
        f"{main} {mask} {main}" for main in ("float16", "float32") for mask in ("bool", "uint8")
    }
    assert attrs(spec) == {"p": ("float", 2.0), "rounds": ("int", None)}
    assert all(
        text in one.text for text in ("#   y_i = |x_i|^p if m_i else 0", 'description: "底数"', 'description: "指数"')
    )
    assert all(noted(one, word) for word in ("hifloat8", "任意形状", "operator.difficulty"))


def test_cannbot_needs_nothing_filled_in():
    one = imported("cannbot.yaml")
    operator = analyze(parse_spec(one.text, "spec.yaml"))
    spec = operator.spec
    assert (one.todo, spec.op, *map(str, operator.reduced_axes)) == (0, "UnitRows", "along")
    assert list(map(str, spec.socs)) == ["ascend910b", "ascend910_93"]
    assert spec.formula.text == "y = x / np.sqrt((x * x).sum(axis=along, keepdims=True) + eps)\n"
    assert (spec.attrs[1].default, spec.attrs[1].minimum, spec.attrs[1].maximum) == (1e-6, 0, 1)
    assert all(noted(one, word) for word in ("Ascend310P", "0.0 itself", "determinism", "inputs.rank_range"))


def with_formula(formula, *edits):
    old = "y = x / np.sqrt((x * x).sum(axis=along, keepdims=True) + eps)"
    return imported("cannbot.yaml", old, formula.replace("\n", "\n    "), *edits)


@pytest.mark.parametrize(
    ("formula", "expected", "keepdims"),
    [
        ("t = x.astype(np.float32)\ny = (t * np.float32(2)).astype(x.dtype)", "t = x\ny = t * 2", True),
        ("y = x / (abs(x) + 1).astype(x.dtype)", "y = x / round_io(abs(x) + 1)", True),
        ("y = np.sqrt(np.sum(x * x, axis=along) + eps)", "y = np.sqrt(np.sum(x * x, axis=along) + eps)", False),
        ("y = x.mean(axis=along, keepdims=False)", "y = x.mean(axis=along)", False),
    ],
)
def test_numpy_casts_and_dropped_axes_keep_their_meaning(formula, expected, keepdims):
    spec = analyze(parse_spec(with_formula(formula).text, "spec.yaml")).spec
    assert (spec.formula.text.strip(), spec.outputs[0].keepdims is not False) == (expected, keepdims)


KEEP = "attributes:\n", "attributes:\n  - {name: keep, type: bool, default: true}\n"


@pytest.mark.parametrize(
    "formula",
    [
        "y = np.sum(x, axis=along, keepdims=keep)",
        "y = x.sum()",
        "y = np.max(x, keepdims=True)",
        "y = x - x.mean()",
        "y = np.sum(x, axis=(0, 2))",
        "y = np.sum(x, axis=along).mean()",
        "y = np.var(x, axis=(0, -1), keepdims=True)",
        "y = x if keep else x.sum(axis=along)",
        "y = x if keep else x.sum(axis=along, keepdims=True)",
    ],
)
@pytest.mark.parametrize("keep", [False, True])
def test_reductions_have_numpy_s_shapes_and_values(formula, keep):
    operator = analyze(parse_spec(with_formula(formula, *KEEP).text, "spec.yaml"))
    names = {"np": np, "x": np.arange(24, dtype=np.float32).reshape(2, 3, 4), "along": 1, "keep": keep}
    signature = next(each for each in operator.spec.signatures if str(each.main) == "float32")
    found = evaluate(operator, signature, {"x": names["x"]}, {"along": 1, "keep": keep})["y"]
    np.testing.assert_allclose(found, eval(formula.removeprefix("y = "), names), rtol=1e-6, strict=True)


@pytest.mark.parametrize(
    "formula",
    [
        "y = x.sum(axis=1).sum(axis=1)",
        "y = x.sum(axis=0) + x.sum(axis=1)",
        "y = x.sum(axis=0, keepdims=True).sum(axis=1)",
        "y = np.sum(x - x.mean(axis=0), axis=1, keepdims=True)",
    ],
)
def test_axes_that_numpy_numbers_anew_are_left_to_the_user(formula):
    assert "formula: TODO" in with_formula(formula).text


def test_dtypes_that_follow_another_port_and_optional_outputs():
    half_or_float = "half float float"
    inputs = {"x": "half half float", "gamma": half_or_float, "beta": half_or_float}
    source = json.loads(msopgen(inputs, {"y": "half half float", "dgamma": half_or_float}))
    source["output_desc"][1]["param_type"] = "optional"
    (one,) = import_text(json.dumps(source), "op.json")
    assert "gamma: {dtypes: [same, float32]}\n  beta: {dtype_of: gamma}" in one.text
    assert "dgamma: {dtype_of: gamma, optional: true}" in one.text
    spec = parse_spec(re.sub("formula: TODO.*", "formula: y = x; dgamma = gamma", one.text), "spec.yaml")
    assert (len(spec.signatures), one.notes) == (3, ())


def test_an_attr_that_changes_the_rank_of_an_operand_is_held_at_its_default():
    one = with_formula("y = x - np.sum(x, axis=along, keepdims=keep)", *KEEP)
    spec = analyze(parse_spec(one.text, "spec.yaml")).spec
    assert (spec.attrs[0].choices, spec.outputs[0].keepdims) == ((True,), True)
    assert noted(one, "'keep' is held")


@pytest.mark.parametrize(
    ("formula", "reason"),
    [("y = np.cumsum(x, axis=along)", "'cumsum' is unsupported"), ("y = x - x.mean(axis=along)", "drops its axis")],
)
def test_a_formula_that_opgen_cannot_compute_is_shown_and_refused(formula, reason):
    one = with_formula(formula)
    assert (one.todo, formula in one.text) == (1, True)
    assert any(reason in note for note in one.notes)
    with pytest.raises(InputError):
        analyze(parse_spec(one.text, "spec.yaml"))


def test_cannbot_broadcasts_and_scalars():
    more = "inputs:\n  - {name: b, dtype_set: [float16, float32]}\n  - {name: s, role: scalar, dtype_set: [float32]}\n"
    one = with_formula("y = x + b * s", "\ninputs:\n", f"\n{more}", "kind: none", "kind: numpy")
    spec = analyze(parse_spec(one.text, "spec.yaml")).spec
    assert [port.shape for port in spec.inputs] == ["broadcast", "scalar", "broadcast"]
    assert signatures(spec) == {"float16 float32 float16 float16", "float32 float32 float32 float32"}


@pytest.mark.parametrize(
    ("inputs", "outputs", "expected", "note"),
    [
        ({"x": "half float"}, {"y": "bool"}, {"float16 bool", "float32 bool"}, None),
        (
            {"i": "int32 int64 int32 int64", "x": "half half float float"},
            {"y": "half half float float"},
            {f"{index} {main} {main}" for index in ("int32", "int64") for main in ("float16", "float32")},
            None,
        ),
        ({"x": "half float half"}, {"y": "half float float"}, {"float16 float16", "float32 float32"}, "(float16 ->"),
        (
            {"x": "half float", "i": "int32 int64"},
            {"y": "half float"},
            {f"{main} {index} {main}" for index in ("int32", "int64") for main in ("float16", "float32")},
            "adds 2",
        ),
    ],
)
def test_combinations_are_kept_or_the_difference_is_noted(inputs, outputs, expected, note):
    (one,) = import_text(msopgen(inputs, outputs), "op.json")
    assert signatures(filled_in(one)) == expected
    assert noted(one, note) if note else not one.notes


def test_a_chips_own_dtypes_narrow_the_spec():
    narrow = "".join(
        f"made.{port}.DataType({{ge::DT_{dtype}}});"
        for port, dtype in (('Input("x")', "FLOAT"), ('Input("open")', "BOOL"), ('Output("y")', "FLOAT"))
    )
    one = imported(DEFINITION, "return made;", narrow + "return made;")
    assert signatures(filled_in(one)) == {"float32 bool float32"}
    assert noted(one, "ascend910b has", "(float16 bool")


@pytest.mark.parametrize(
    ("sample", "edits", "line"),
    [
        (
            "msopgen.json",
            ('"type": "int"', '"type": "list_list_int"'),
            "steps: {type: TODO} # the source has 'list_list_int'",
        ),
        ("msopgen.json", ("1e-5", '"big"'), "scale: {type: float, default: TODO} # the source has 'big'"),
        ("msopgen.json", ('"shift"', '"lambda"'), "# - TODO: the input 'lambda' is a Python keyword"),
        ("proto.yaml", ("[float32, float16]", "[int8, int32]"), "y: {dtypes: TODO} # the source has int8, int32"),
        (DEFINITION, ("Float(-SLOPE)", "Float(FROM_A_HEADER)"), "default: TODO} # the source has 'FROM_A_HEADER'"),
        (DEFINITION, ('String("a // \\"b\\"")', "String(MODE)"), "mode: {type: string, default: TODO}"),
        (DEFINITION, ('this->Input("x")', 'flags.push_back(ge::DT_INT8); this->Input("x")'), "open: {dtypes: TODO"),
        (DEFINITION, ('"ascend9', '"kirin9'), "socs: TODO"),
    ],
)
def test_what_cannot_be_carried_over_is_marked(sample, edits, line):
    one = imported(sample, *edits)
    assert (line in one.text, one.todo) == (True, 2)
    with pytest.raises(InputError):
        filled_in(one)


@pytest.mark.parametrize(
    ("sample", "edits", "message"),
    [
        ("msopgen.json", ('"cpp",', '"cpp"'), "msopgen.json:5:5: this is not valid JSON"),
        ("msopgen.json", ('"cpp",', '"cpp"，'), "replace '，' (U+FF0C)"),
        ("msopgen.json", ("[\n  {", "```json\n[\n  {"), "remove the Markdown fence"),
        (DEFINITION, ("Bool();", "Bool();\u200b"), "invisible character U+200B"),
        ("msopgen.json", ("input_desc", "input_dsc"), "'input_desc' is missing; add it; is 'input_dsc' meant?"),
        ("msopgen.json", ('"float", "float", ', '"float", '), ":7:7: 'shift' lists 2 dtypes, and another port lists 3"),
        ("msopgen.json", ('"optional"', '"optinal"'), "did you mean 'optional'?"),
        ("msopgen.json", ('"shift"', '"x"'), "the input 'x' is declared twice"),
        ("msopgen.json", ("ScaleShift", "../up"), ":3:11: '../up' cannot name an operator"),
        ("msopgen.json", ('"language"', '"op"'), "duplicate key 'op'"),
        ("cannbot.yaml", ("schema_version: 1", "schema_version: 2"), "cannbot.yaml:1:17: "),
        ("proto.yaml", ("  name: M", "\tname: M"), "replace the tab"),
        ("proto.yaml", ("  name: M", "  name:\u00a0M"), "replace the no-break space"),
        ("proto.yaml", ("operator:", "other:"), "describes no operator"),
        ("spec.yaml", (), "an opgen spec already"),
        (DEFINITION, ("public OpDef", "public Other"), "no class here derives from OpDef"),
        (DEFINITION, ('this->Attr("exact', 'if (a) this->Attr("exact'), ":25:16: this Attr is declared under a"),
        (DEFINITION, ('Input("open")', "Input(names[0])"), ":16:9: the name of this Input is not a string"),
        (DEFINITION, ("Bool();", "Bool()"), ":26:9: this is not C++"),
    ],
)
def test_refusals(sample, edits, message):
    with pytest.raises(InputError, match=re.escape(message)):
        imported(sample, *edits)


def test_a_name_renames_one_operator_or_picks_one_of_several():
    assert (filled_in(imported("msopgen.json", name="other")).name, imported("proto.yaml", name="MyOp").name) == (
        "other",
        "my_op",
    )
    both = "[" + ",".join(msopgen({"x": "half"}, {"y": "half"}, op=op) for op in ("First", "Second")) + "]"
    assert [one.name for one in import_text(both, "ops.json")] == ["first", "second"]
    assert [one.name for one in import_text(both, "ops.json", "second")] == ["second"]
    for name, message in (("third", "none is named 'third'"), ("../up", "not a C\\+\\+ name")):
        with pytest.raises(InputError, match=message):
            import_text(both, "ops.json", name)


@pytest.mark.parametrize(
    "text", ["a\nkeep: ['*']", "*/ \"q\" 'r' | ${X} # h: [", "\u2028op: B\x85", "TODO", "1", "😀，"]
)
def test_the_sources_text_stays_text(text):
    attr = {"name": "mode", "param_type": "optional", "type": "string", "default_value": text}
    (one,) = import_text(msopgen({"x": "half"}, {"y": "half"}, attr=[attr], formula=text, **{text: 1}), "op.json")
    assert yaml.safe_load(one.text).keys() == {"op", "dtypes", "inputs", "outputs", "attrs", "formula"}
    assert attrs(filled_in(one)) == {"mode": ("string", text)}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("sample", ["msopgen.json", "cannbot.yaml", "proto.yaml", DEFINITION])
def test_files_saved_on_windows(sample, encoding, tmp_path):
    text = (SAMPLES / sample).read_text(encoding="utf-8")
    text = text if sample.endswith(".yaml") else text.replace("    ", "\t")
    (tmp_path / sample).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert import_file(tmp_path / sample) == import_file(SAMPLES / sample)


def definition(attr, above="", below=""):
    ports = 'Input("x").DataType({ge::DT_FLOAT}); Output("y").DataType(this->floats);'
    constructor = f'Gain(const char* name) : OpDef(name), later(7) {{ {ports} Attr("a").AttrType(OPTIONAL).{attr}; }}'
    members = f"const std::vector<ge::DataType> floats{{ge::DT_FLOAT}}; int later = 1; {below}"
    text = f"class Gain : public OpDef {{\n{above}\n{constructor}\n{members}\n}};"
    (one,) = import_text(text.replace("; }\n", '; AICore().AddConfig("ascend950"); }\n'), "gain_def.cpp")
    return one


@pytest.mark.parametrize(
    ("attr", "members", "default"),
    [
        ("Int(STEPS)", "static constexpr int64_t ONE = 1, STEPS = ONE + 3;", 4),
        ("Int(Gain::STEPS)", "static const int STEPS{4};", 4),
        ("Int(SECOND)", "enum { FIRST = 5, SECOND };", 6),
        ("Int(later)", "", 7),
        ("Float(ONE / 2)", "static constexpr float ONE = 1;", 0.5),
        ("String(MODE)", 'static constexpr const char* MODE = "tanh";', "tanh"),
        ("Int(WIDE)", "#define WIDE \\\n (1 << 10)\n", 1024),
        ("Int(int64_t(2))", "", 2),
        ("Int((int64_t)2.9)", "", 2),
        ("Int(int64_t{2})", "", 2),
        ("Int(uint8_t(-1))", "", 255),
        ("Float(float(1) / 4)", "", 0.25),
        ("Int(INT64_MAX)", "", 2**63 - 1),
        ("Int(std::numeric_limits<int32_t>::min())", "", -(2**31)),
        ("Float(FLT_EPSILON)", "", 2**-23),
        ("Bool(0)", "", False),
        ("Int(true)", "", 1),
        ("Int(ge::DT_INT32)", "", 3),
        ("Int(static_cast<int64_t>(ge::DT_BF16))", "", 27),
    ],
)
def test_a_default_is_what_the_compiler_would_make_of_it(attr, members, default):
    for one in (definition(attr, above=members), definition(attr, below=members)):
        (found,) = filled_in(one).attrs
        assert (found.default, type(found.default), one.todo) == (default, type(default), 1)


def test_a_call_that_is_no_cast_is_left_to_the_user():
    assert "default: TODO} # the source has 'Twice(2)'" in definition("Int(Twice(2))").text


@pytest.mark.parametrize("default", ["{1}", "[1]", " { 1 } ", "(1,)", [1], 1])
def test_an_axis_in_brackets(default):
    attr = {"name": "dim", "param_type": "optional", "type": "list_int", "default_value": default}
    (one,) = import_text(msopgen({"x": "half"}, {"y": "half"}, attr=[attr]), "op.json")
    assert attrs(filled_in(one)) == {"dim": ("axis", 1)}


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("axis", ()),
        ("which", ("  formula_kind:", '  reference_oracle: {kwargs: {dim: "${input.which}"}}\n  formula_kind:')),
        ("which", ("aliasing: none", "shape_rule_kind: data_dependent")),
    ],
)
def test_an_axis_that_comes_as_a_tensor_is_not_replaced_by_a_constant(name, edits):
    tensor = f"\ninputs:\n  - {{name: {name}, dtype_set: [int32], rank_range: [0, 0]}}\n"
    one = with_formula("y = np.sum(x + eps, axis=0) * along", "\ninputs:\n", tensor, *edits)
    assert "formula: TODO" in one.text
    assert any(note.endswith(f"depends on: {name}") for note in one.notes)


def test_axes_that_come_as_a_tensor_are_read_by_the_host():
    (one,) = import_text(
        """
        class Total : public OpDef {
            explicit Total(const char* name) : OpDef(name) {
                this->Input("x").DataType({ge::DT_FLOAT, ge::DT_INT32, ge::DT_FLOAT, ge::DT_INT32});
                this->Input("axes").ValueDepend(OPTIONAL).DataType({DT_INT32, DT_INT32, DT_INT64, DT_INT64});
                this->Output("y").DataType({ge::DT_FLOAT, ge::DT_INT32, ge::DT_FLOAT, ge::DT_INT32});
                this->Attr("keep_dims").AttrType(OPTIONAL).Bool(false);
                this->Attr("noop_with_empty_axes").AttrType(OPTIONAL).Bool(true);
                this->AICore().AddConfig("ascend950");
            }
        };
        """,
        "total_def.cpp",
    )
    spec = parse_spec(one.text.replace("formula: TODO", "formula: y = sum(x, axes)"), "total.yaml")
    (axes,) = spec.host_inputs
    assert (axes.name, axes.type, axes.place, axes.noop_if_empty) == ("axes", "axes", 1, "noop_with_empty_axes")
    assert ([*map(str, spec.dtypes)], spec.outputs[0].keepdims) == (["float32", "int32"], "keep_dims")


def test_cpp_pasted_from_a_web_page():
    assert imported(DEFINITION, "    ", "\u00a0 \u00a0 ", "class ", "class\u00a0") == imported(DEFINITION)


@pytest.mark.parametrize(
    ("name", "kind", "default", "expected"),
    [
        ("dims", "list_int", "{0, 2}", ("axes", (0, 2))),
        ("axes", "listInt", [], ("axes", ())),
        ("pads", "list_int", "{0}", ("int", (0,))),
        ("mask", "list_bool", [True, 0], ("bool", (True, False))),
        ("scales", "float[]", "[0.5, 2]", ("float", (0.5, 2))),
    ],
)
def test_list_attrs(name, kind, default, expected):
    attr = {"name": name, "param_type": "optional", "type": kind, "default_value": default}
    (one,) = import_text(msopgen({"x": "half"}, {"y": "half"}, attr=[attr]), "op.json")
    assert attrs(filled_in(one)) == {name: expected}


def test_dynamic_ports_become_lists():
    text = """class ForeachScale : public OpDef { public: explicit ForeachScale(const char* name) : OpDef(name) {
        this->Input("x").ParamType(DYNAMIC).DataType({ge::DT_FLOAT});
        this->Input("scales").ScalarList().ParamType(REQUIRED).DataType({ge::DT_FLOAT});
        this->Input("shift").ParamType(REQUIRED).DataType({ge::DT_FLOAT});
        this->AICore().AddConfig("ascend910b"); } }; OP_ADD(ForeachScale);"""
    (one,) = import_text(text, "foreach_scale_def.cpp", None, analyze)
    spec = parse_spec(re.sub("formula: TODO.*", "formula: x = x * scales + shift", one.text), "spec.yaml")
    kinds = [(port.name, port.is_list, port.per_tensor, port.shape) for port in spec.inputs + spec.outputs]
    assert kinds[:3] == [
        ("x", True, False, "same"),
        ("scales", False, True, "scalar"),
        ("shift", False, False, "scalar"),
    ]
    assert kinds[3:] == kinds[:1]
    assert noted(one, "updated in place")
