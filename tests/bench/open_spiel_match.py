#!/usr/bin/env python3
"""Plays an agent against OpenSpiel's MCTS through `turnwright engine`, and prints one JSON object."""

import argparse
import json
import math
import subprocess
import time
from pathlib import Path

import pyspiel


def othello_command(move: str) -> str:
    return move if move == "pass" else f"put {ord(move[0]) - ord('a')},{int(move[1]) - 1}"


def breakthrough_command(move: str) -> str:
    return "move " + " ".join(f"{ord(move[at]) - ord('a')},{8 - int(move[at + 1])}" for at in (0, 2))


# By OpenSpiel's name: our game, and our command for its text of a move.
GAMES = {
    "connect_four": ("connect_four", lambda move: f"drop {move[1]}"),
    "breakthrough": ("breakthrough", breakthrough_command),
    "othello": (str(Path(__file__).parents[1] / "fixtures/othello"), othello_command),
}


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

    def seconds(self) -> float:
        """The processor time of all its threads."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def play(arguments: argparse.Namespace, seed: int, times: tuple[list[float], list[float]]) -> float:
    """Turnwright's score in one match. It moves first on even seeds. Its times and the rival's are appended."""
    (our_game, command_of), game, own = GAMES[arguments.game], pyspiel.load_game(arguments.game), seed % 2
    # One random rollout and an exploration constant of 2 are the defaults of OpenSpiel's own example.
    rival = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
        uct_c=2,
        max_simulations=arguments.simulations,
        max_memory_mb=1000,
        solve=arguments.solve,
        seed=seed,
        verbose=False,
    )
    mods = [f"--mod={each}" for each in arguments.mod]
    state, command = game.new_initial_state(), [arguments.program, "engine", our_game, f"--seed={seed}", *mods]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        engine = Engine(process)
        while not state.is_terminal():
            actions = {command_of(state.action_to_string(action)): action for action in state.legal_actions()}
            if sorted(actions) != sorted(engine.ask(op="legal")["commands"]):
                raise RuntimeError(f"the two programs disagree on the commands of seed {seed}")
            if state.current_player() == own:
                began = engine.seconds()
                chosen = engine.ask(op="suggest", agent=arguments.agent or f"mcts:{arguments.simulations}")["command"]
                times[0].append(engine.seconds() - began)
            else:
                began = time.process_time()
                chosen = command_of(state.action_to_string(rival.step(state)))
                times[1].append(time.process_time() - began)
            engine.ask(op="do", command=chosen)
            state.apply_action(actions[chosen])
        # Our Othello ends with two passes.
        while engine.ask(op="legal")["commands"] == ["pass"]:
            engine.ask(op="do", command="pass")
        result = engine.ask(op="state")
    winners = [seat for seat, gain in enumerate(state.returns(), 1) if gain > 0]
    if not result["over"] or result["winners"] != winners:
        raise RuntimeError(f"the two programs disagree on the result of seed {seed}")
    return (state.returns()[own] + 1) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the turnwright binary")
    parser.add_argument("--game", choices=GAMES, default="connect_four")
    parser.add_argument("--mod", action="append", default=[], help="an add-on, such as a trained AI")
    parser.add_argument("--agent", help="ours; mcts with as many simulations unless given")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--simulations", type=int, default=1000, help="OpenSpiel's, for each move")
    parser.add_argument("--solve", action="store_true", help="let OpenSpiel's search prove wins and losses")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be 1 or more")
    seeds, times = range(arguments.seed, arguments.seed + arguments.games), ([], [])
    scores = [play(arguments, seed, times) for seed in seeds]
    mean = sum(scores) / len(scores)
    margin = 1.96 * math.sqrt(mean * (1 - mean) / len(scores))
    counts = {name: scores.count(score) for name, score in [("wins", 1), ("draws", 0.5), ("losses", 0)]}
    ours, theirs = (round(1000 * sum(each) / len(each), 1) for each in times)
    print(json.dumps({"games": len(scores), **counts, "score": mean, "margin": margin, "ms": ours, "their_ms": theirs}))


if __name__ == "__main__":
    main()
