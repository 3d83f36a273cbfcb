#!/usr/bin/env python3
"""A pass of your own: it turns a multiplication by a power of two into a shift.

    mincc run --pipe-through ./reduce_strength.py areas.ml

mincc writes the program's blocks to the pass's standard input, and verifies and compiles what the pass prints.
docs/ir.md describes the text. There is one instruction to a line, so this pass need not parse the others.
"""

import re
import sys

# As in `area: Int = Mul side, 8`.
MULTIPLICATION = re.compile(r"(?P<result>\s*\S+: Int) = Mul (?P<left>\S+), (?P<right>\S+)(?P<comment>\s+#.*)?")


def logarithm(operand: str) -> int | None:
    """The k for which the operand is the constant 2^k, if there is one."""
    if not operand.isdigit() or int(operand).bit_count() != 1:
        return None
    return int(operand).bit_length() - 1


def reduce(line: str) -> str:
    if match := MULTIPLICATION.fullmatch(line):
        for value, factor in [(match["left"], match["right"]), (match["right"], match["left"])]:
            if (shift := logarithm(factor)) is not None:
                return f"{match['result']} = SLL {value}, {shift}"
    return line


def main() -> None:
    for line in sys.stdin:
        print(reduce(line.rstrip("\n")))


if __name__ == "__main__":
    main()
