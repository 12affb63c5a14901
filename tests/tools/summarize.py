"""Prints `N passed, N failed` from the results file that lit's --output wrote."""

import json
import sys
from pathlib import Path

PASSED = {"PASS", "XFAIL", "FIXED"}
NOT_RUN = {"UNSUPPORTED", "EXCLUDED", "SKIPPED"}

codes = [test["code"] for test in json.loads(Path(sys.argv[1]).read_text())["tests"]]
ran = [code for code in codes if code not in NOT_RUN]
passed = sum(code in PASSED for code in ran)
print(f"{passed} passed, {len(ran) - passed} failed")
