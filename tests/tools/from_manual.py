#!/usr/bin/env python3
"""from_manual.py PAGE WORDS prints the one block of code in a page of the manual that has those words."""

import re
import sys
from pathlib import Path

page, words = sys.argv[1:]
text = (Path(__file__).resolve().parents[2] / page).read_text()
[block] = [block for block in re.findall(r"^```\w*\n(.*?)^```$", text, re.M | re.S) if words in block]
print(block, end="")
