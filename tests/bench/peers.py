#!/usr/bin/env python3
"""Times a peer on one thread, in CPU time, and prints one JSON object."""

import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def per_second(work, seconds=0.6):
    """The median of three rates; `work` returns how many things it did."""
    rates = []
    for _ in range(3):
        done, start = 0, time.process_time()
        while (spent := time.process_time() - start) < seconds:
            done += work()
        rates.append(done / spent)
    return statistics.median(rates)


def openspiel():
    """Random games and moves a second, played wholly in C++."""
    import pyspiel

    def mean_length(game, games):
        rng, moves = random.Random(0), 0
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(rng.choice(state.legal_actions()))
            moves += state.move_number()
        return moves / games

    def rates(name, rollouts):
        game = pyspiel.load_game(name)
        # A search of one simulation evaluates only the root, which is `rollouts` whole games.
        evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
        bot = pyspiel.MCTSBot(game, evaluator, 1.4, 1, 1000, False, 1, False)

        def play():
            bot.mcts_search(game.new_initial_state())
            return rollouts

        games = per_second(play)
        return {"games": round(games), "moves": round(games * mean_length(game, rollouts))}

    rollouts = {"connect_four": 2000, "breakthrough": 1000, "othello": 500, "hex": 500, "chess": 300}
    return {name: rates(name, count) for name, count in rollouts.items()}


def boardgameio():
    """Random games a second. It needs `npm install` in this folder."""
    command = ["node", "--single-threaded", Path(__file__).with_name("boardgameio.js")]
    env = {**os.environ, "NODE_ENV": "production"}
    return {"connect_four": int(subprocess.check_output(command, env=env, timeout=60))}


def battlefield(seed):
    """The terrain and the two armies' cells of a `melee50` battle."""
    rng = random.Random(seed)
    terrain = {(x, y): rng.choices("PFHR", [6, 2, 1, 1])[0] for y in range(32) for x in range(32)}
    land = [cell for cell, letter in terrain.items() if letter != "R"]
    armies = [rng.sample([(x, y) for x, y in land if left <= x < left + 8], 25) for left in (8, 16)]
    return terrain, armies


def wesnoth():
    """Milliseconds that Wesnoth's default AI takes over the first side's turn of `melee50`."""
    codes = {"P": "Gg", "F": "Gs^Fp", "H": "Hh", "R": "Xu"}

    def tag(name, body):
        return f"[{name}]\n{body}\n[/{name}]\n"

    def event(name, code):
        return tag("event", f"name={name}\n" + tag("lua", f"code=<<{code}>>"))

    def side(number, cells):
        units = "".join(
            tag("unit", f"type={('Spearman', 'Bowman')[i % 2]}\nx={x + 1}\ny={y + 1}\nrandom_traits=no")
            for i, (x, y) in enumerate(cells)
        )
        settings = "controller=ai no_leader=yes faction=Custom faction_lock=yes leader_lock=yes gold=0 fog=no shroud=no"
        lines = [f"side={number}", f"team_name=t{number}", "defeat_condition=no_units_left", *settings.split(), units]
        return tag("side", "\n".join(lines))

    times = []
    with tempfile.TemporaryDirectory() as home:
        addon = Path(home, "data/add-ons/bench")
        addon.mkdir(parents=True)
        for seed in range(5):
            terrain, armies = battlefield(seed)
            rows = "\n".join(", ".join(codes[terrain.get((x, y), "P")] for x in range(-1, 33)) for y in range(-1, 33))
            scenario = (
                f'id=bench\nname=bench\nturns=1\nmap_data="{rows}"\n{{DEFAULT_SCHEDULE}}\n'
                + side(1, armies[0])
                + side(2, armies[1])
                + event("turn refresh", "START = os.clock()")
                + event("side turn end", "std_print('TURN ' .. (os.clock() - START) * 1000)")
            )
            (addon / "_main.cfg").write_text("#ifdef MULTIPLAYER\n" + tag("multiplayer", scenario) + "#endif\n")
            command = (
                f"/usr/games/wesnoth-1.16 --userdata-dir {home} --userconfig-dir {home} --nogui --nosound --nodelay "
                "--nocache --multiplayer --scenario bench --controller 1:ai --controller 2:ai --turns 1 --exit-at-end"
            )
            env = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
            run = subprocess.run(command.split(), env=env, capture_output=True, text=True, timeout=60, check=False)
            times.append(float(re.search(r"TURN ([\d.]+)", run.stdout + run.stderr)[1]))
    return {"side_turn_ms": round(statistics.median(times), 1)}


if __name__ == "__main__":
    print(json.dumps({"openspiel": openspiel, "boardgameio": boardgameio, "wesnoth": wesnoth}[sys.argv[1]]()))
