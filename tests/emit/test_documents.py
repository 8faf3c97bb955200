import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support.operators import EVERY_DECLARATION, context_for

from opgen.emit import markdown, readme
from opgen.emit.context import Style
from opgen.emit.latex import display_formula

MARKUP = st.text(alphabet="ab1 _*`[]()<>&|\\#-+=.!~$\n中", min_size=1, max_size=12).filter(str.strip)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(MARKUP)
def test_escaped_text_renders_as_itself(value):
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown.text(value))
    inner = re.fullmatch(r"<p>([^<]*)</p>\n", rendered)
    assert inner and unescape(inner[1]) == " ".join(value.split())


@settings(derandomize=True, deadline=None)
@given(MARKUP)
def test_code_renders_as_itself(value):
    (span,) = MarkdownIt().parseInline(markdown.code(value))[0].children
    assert (span.type, span.content) == ("code_inline", " ".join(value.split()))


def latex(formula):
    spec = f"op: Sample\ndtypes: [float32]\ninputs: [a, b]\noutputs: [y]\nformula: {formula!r}\n"
    return display_formula(context_for(spec).operator.graph).strip("$\n").replace(r"\left", "").replace(r"\right", "")


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("y = a - (b - 1)", "y = a - (b - 1)"),
        ("y = (a - b) - 1", "y = a - b - 1"),
        ("y = (a + b) * -a", r"y = (a + b) \cdot (-a)"),
        ("y = (-a) ** 2 + (a / b) ** 3", r"y = {(-a)}^{2} + {(\frac{a}{b})}^{3}"),
        ("y = a * 1e-5 + pi", r"y = a \cdot (1 \times 10^{-5}) + \pi"),
        ("y = sqrt(abs(a)) * 0.1", r"y = \sqrt{\lvert a\rvert} \cdot 0.1"),
        ("y = (a < 0 or b < 0) and a != b", r"y = ((a \lt 0 \lor b \lt 0) \land a \ne b)"),
        (
            "y = where(a < 0, 0, where(a > 1, 1, b))",
            r"y = \begin{cases} 0, & \text{if } a \lt 0 \\ "
            r"1, & \text{if } a \gt 1 \\ b, & \text{otherwise} \end{cases}",
        ),
    ],
)
def test_formula_keeps_its_meaning(formula, expected):
    assert latex(formula) == expected


def test_a_name_assigned_again_stays_distinct():
    rows = latex("t = a + b; u = t; t = t * 2; y = t - u").splitlines()[1:-1]
    assert [row.removesuffix(r" \\") for row in rows] == ["t &= a + b", "u &= t", r"t' &= u \cdot 2", "y &= t' - u"]


def test_a_long_chain_of_statements_stays_short():
    assert len(latex("t = a; " + "t = t * t + b; " * 200 + "y = t")) < 20_000


@pytest.mark.parametrize(
    ("language", "headings"),
    [
        ("zh", ["产品支持情况", "功能说明", "参数说明", "约束说明", "调用说明"]),
        ("en", ["Supported products", "Function", "Parameters", "Constraints", "Calling"]),
    ],
)
def test_readme_has_the_required_sections_and_a_row_for_each_parameter(language, headings):
    page = readme.files(context_for(EVERY_DECLARATION, Style(language=language)))["README.md"]
    assert re.findall(r"(?m)^## (.*)", page) == headings
    names = re.findall(r"<tr>\s*<td>(\w+)", page)
    assert names == ["var", "grad", "bias", "rate", "limit", "steps", "nesterov", "mode", "axes", "var", "moved"]
    assert "<var>" not in page and "<c>" not in page


def test_readme_ticks_only_the_chosen_chips_and_links_no_missing_api():
    page = readme.files(context_for(EVERY_DECLARATION + "socs: [ascend950]\naclnn: false\n"))["README.md"]
    assert re.findall(r"<term>(.*)</term> \| √", page) == ["Ascend 950PR/Ascend 950DT"]
    assert "aclnn" not in page
