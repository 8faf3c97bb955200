"""Turns AscendC into C++ that a parser can read. What goes is replaced by spaces, so that offsets stay."""

import re

_COMMENT_OR_STRING = re.compile(
    r"//(?:\\\n|[^\n])*|/\*.*?(?:\*/|\Z)"
    r'|(?P<string>\bR"(?P<mark>[^()\s]*)\(.*?\)(?P=mark)"|"(?:\\.|[^"\\\n])*"|(?<!\w)\'(?:\\.|[^\'\\\n])*\')',
    re.DOTALL,
)
_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w*)((?:\\\n|[^\n])*)", re.MULTILINE)
_HOST_ONLY = r"(?:__CCE_KT_TEST__|__CCE_UT_TEST__|ASCENDC_CPU_DEBUG)"
_NEVER_ON_A_CHIP = re.compile(
    rf"if 0|ifdef {_HOST_ONLY}|if (?:defined ?)?\(? ?{_HOST_ONLY}[^|]*|ifndef (?:__CCE_AICORE__|__NPU_ARCH__)"
)
_ALWAYS_ON_A_CHIP = re.compile(rf"ifndef {_HOST_ONLY}|if !defined ?\(? ?{_HOST_ONLY} ?\)?")
# Hidden from the parser: the vendor's additions to C++, macros that stand for them, and `return` as a macro's argument.
_QUALIFIER = re.compile(
    r"\b(?:LAUNCH_BOUND|__launch_bounds__|__schedmode__)\([^()]*\)|\b__(?!attribute|FILE|LINE|func|FUNC)\w+__\b"
    r"|\b[A-Z]+_[A-Z_]+(?=\s+(?:inline|static|void|aclnnStatus)\b)|\b[A-Z_]*(?:AICORE|INLINE|DEVICE)[A-Z_]*(?=\s+\w)"
    r"|(?<=,)\s*return\b"
)


def without_comments(text: str) -> str:
    return _COMMENT_OR_STRING.sub(lambda match: match["string"] or _blank(match[0]), text)


def as_plain_cpp(text: str) -> str:
    plain = _QUALIFIER.sub(lambda match: _blank(match[0]), text)
    return re.sub(r"(OP_END_FACTORY_REG\(\s*\w*\s*\))\s", r"\1;", plain)


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def without_directives(text: str) -> str:
    """Also without the branches that a build for a chip never compiles."""
    pieces, done = [], 0
    # For each open #if: whether this branch is left out, and whether all later ones are.
    branches: list[tuple[bool, bool]] = []
    for directive in _DIRECTIVE.finditer(text):
        between = text[done : directive.start()]
        pieces += [_blank(between) if any(skipped for skipped, _ in branches) else between, _blank(directive[0])]
        done = directive.end()
        line = " ".join(f"{directive[1]} {directive[2]}".split())
        if directive[1].startswith("if"):
            branches.append((bool(_NEVER_ON_A_CHIP.fullmatch(line)), bool(_ALWAYS_ON_A_CHIP.fullmatch(line))))
        elif directive[1] in ("else", "elif") and branches:
            branches[-1] = (branches[-1][1], branches[-1][1])
        elif directive[1] == "endif" and branches:
            branches.pop()
    return "".join(pieces) + text[done:]
