import ast
import re
import subprocess
from pathlib import Path

import pytest
from support.operators import EVERY_DECLARATION, context_for

from opgen.emit import formatting, render_operator
from opgen.emit.context import Style
from opgen.emit.formatting import BANNER, finish, format_cpp
from opgen.errors import InputError

GENERATED = Path(__file__).parents[2] / "generated"
FILES = {
    "a.cpp": "int f(int*p){if(p)return *p;return 0;}",
    "CMakeLists.txt": 'message("ran")\n',
    "run.py": '#!/usr/bin/env python3\n"""Doc."""\n',
    "README.md": "# Title\n",
    "cases.csv": "a,b\n",
}
LICENCES = [
    "Copyright Acme\n\nAll rights reserved.\n",
    "\ufeffCopyright Acme\r\n\r\nAll rights reserved.\r\n",
    "/**\n * Copyright Acme\n *\n * All rights reserved.\n */\n",
    "/* Copyright Acme\n   All rights reserved. */",
    "// Copyright Acme\n//\n// All rights reserved.\n",
    "# Copyright Acme\n#\n# All rights reserved.\n",
    "Copyright Acme */ int broken(; /* \\\n[[ All rights reserved.\\",
    "/* Copyright Acme */ not a comment\n#[[ All rights reserved.",
]


def test_cpp_is_formatted_as_ops_nn_does():
    expected = "int f(int* p)\n{\n    if (p)\n        return *p;\n    return 0;\n}\n"
    assert finish(FILES, Style())["a.cpp"] == f"// {BANNER}\n\n{expected}"


@pytest.mark.parametrize("licence", LICENCES)
def test_a_licence_in_any_form_becomes_a_comment_of_each_language(licence):
    files = finish(FILES, Style(license_header=licence))
    for path in ("a.cpp", "CMakeLists.txt", "run.py"):
        head = files[path].partition(BANNER)[0]
        assert "Copyright Acme" in head and "All rights reserved." in head and "\r" not in head
    preprocessed = subprocess.run(
        ["g++", "-E", "-P", "-xc++", "-"], input=files["a.cpp"], capture_output=True, text=True
    )
    assert preprocessed.stdout.startswith("int f(") and not preprocessed.stderr
    assert [line for line in files["CMakeLists.txt"].splitlines() if not re.match(r"$|#( |$)", line)] == [
        'message("ran")'
    ]
    assert files["run.py"].startswith("#!") and ast.get_docstring(ast.parse(files["run.py"])) == "Doc."
    assert files["README.md"].startswith("# Title\n") and files["cases.csv"] == FILES["cases.csv"]


def test_a_comment_of_the_right_kind_is_kept_as_written():
    licence = "// Copyright Acme\n//   indented\n"
    assert finish(FILES, Style(license_header=licence))["a.cpp"].startswith(licence)


def test_emitted_code_survives_the_commit_hook_unchanged(monkeypatch):
    """The hook runs the passes that opgen skips."""
    context = context_for(EVERY_DECLARATION)
    files = render_operator(context.operator, context.style)
    sources = {path: text for path, text in files.items() if path.endswith((".h", ".cpp"))}
    committed = (*GENERATED.rglob("*.h"), *GENERATED.rglob("*.cpp"))
    sources |= {str(file): file.read_text(encoding="utf-8") for file in committed}
    monkeypatch.setattr(formatting, "_QUICK_STYLE", formatting.CLANG_FORMAT_STYLE)
    assert format_cpp(sources) == sources
    assert [path for path, text in files.items() if re.search(r"[ \t]\n|\n\n\Z|[^\n]\Z", text)] == []


def test_a_broken_formatter_is_reported_with_its_fix(monkeypatch, tmp_path):
    monkeypatch.setattr(formatting, "_clang_format", lambda: tmp_path / "absent")
    with pytest.raises(InputError, match="pip install"):
        finish(FILES, Style())
