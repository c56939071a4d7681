#!/usr/bin/env python3
"""Plays connect four against OpenSpiel's MCTS through `turnwright engine`, and prints one JSON object."""

import argparse
import json
import math
import subprocess

import pyspiel


class Engine:
    """One match of `turnwright engine`."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def ask(self, **request: object) -> dict:
        print(json.dumps(request), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        if not answer["ok"]:
            raise RuntimeError(answer["error"])
        return answer


def play(program: str, simulations: int, seed: int) -> float:
    """Turnwright's score in one match. It moves first on even seeds."""
    game, own = pyspiel.load_game("connect_four"), seed % 2
    # One random rollout and an exploration constant of 2 are the defaults of OpenSpiel's own example.
    rival = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
        uct_c=2,
        max_simulations=simulations,
        max_memory_mb=1000,
        solve=False,
        seed=seed,
        verbose=False,
    )
    state, command = game.new_initial_state(), [program, "engine", "connect_four", "--seed", str(seed)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        engine = Engine(process)
        while not state.is_terminal():
            if state.current_player() == own:
                column = int(engine.ask(op="suggest", agent=f"mcts:{simulations}")["command"].split()[1])
            else:
                column = rival.step(state)
            engine.ask(op="do", command=f"drop {column}")
            state.apply_action(column)
        result = engine.ask(op="state")
    winners = [seat for seat, gain in enumerate(state.returns(), 1) if gain > 0]
    if not result["over"] or result["winners"] != winners:
        raise RuntimeError(f"the two programs disagree on the result of seed {seed}")
    return (state.returns()[own] + 1) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the turnwright binary")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--simulations", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be 1 or more")
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    scores = [play(arguments.program, arguments.simulations, seed) for seed in seeds]
    mean = sum(scores) / len(scores)
    margin = 1.96 * math.sqrt(mean * (1 - mean) / len(scores))
    counts = {name: scores.count(score) for name, score in [("wins", 1), ("draws", 0.5), ("losses", 0)]}
    print(json.dumps({"games": len(scores), **counts, "score": mean, "margin": margin}))


if __name__ == "__main__":
    main()
