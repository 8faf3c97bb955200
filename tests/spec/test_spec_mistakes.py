"""Each mistake gets its place and a fix, all in one run; each limit gets a refusal."""

import pytest

from opgen.errors import InputError
from opgen.space import analyze
from opgen.spec import limits, load_spec, parse_spec

TEXT = "op: Twice\ndtypes: [float16]\ninputs: [x]\noutputs: [y]\nformula: y = 2 * x\n"


def mistakes(text):
    with pytest.raises(InputError) as caught:
        analyze(parse_spec(text, "s", analyze))
    assert all(problem.fix for problem in caught.value.problems[: limits.MAX_PROBLEMS])
    return [str(problem) for problem in caught.value.problems]


@pytest.mark.parametrize(
    ("old", "new", "start", "fix"),
    [
        ("dtypes", "dtype", "s:2:1: unknown key 'dtype'", "did you mean 'dtypes'?"),
        ("float16", "flaot16", "s:2:10: 'flaot16' is not a known dtype", "did you mean 'float16'?"),
        ("[float16]", "float16, float32", "s:2:9: ", "put a list in brackets"),
        ("[float16]", "[float16，float32]", "s:2:17: '，' is full-width", "type ','"),
        ("inputs: ", "inputs：", "s:3:7: '：' is full-width", "type ':'"),
        ("inputs: ", "inputs:", "s:3:8: no plain space", "put one after the colon"),
        ("inputs: [x]", "inputs:\n\t- x", "s:4:1: a tab indents", "plain spaces"),
        ("[x]", "[x", "s:3:9: this is not valid YAML", "close the list"),
        ("op: ", "```yaml\nop: ", "s:1:1: this is not valid YAML", "Markdown fence"),
        ("[x]", "[]", "s:3:9: 'inputs' is empty", "inputs: [x]"),
        ("outputs: [y]\n", "", "s:1:1: the file lacks the key 'outputs'", "outputs: [y]"),
        ("Twice", "twice", "s:1:5: the op type 'twice'", "write 'Twice'"),
        ("Twice", "Delete", "s:1:5: the name 'delete' is a C++ keyword", "name: delete_custom"),
        ("[x]", "[x, tiling]", "s:3:13: the input 'tiling' is a parameter of every kernel", "rename"),
        ("[x]", "[x, lambda]", "s:3:13: the input 'lambda' is a Python keyword", "'lambd'"),
        ("Twice", "Raise", "s:1:5: the name 'raise' is a Python keyword", "name: raise_custom"),
        ("[y]", "[y]\nattrs: {impl_mode: {type: int}}", "s:5:9: the attr 'impl_mode' is a name that CANN's", "rename"),
        ("[y]", "[y]\nattrs: {kernel_name: {type: int}}", "s:5:9: the attr 'kernel_name' is a name that", "rename"),
        ("[y]", "[y]\nattrs: {y_out_: {type: int}}", "s:5:9: the attr 'y_out_' is what CANN's script", "rename"),
        ("[x]", "[x, X]", "s:3:13: the input 'X' and the input 'x' both become", "rename one"),
        ("[x]", "[x, x]", "s:3:13: the input 'x' is already the name", "rename one"),
        ("[x]", "{x: {optional: true}}", "s:3:10: every input is optional", "require one"),
        ("[y]", "{x: {optional: true}, y: {}}", "s:4:11: the optional output 'x' cannot be", "require the output"),
        ("[x]", "{x: {}, v: {shape: vector, axis: [0, 1]}}", "s:3:42: the vector 'v' lies along one axis", "trailing"),
        ("[y]", "[y]\nattrs: {a: {type: axes, list: false}}", "s:5:25: 'axes' is always a list", "type: axis"),
        (
            "[x]\noutputs: [y]\nformula: y = 2 * x",
            "{x: {}, v: {shape: vector}}\noutputs: {y: {keepdims: k}}\nattrs: {k: {type: bool}}\n"
            "formula: y = sum_to(x, v)",
            "s:4:11: 'y' has the shape of the input 'v'",
            "remove its 'keepdims'",
        ),
        ("[y]", "{y: {dtypes: [int8, bool]}}", "s:4:11: the output 'y' lists several", "give one"),
        ("y = 2 * x", "TODO # ask", "s:5:10: this TODO is not filled in yet (ask)", "replace it"),
    ],
)
def test_one_slip_gets_one_message(old, new, start, fix):
    (message,) = mistakes(TEXT.replace(old, new))
    assert message.startswith(start)
    assert fix in message


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("op: Again", "s:6:1: duplicate key 'op', first given on line 1"),
        ("summary: Twice: exactly", "s:6:15: YAML takes this ':'"),
        ("socs: [ascend910]", "s:6:8: 'ascend910' is not a known chip"),
        ("name: ../up", "s:6:7: the name '../up' is not a C++ name"),
        ("category: ../up", "s:6:11: "),
        ("buffers: 4", "s:6:10: '4' is not a known queue depth"),
        ("keep: [../x]", "s:6:8: '../x' is not a glob inside"),
        ("aclnn: {scalars: [k]}", "s:6:19: 'k' in 'scalars' is not an attr"),
        ("aclnn: {rename: {x: y}}", "s:6:21: the parameter 'y' is already the API's name"),
        ("attrs: {k: {type: int, default: 1.5}}", "s:6:33: '1.5' is not a value for the int attr"),
        ("attrs: {k: {type: float, default: 1e39}}", "float attrs are float32"),
        ("attrs: {k: {type: float, default: 2, max: 1}}", "s:6:35: the default of 'k' is above 'max'"),
        ("attrs: {k: {type: string, default: c, choices: [a, b]}}", "is not one of its choices"),
        ("attrs: {k: 0.5}", "s:6:12: 'k' must be a mapping"),
        ("summary: !!python/name:os.getcwd x", "s:6:10: the YAML tag"),
        ("---\nop: Second", "s:7:1: a second YAML document"),
    ],
)
def test_a_wrong_extra_line(line, message):
    (found,) = mistakes(f"{TEXT}{line}\n")
    assert message in found


def test_all_mistakes_come_at_once_and_in_order():
    text = (
        "op: A\nop: B\ndtypes: [half，float]\ninputs:\n\t- x\noutputs: [y, z]\nsumary: hi\nformula: y = sigmod(x) ^ 2\n"
    )
    places = [message.partition(": ")[0] for message in mistakes(text)]
    assert places == ["s:2:1", "s:3:14", "s:5:1", "s:6:14", "s:7:1", "s:8:14", "s:8:24"]


def aliases_that_multiply():
    lines = [f"k{level}: &k{level} [{', '.join([f'*k{level - 1}'] * 9)}]" for level in range(1, 12)]
    return "\n".join(["k0: &k0 [a]", *lines])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT + "#" * limits.MAX_FILE_BYTES, "limit of 256 KiB"),
        (TEXT + "keep: " + "[" * 100_000, "limit of 32 levels"),
        (TEXT + "keep: [&a x" + ", *a" * 201 + "]", "limit of 200 aliases"),
        (aliases_that_multiply(), "limit of 20000 values"),
        (TEXT + "keep: &loop [*loop]", "no complete value above"),
        (TEXT.replace("Twice", "T" * 65), "limit of 64 characters"),
        (TEXT.replace("[x]", str([f"x{n}" for n in range(33)])), "limit of 32 entries"),
        (TEXT.replace("[x]", str({f"x{n}": {"dtypes": ["int8", "bool"]} for n in range(9)})), "limit of 256"),
        (TEXT + "".join(f"k{n}: 1\n" for n in range(150)), "and 50 more"),
    ],
    ids=lambda value: value[-20:],
)
def test_limits(text, message):
    assert any(message in found for found in mistakes(text))


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "1:1: cannot read the file"), (b"", "1:1: the file is empty"), (b"op: A\n\xff\xff", "2:1: these bytes")],
)
def test_unreadable_files(content, message, tmp_path):
    if content is not None:
        (tmp_path / "s").write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_spec(tmp_path / "s")
