#!/usr/bin/env python3
"""Times each feature on a small and a large input: features.py PROGRAM [WORD].

Times are the program's CPU time, with its launch unless a row says "each". Memory is its peak.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

Request = dict[str, object]
LUA = 'local tw = require("@turnwright")\n'


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def launch(command: list[str]) -> Cost:
    """Runs a command from the file `in` to the file `out`, and fails if it does."""
    with open("in") as stdin, open("out", "w") as stdout, open("err", "w") as stderr:
        child = subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr)
        _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{Path('out').read_text()[-2000:]}{Path('err').read_text()[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def run(arguments: str, requests: Iterable[Request] = ()) -> Cost:
    """The cost of a command: the least of three, if it is quick enough to be noisy."""
    write("in", "".join(json.dumps(request) + "\n" for request in requests))
    command = [PROGRAM, *arguments.split()]
    cost = LAUNCHER.submit(launch, command).result()
    return cost if cost.seconds > 0.15 else min(cost, *LAUNCHER.map(launch, [command] * 2))


def engine(arguments: str, requests: list[Request]) -> Cost:
    cost = run(f"engine {arguments}", requests)
    answers = Path("out").read_text().splitlines()
    refusals = [answer for answer in answers if not json.loads(answer)["ok"]]
    if refusals or len(answers) != len(requests):
        sys.exit(f"engine {arguments} gave {len(answers)} answers to {len(requests)} requests: {refusals[:1]}")
    return cost


def each(count: int, whole: Cost, start: Cost) -> Cost:
    return Cost((whole.seconds - start.seconds) / count, whole.megabytes)


def write(name: str, text: str) -> str:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def add_on(name: str, files: dict[str, str]) -> str:
    write(f"{name}/mod.toml", f'id = "{name}"\nversion = "1.0.0"\ndepends = ["skirmish"]\n')
    for file, text in files.items():
        write(f"{name}/{file}", text)
    return f"./{name}"


def spells(count: int) -> str:
    """An add-on of so many abilities, each with a unit that has it and a test."""
    ability = """tw.ability("spell_N", { target = "enemy", range = 2, apply = function(game, caster, target)
        game:damage(target, game:roll(1, 4), { by = caster }) end })
        tw.unit("caster_N", { like = "skirmish:mage", abilities = { "spell_N" } })\n"""
    test = """test("spell_N hurts", { map = { text = "1 3\\nPPP" }, pieces = {
        { kind = "caster_N", seat = 1, at = "0,0" }, { kind = "skirmish:rider", seat = 2, at = "2,0" } } },
        function(game, t) t.play("spell_N a1 b1") t.equal(t.piece("b1").wounds > 0, true) end)\n"""
    main, tests = ("".join(text.replace("_N", f"_{n}") for n in range(count)) for text in (ability, test))
    files = {"main.lua": LUA + main, "tests/spells.lua": 'local test = require("@turnwright/test")\n' + tests}
    return add_on(f"spells{count}", files)


def play(commands: int) -> Cost:
    """Plays and saves a match of `melee50` in which a piece walks to and fro."""
    mod = add_on("endless", {"main.lua": LUA + 'tw.patch("skirmish:game", { rounds = 100000 })'})
    walk = ["move a1 10,3", "end", "end", "move a1 11,3", "end", "end"]
    requests: list[Request] = [{"op": "do", "command": walk[n % len(walk)]} for n in range(commands)]
    return engine(f"skirmish --scenario melee50 --mod {mod}", [*requests, {"op": "save", "path": f"{commands}.save"}])


def save(commands: int) -> str:
    if not Path(f"{commands}.save").exists():
        play(commands)
    return f"{commands}.save"


def grid(side: int, marks: Iterable[str], between: str = "") -> list[str]:
    """Rows of four marks: 60% plain, 20% forest, 10% hill and 10% river."""
    dice, choices = random.Random(0), list(marks)
    return [between.join(dice.choices(choices, [6, 2, 1, 1], k=side)) for _ in range(side)]


def text_map(side: int) -> str:
    return write("map.txt", "\n".join([f"{side} {side}", *grid(side, "PFHR")]))


def tiled_map(side: int, suffix: str) -> str:
    """One layer of tiles, and a region of 4 by 4 for every 256 cells."""
    cells, words = ",\n".join(grid(side, "1234", ",")), ["plain", "forest", "hill", "river"]
    size = {"width": side, "height": side}
    head = {"version": "1.10", "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16, **size}
    tileset = {"firstgid": 1, "name": "land", "tilewidth": 16, "tileheight": 16, "tilecount": 4, "columns": 4}
    tiles = [{"id": n, "type": word} for n, word in enumerate(words)]
    corners = [(x, y) for x in range(0, side * 16, 256) for y in range(0, side * 16, 256)]
    regions = [
        {"id": n, "name": f"r{n}", "x": x, "y": y, "width": 64, "height": 64} for n, (x, y) in enumerate(corners, 1)
    ]
    if suffix == "tmj":
        land = {"type": "tilelayer", "name": "land", **size, "data": json.loads(f"[{cells}]")}
        layers = [land, {"type": "objectgroup", "name": "regions", "objects": regions}]
        return write("map.tmj", json.dumps({**head, "tilesets": [{**tileset, "tiles": tiles}], "layers": layers}))

    def tag(name: str, attributes: Request, *inside: str) -> str:
        pairs = "".join(f' {key}="{value}"' for key, value in attributes.items())
        return f"<{name}{pairs}>{''.join(inside)}</{name}>\n"

    parts = (
        tag("tileset", tileset, *(tag("tile", tile) for tile in tiles)),
        tag("layer", {"name": "land", **size}, tag("data", {"encoding": "csv"}, cells)),
        tag("objectgroup", {"name": "regions"}, *(tag("object", region) for region in regions)),
    )
    return write("map.tmx", tag("map", head, *parts))


def wesnoth_map(side: int) -> str:
    return write("wesnoth.map", "\n".join(grid(side + 2, ["Gg", "Gs^Fp", "Hh", "Wo"], ", ")))


def moving_ai_map(side: int) -> str:
    return write("octile.map", "\n".join([f"type octile\nheight {side}\nwidth {side}\nmap", *grid(side, ".GT@")]))


def graph_map(count: int) -> str:
    positions = [{"id": n, "zone": f"zone{n // 16}"} for n in range(count)]
    links = [[n, (n + step) % count] for n in range(count) for step in (1, 7)]
    return write("graph.json", json.dumps({"positions": positions, "links": links}))


def table(suffix: str, rows: int) -> Cost:
    header, row = {
        "csv": ("id,like,max_hp,attack,defense\n", "unit_{0},skirmish:soldier,{1},{1},3\n"),
        "toml": ("", '[unit_{0}]\nlike = "skirmish:soldier"\nmax_hp = {1}\nattack = {1}\ndefense = 3\n'),
    }[suffix]
    text = header + "".join(row.format(n, 10 + n % 30) for n in range(rows))
    return engine(f"skirmish --mod {add_on(f'{suffix}{rows}', {f'units.{suffix}': text})}", [{"op": "state"}])


def pack(count: int) -> Cost:
    """Packs an add-on with so many pictures of 8 KB."""
    dice = random.Random(0)
    strokes = [f'<path d="M{dice.randrange(999)} {dice.randrange(999)}h{dice.randrange(99)}"/>' for _ in range(9999)]
    art = {f"art/{n}.svg": f"<svg>{''.join(dice.choices(strokes, k=350))}</svg>" for n in range(count)}
    return run(f"mods pack {add_on(f'art{count}', {'main.lua': LUA, **art})} -o {count}.zip")


def install(count: int) -> Cost:
    if not Path(f"{count}.zip").exists():
        pack(count)
    return run(f"mods install {count}.zip")


def fog(request: Request, pieces: int) -> Cost:
    """Two armies face each other on 128 by 128 cells."""
    land = [(x, y) for x, row in enumerate(zip(*grid(128, "PFHR"))) for y, mark in enumerate(row) if mark != "R"]
    cells = sorted(random.Random(0).sample(land, pieces))
    army = [f'{{ seat = {1 + x // 64}, kind = "skirmish:archer", at = "{x},{y}" }},\n' for x, y in cells]
    scenario = f'[mist]\nmap = "map.txt"\nfog = true\npieces = [\n{"".join(army)}]\n'
    mod = add_on("mist", {"scenarios.toml": scenario, "map.txt": Path(text_map(128)).read_text()})
    game, requests = f"skirmish --mod {mod} --scenario mist:mist", [request] * 50
    return each(len(requests), engine(game, requests), engine(game, []))


def view(side: int) -> Cost:
    game, count = f"skirmish --map {text_map(side)}", 4096 // side
    return each(count, engine(game, [{"op": "view", "seat": 1}] * count), engine(game, []))


def simulate(arguments: str, games: int) -> Cost:
    return run(f"simulate {arguments} --seats random,random --jobs 1 --games {games}")


def decision(game: str, games: int) -> Cost:
    """The mean over whole matches of `ai` against itself, with the playing of the command."""
    whole = run(f"simulate {game} --seats ai,ai --jobs 1 --games {games} --json")
    commands = json.loads(Path("out").read_text())["commands"]
    return each(commands, whole, engine(game, []))


def game(name: str, lua: str) -> str:
    write(f"{name}/mod.toml", f'id = "{name}"\nversion = "1.0.0"\n')
    write(f"{name}/main.lua", LUA + lua)
    return f"./{name}"


def repeated(arguments: str, requests: list[Request], times: int) -> Cost:
    return each(times, engine(arguments, requests * times), engine(arguments, []))


def armies(pieces: int, order: str = "sides", side: int = 64, more: str = "") -> str:
    """A game with no AI code, on hills with walls, in which every fifth unit can carry another."""
    lua = """tw.terrain("grass", { cost = 1, letter = "G" }) tw.edge("wall", { cost = "impassable", blocks_sight = true })
        tw.movement("foot", { climb = 1 }) tw.victory("rout", require("@turnwright/tactics").last_team_standing)
        tw.ability("hit", { target = "enemy", range = 3, apply = function(game, unit, foe)
            game:damage(foe, game:roll(1, 6) + game:roll(1, 6), { by = unit }) MORE end })
        tw.unit("man", { max_hp = 20, move = 5, speed = 10, movement = "foot", abilities = { "hit" } })
        tw.unit("cart", { like = "man", speed = 7, capacity = 1 })
        tw.game({ order = "ORDER", rounds = 999, map = { width = SIDE, height = SIDE }, setup = function(game)
            for n = 0, PIECES - 1 do
                local cell = game:cell(n % 30 * 2, n // 30)
                game:spawn(if n % 5 == 4 then "cart" else "man", 1 + n % 2, cell)
                game:set_elevation(game:shift(cell, 1, 1), n % 3)
                game:set_edge(game:shift(cell, 1, 1), game:shift(cell, 1, 2), "wall")
            end
        end })"""
    for word, value in {"PIECES": pieces, "ORDER": order, "SIDE": side, "MORE": more}.items():
        lua = lua.replace(word, str(value))
    return game("armies", lua)


def answers(count: int) -> Cost:
    """One command that puts so many choices, each of which runs it again."""
    lua = f"""tw.game({{ order = "seats", rounds = 9 }}) tw.variable("sum", {{ on = "match", default = 0 }})
        tw.command("ask", {{ apply = function(game, seat)
            for _ = 1, {count} do game:add(game, "sum", game:choose(seat, {{ 1, 2, 3 }})) end end }})"""
    mod, commands = game("asking", lua), ["ask", *["choose 2"] * count]
    return each(count, engine(mod, [{"op": "do", "command": command} for command in commands]), engine(mod, []))


def searching_forecast(side: int) -> Cost:
    mod = armies(2, side=side, more="game:distances(unit, foe)")
    return repeated(mod, [{"op": "forecast", "command": "hit a1 b1"}], 1)


def continuing(saves: int) -> Cost:
    """The newest of so many saves, none of which has been read before."""
    text = Path(save(100)).read_text()
    for number in range(saves):
        write(f"home/saves/{number}.save", text)
    return run("play --continue --text")


def install_mods(count: int) -> Cost:
    mods = [add_on(f"mod{n}", {"main.lua": LUA + f'tw.status("mark{n}", {{}})'}) for n in range(count)]
    with zipfile.ZipFile("many.zip", "w") as archive:
        for path in (path for mod in mods for path in Path(mod).iterdir()):
            archive.write(path)
    return run("mods install many.zip")


ROWS: list[tuple[str, str, int, int, Callable[[int], Cost]]] = [
    ("legal on hills, each", "pieces", 20, 1000, lambda n: repeated(armies(n), [{"op": "legal"}], 4000 // n)),
    ("view on hills, each", "pieces", 20, 1000, lambda n: repeated(armies(n), [{"op": "view"}], 4000 // n)),
    ("stock ai, each", "pieces", 20, 1000, lambda n: repeated(armies(n), [{"op": "suggest"}], 20)),
    ("hard, each", "pieces", 20, 1000, lambda n: repeated(armies(n), [{"op": "suggest", "agent": "hard"}], 2)),
    (
        "timeline turn, each",
        "pieces",
        20,
        1000,
        lambda n: repeated(armies(n, "timeline"), [{"op": "do", "command": "end"}], 300),
    ),
    ("an answer, each", "choices", 20, 1000, answers),
    ("forecast that searches", "a side", 64, 512, searching_forecast),
    ("train", "work", 1, 5, lambda n: run(f"train tic_tac_toe -o pupil --work {n} --jobs 1")),
    ("play --continue", "saves", 5, 500, continuing),
    ("check, one scenario", "abilities", 5, 500, lambda n: run(f"check {spells(n)} --scenario seize --games 1")),
    ("check, all scenarios", "matches", 1, 3, lambda n: run(f"check skirmish --games {n}")),
    ("test", "tests", 5, 500, lambda n: run(f"test {spells(n)}")),
    ("play and save", "commands", 100, 10_000, play),
    ("load a save", "commands", 100, 10_000, lambda n: engine("skirmish", [{"op": "load", "path": save(n)}])),
    ("replay", "commands", 100, 10_000, lambda n: run(f"replay {save(n)}")),
    ("map info, text", "a side", 32, 1024, lambda n: run(f"map info {text_map(n)}")),
    ("map info, Tiled TMX", "a side", 32, 1024, lambda n: run(f"map info {tiled_map(n, 'tmx')}")),
    ("map info, Tiled JSON", "a side", 32, 1024, lambda n: run(f"map info {tiled_map(n, 'tmj')}")),
    ("map info, Wesnoth", "a side", 32, 1024, lambda n: run(f"map info {wesnoth_map(n)}")),
    ("map info, Moving AI", "a side", 32, 1024, lambda n: run(f"map info {moving_ai_map(n)}")),
    ("map info, graph", "positions", 32, 2048, lambda n: run(f"map info {graph_map(n)}")),
    ("start a match", "a side", 32, 1024, lambda n: engine(f"skirmish --map {text_map(n)}", [{"op": "legal"}])),
    ("load a CSV table", "rows", 100, 10_000, partial(table, "csv")),
    ("load a TOML table", "rows", 100, 10_000, partial(table, "toml")),
    ("mods pack", "files", 20, 2000, pack),
    ("mods install", "files", 20, 2000, install),
    ("view, each", "a side", 32, 1024, view),
    ("view under fog, each", "pieces", 20, 1000, partial(fog, {"op": "view", "seat": 1})),
    ("end under fog, each", "pieces", 20, 1000, partial(fog, {"op": "do", "command": "end"})),
    ("simulate --json", "matches", 50, 500, partial(simulate, "skirmish --json")),
    ("simulate --report", "matches", 50, 500, partial(simulate, "skirmish --report report.html")),
    ("simulate --csv", "matches", 50, 500, partial(simulate, "skirmish --csv matches.csv")),
    (
        "simulate, short matches",
        "matches",
        500,
        50_000,
        partial(simulate, "tic_tac_toe --json --stats --csv matches.csv"),
    ),
    ("ai in legions, each", "matches", 10, 50, partial(decision, "legions")),
    ("ai in lanes, each", "matches", 10, 50, partial(decision, "lanes")),
    ("ai in gems, each", "matches", 10, 50, partial(decision, "gems")),
    ("ai in frontline, each", "matches", 2, 10, partial(decision, "frontline")),
    ("ai in citadel, each", "matches", 2, 10, partial(decision, "citadel")),
    ("mods install, many", "mods", 10, 1000, install_mods),
]

if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    PROGRAM = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as LAUNCHER:
        os.chdir(folder)
        os.environ["TURNWRIGHT_HOME"] = str(Path(folder, "home"))
        # A child's peak memory starts at its parent's, so the parent is a process that holds no inputs.
        LAUNCHER.submit(os.getpid).result()
        print(f"{'':24}{'size':10}{'small':>7}{'ms':>9}{'MB':>5}{'large':>9}{'ms':>9}{'MB':>5}")
        for name, unit, small, large, measure in ROWS:
            if all(word in name for word in sys.argv[2:]):
                costs = [(size, *measure(size)) for size in (small, large)]
                columns = "  ".join(f"{size:7,}{seconds * 1000:9.2f}{peak:5.0f}" for size, seconds, peak in costs)
                print(f"{name:24}{unit:10}{columns}", flush=True)
