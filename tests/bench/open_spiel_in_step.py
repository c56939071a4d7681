#!/usr/bin/env python3
"""Plays random games of Goofspiel and Kuhn poker in step with OpenSpiel, and fails at the first difference."""

import argparse
import json
import random
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyspiel
from open_spiel_match import Engine

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "mods"

View = dict[str, Any]


class Difference(Exception):
    """The two programs disagree."""


@dataclass(frozen=True)
class Game:
    """How one of our examples reads in OpenSpiel's terms."""

    # OpenSpiel's games that are played along: one returns who won, and perhaps another the points.
    for_winner: str
    for_points: str
    points_field: str
    # Our answer for each of OpenSpiel's actions.
    answers: list[str]
    # The outcome of OpenSpiel's chance node, from our referee's view and the number of actions so far.
    chance: Callable[[View, int], int]


def prize(view: View, _: int) -> int:
    return int(view["holders"]["match"]["fields"]["prize"]) - 1


def dealt_card(view: View, dealt: int) -> int:
    (card,) = (piece for piece in view["pieces"] if piece["owner"] == dealt + 1)
    return int(card["fields"]["rank"]) - 1


GAMES = {
    "goofspiel": Game(
        "goofspiel", "goofspiel(returns_type=total_points)", "points", [str(bid) for bid in range(1, 14)], prize
    ),
    "kuhn": Game("kuhn_poker", "kuhn_poker", "score", ["pass", "bet"], dealt_card),
}


def expect(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Difference(f"{what}: Turnwright has {ours}, and OpenSpiel {theirs}")


def decide(engine: Engine, game: Game, state: pyspiel.State, dice: random.Random) -> list[int]:
    """Compares one decision, and answers it at random in Turnwright. Returns each deciding seat's action."""
    seats = [1, 2] if state.is_simultaneous_node() else [state.current_player() + 1]
    actions: dict[int, int] = {}
    # Seats that choose together answer in either order.
    for seat in dice.sample(seats, len(seats)):
        expect("the seats to decide", engine.ask(op="state")["awaited"], [s for s in seats if s not in actions])
        legal = state.legal_actions(seat - 1)
        offered = engine.ask(op="legal", seat=seat)["commands"]
        expect(f"the choices of seat {seat}", sorted(offered), sorted(f"choose {game.answers[a]}" for a in legal))
        actions[seat] = dice.choice(legal)
        engine.ask(op="do", seat=seat, command=f"choose {game.answers[actions[seat]]}")
    return [actions[seat] for seat in seats]


def play(engine: Engine, game: Game, dice: random.Random) -> int:
    """Plays one game in both programs. Returns how many decisions were compared."""
    state, scored = (pyspiel.load_game(name).new_initial_state() for name in (game.for_winner, game.for_points))
    decisions = 0
    while not state.is_terminal():
        if state.is_chance_node():
            actions = [game.chance(engine.ask(op="view")["view"], len(state.history()))]
            if actions[0] not in state.legal_actions():
                raise Difference(f"OpenSpiel cannot have the chance outcome {actions[0]}")
        else:
            actions = decide(engine, game, state, dice)
            decisions += len(actions)
        for each in (state, scored):
            if each.is_simultaneous_node():
                each.apply_actions(actions)
            else:
                each.apply_action(actions[0])
    result, holders = engine.ask(op="state"), engine.ask(op="view")["view"]["holders"]
    expect("whether it is over", result["over"], True)
    expect("the winners", result["winners"], [seat for seat, gain in enumerate(state.returns(), 1) if gain > 0])
    expect("the points", [holders[f"seat {seat}"]["fields"][game.points_field] for seat in (1, 2)], scored.returns())
    return decisions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the turnwright binary")
    parser.add_argument("--games", type=int, default=1000, help="how many of each")
    parser.add_argument("--mods", type=Path, default=EXAMPLES, help="the folder that holds goofspiel and kuhn")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be 1 or more")
    for name, game in GAMES.items():
        decisions = 0
        for seed in range(arguments.games):
            command = [arguments.program, "engine", str((arguments.mods / name).resolve()), "--seed", str(seed)]
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
                try:
                    decisions += play(Engine(process), game, random.Random(seed))
                except (Difference, RuntimeError) as error:
                    sys.exit(f"{name}, seed {seed}: {error}")
        print(json.dumps({"game": name, "games": arguments.games, "decisions": decisions}), flush=True)


if __name__ == "__main__":
    main()
