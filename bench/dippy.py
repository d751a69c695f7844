"""Dippy doing the job of `cloud-hitl check --jsonl`. With --times, it prints each warm verdict's milliseconds."""
import json
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(sys.argv[1], "src")))
from dippy.core.analyzer import analyze
from dippy.core.config import Config

config = Config()
requests = [json.loads(line) for line in sys.stdin]


def judge(request):
    # Its hook asks when the analysis fails.
    try:
        decision = analyze(request["command"], config, Path(request["cwd"]))
        return {"decision": decision.action, "reason": decision.reason}
    except Exception as error:
        return {"decision": "ask", "reason": str(error)}


results = [judge(request) for request in requests]
if "--times" in sys.argv:
    results = []
    for request in requests:
        start = time.perf_counter()
        judge(request)
        results.append((time.perf_counter() - start) * 1000)

print("\n".join(json.dumps(result) for result in results))
