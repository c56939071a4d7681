#!/usr/bin/env python3
"""The CPU time that `hard` takes a turn against `ai`: turn_cost.py PROGRAM GAME [OPTION...].

It counts all that the program does in ten matches, its launch and the turns of `ai` included.
"""

import json
import resource
import subprocess
import sys
from typing import Any

MATCHES = 10


def turns_of_hard(command: list[str], seat: int) -> int:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

        def ask(**request: str) -> Any:
            assert engine.stdin and engine.stdout
            print(json.dumps(request), file=engine.stdin, flush=True)
            answer = json.loads(engine.stdout.readline())
            assert answer["ok"], answer
            return answer

        turns = 0
        while not (state := ask(op="state"))["over"]:
            suggestion = ask(op="suggest", agent="hard" if state["seat"] == seat else "ai")
            events = ask(op="do", command=suggestion["command"])["events"]
            turns += sum(event["type"] == "turn_start" and event.get("seat") == seat for event in events)
        return turns


if __name__ == "__main__":
    start = [sys.argv[1], "engine", *sys.argv[2:], "--seats", "ai,ai"]
    turns = sum(turns_of_hard([*start, "--seed", str(500 + match)], 1 + match % 2) for match in range(MATCHES))
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{seconds / MATCHES:.1f} s a match, {1000 * seconds / turns:.0f} ms a turn")
