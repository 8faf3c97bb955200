"""Seeded damage to a text, for the fuzz tests."""

import random
import re
from collections.abc import Iterator

_TOKEN = re.compile(r"\w+|\s+|.", re.S)
_STRANGE = [
    *"[]{}(),:;'\"#&*!|>-?%@`\\/=<~.^\t\n ",
    *["\n  ", "\n- ", ": ", "---\n", "<<: ", "&a ", "*a", "!!set ", "? ", "[]", "{}", "[[1]]", "{a: {}}", '""'],
    *["null", "true", "TODO", "-1", "0", "1e999", ".nan", "9" * 30, "9" * 5000, "0x", "1_", "08", "1j", "1.5"],
    *["，", "：", "（", "\u3000", "\u00a0", "\u2028", "\x85", "\0", "\x0c", "\ufeff", "²", "é", "ｘ", "😀"],
    *['"\\ud800"', '"\\U99999999"', '"\\x00"', "*/", "/*", "//", "${X}", "lambda", "if", "not", "None", "**", "->"],
]


def mutations(samples: list[str], count: int, seed: int) -> Iterator[str]:
    """Each has up to three tokens dropped, doubled, or replaced by a strange one or by one from elsewhere."""
    chance = random.Random(seed)
    split = [_TOKEN.findall(sample) for sample in samples]
    words = sorted({token for tokens in split for token in tokens})
    for _ in range(count):
        tokens = list(chance.choice(split))
        for _ in range(chance.choice((1, 1, 2, 3))):
            start = chance.randrange(len(tokens) + 1)
            end = start + chance.choice((0, 1, 1, 1, 2, 5, 20))
            tokens[start:end] = chance.choice(
                ([], tokens[start:end] * 2, [chance.choice(_STRANGE)], [chance.choice(words)])
            )
        yield "".join(tokens)
