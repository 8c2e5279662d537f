"""That the comparison with the stock stack runs on what the extras install. Its times are not judged."""

import json
import subprocess
import sys

from support import RECEIPT, ROOT


def test_both_sides_of_the_ocr_benchmark_read_a_receipt(tmp_path):
    cases = tmp_path / "cases.jsonl"
    cases.write_text(json.dumps({"group": "total", "question": "Total?", "images": [str(RECEIPT)], "value": 14.3}))
    command = [sys.executable, ROOT / "benchmarks/speed.py", cases, "--only", "reading"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.endswith("| 100.0% | 100.0% | 1 |\n"), done.stdout + done.stderr
