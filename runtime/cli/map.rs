//! `turnwright map`

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::{Failure, tell_problems};
use crate::board::{Board, Cell, Ground, Mover, Search, StepRule, Topology};
use crate::files::{Bundled, write_atomically};
use crate::formats::draw_map;
use crate::mods::{Loaded, MapChoice, Pack, Selection};
use crate::rules::{Diagnostic, Id, Map, Problems, Ruleset, Value};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a map's topology, size and terrain.
    #[command(after_help = "Example: turnwright map info maps/map_01.txt")]
    Info(Common),
    /// Find the cheapest path between two cells.
    #[command(after_help = "Example: turnwright map path maps/map_01.txt --from 0,0 --to 7,7")]
    Path {
        #[command(flatten)]
        common: Common,
        /// Where the path starts.
        #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
        from: String,
        /// Where it ends.
        #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
        to: String,
    },
    /// Draw a map as an SVG picture.
    #[command(after_help = "Example: turnwright map render maps/map_01.txt -o map_01.svg")]
    Render {
        #[command(flatten)]
        common: Common,
        /// The picture to write.
        #[arg(short, long, value_name = "FILE.svg")]
        output: PathBuf,
        /// Draw the terrain, even if the map has tiles of its own.
        #[arg(long)]
        terrain: bool,
    },
    /// List the cells that can be reached with some movement points.
    #[command(after_help = "Example: turnwright map reach maps/map_01.txt --from 0,0 --budget 5")]
    Reach {
        #[command(flatten)]
        common: Common,
        /// Where the move starts.
        #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
        from: String,
        /// The movement points.
        #[arg(long, value_name = "N")]
        budget: u32,
    },
}

#[derive(clap::Args)]
pub struct Common {
    /// The map.
    file: PathBuf,
    /// The game whose terrain and costs to use, if not the default one.
    #[arg(long, value_name = "ID|DIR")]
    game: Option<String>,
    /// An add-on that brings more terrain or classes. Give it once for each.
    #[arg(long = "mod", value_name = "ID|DIR")]
    mods: Vec<String>,
    /// The scenario whose legend and topology to use, if not the default one.
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,
    /// The movement class, if not each terrain's own cost.
    #[arg(long, value_name = "ID")]
    class: Option<String>,
    /// Print the result as JSON.
    #[arg(long)]
    json: bool,
}

pub fn run(command: &Command) -> Result<(), Failure> {
    let (Command::Info(common)
    | Command::Path { common, .. }
    | Command::Reach { common, .. }
    | Command::Render { common, .. }) = command;
    let game = common.game.clone().unwrap_or_else(Bundled::default_game);
    let selection = Selection {
        mods: [game].into_iter().chain(common.mods.clone()).collect(),
        map: Some(MapChoice::File(common.file.clone())),
    };
    let Loaded { rules, warnings, .. } = Pack::gather(&selection)?.load()?;
    tell_problems(&warnings);
    let scenario = common.scenario.as_ref().map_or(Ok(rules.game.scenario), |id| rules.scenarios.find(id))?;
    let map = rules.map(scenario);
    // Looking at a map is how its author finds out what a legend needs.
    let only_looks = matches!(command, Command::Info(_) | Command::Render { .. });
    if !(only_looks && map.unknown.as_ref().is_some_and(|unknown| unknown.blanks.is_some())) {
        rules.check_map(scenario)?;
    }
    let (board, ground) = (&map.board, Ground::new(&map.terrain).with_relief(map.relief.clone()));
    let class = common.class.as_ref().map(|class| rules.movements.find(class)).transpose()?;
    let diagonals = map.measure.unwrap_or(map.diagonals);
    let unit = if board.topology() == Topology::Square8 { diagonals.straight } else { 1 };
    let (climb, drop) = rules.limits(class, |stat| rules.fields[stat].default.as_int().unwrap_or(0));
    let rule = StepRule::new(board, &ground, diagonals, Mover { climb, drop, ..Mover::alone(rules.costs(class)) });
    let mut search = Search::default();
    let (mut json, mut text) = match command {
        Command::Info(_) => info(&rules, map),
        Command::Render { output, terrain, .. } => {
            let picture = draw_map(&rules, map, !terrain)?;
            if output.canonicalize().is_ok_and(|path| common.file.canonicalize().is_ok_and(|map| map == path)) {
                return Err(Failure::Usage("the picture would overwrite the map; give it a name of its own".into()));
            }
            write_atomically(output, picture.as_bytes())?;
            tell_problems(&Problems(
                map.not_drawn.iter().filter(|_| !terrain).map(|missing| (**missing).clone()).collect(),
            ));
            (json!({ "output": output.to_string_lossy() }), format!("Wrote {}", output.display()))
        }
        Command::Path { from, to, .. } => match search.path(&rule, cell(board, from)?, cell(board, to)?, u32::MAX) {
            Some(cost) => {
                let names: Vec<_> = search.way().iter().map(|&cell| board.name(cell)).collect();
                let cells: Vec<_> = search.way().iter().map(|&cell| cell_json(board, cell, None)).collect();
                (json!({ "cost": cost, "path": cells }), format!("Cost {cost}: {}", names.join(" ")))
            }
            None => (json!({ "cost": null, "path": null }), format!("There is no path from {from} to {to}.")),
        },
        Command::Reach { from, budget, .. } => {
            let mut reached = search.reach(&rule, cell(board, from)?, *budget).to_vec();
            reached.sort_unstable_by_key(|&(cell, cost)| (cost, cell));
            let cells: Vec<_> = reached.iter().map(|&(cell, cost)| cell_json(board, cell, Some(cost))).collect();
            let line = |ring: &[(Cell, u32)]| {
                format!(
                    "Cost {}: {}",
                    ring[0].1,
                    ring.iter().map(|entry| board.name(entry.0)).collect::<Vec<_>>().join(" ")
                )
            };
            (json!({ "cells": cells }), reached.chunk_by(|a, b| a.1 == b.1).map(line).collect::<Vec<_>>().join("\n"))
        }
    };
    if !only_looks && unit != 1 {
        json["unit"] = unit.into();
        text += &format!("\nA straight step counts {unit}, and a diagonal one {}.", diagonals.diagonal);
    }
    Ok(writeln!(std::io::stdout(), "{}", if common.json { json.to_string() } else { text })?)
}

fn info(rules: &Ruleset, map: &Map) -> (Json, String) {
    let board = &map.board;
    let mut counts = vec![0; rules.terrains.ids().len()];
    board.cells().for_each(|cell| counts[map.terrain[cell.index()].index()] += 1);
    let unknown: BTreeMap<_, _> =
        map.unknown.iter().flat_map(|unknown| &unknown.cells).map(|(name, cells)| (&**name, cells.len())).collect();
    counts[0] -= unknown.values().sum::<usize>();
    let known = rules.terrains.ids().map(|id| (&*rules.terrains.label(id).short, counts[id.index()]));
    let terrain: BTreeMap<_, _> = known.filter(|entry| entry.1 > 0).chain(unknown.clone()).collect();
    let regions = map.tagged.iter().filter(|((key, _), _)| key.as_text() == Some("region"));
    let regions: BTreeMap<_, _> =
        regions.filter_map(|((_, name), cells)| Some((name.as_text()?, cells.len()))).collect();

    let (topology, width, height) = (board.topology().name(), board.width(), board.height());
    let mut lines = vec![match board.topology() {
        Topology::Graph => format!("{topology}, {width} cells"),
        _ => format!("{topology}, {width} columns by {height} rows"),
    }];
    let remark = |name| if unknown.contains_key(name) { " (needs a legend)" } else { "" };
    lines.extend(terrain.iter().map(|(name, count)| format!("{count:>9}  {}{}", name.escape_debug(), remark(name))));
    lines.extend(map.starts.iter().map(|(seat, &cell)| format!("Seat {seat} starts on {}", board.name(cell))));
    lines.extend(regions.iter().map(|(name, count)| format!("Region {name:?}, cells: {count}")));
    let mut tags = BTreeMap::<_, BTreeMap<_, _>>::new();
    for ((key, value), cells) in map.tagged.iter().filter(|((key, _), _)| key.as_text() != Some("region")) {
        let (key, value) = (tag_text(key), tag_text(value));
        lines.push(format!("Tag {} = {value:?}, cells: {}", key.escape_debug(), cells.len()));
        tags.entry(key).or_default().insert(value, cells.len());
    }
    let mut pieces = Vec::new();
    for piece in &map.pieces {
        let (kind, owner) = (&rules.kinds.label(piece.kind).short, piece.owner.map(|seat| seat.0));
        let statuses: Vec<_> = piece.statuses.iter().map(|&status| &*rules.statuses.label(status).short).collect();
        let line = format!("{kind}{} on {}", owner.map_or(String::new(), |seat| format!(" of seat {seat}")), piece.at);
        lines.push([&*line].into_iter().chain(statuses.clone()).collect::<Vec<_>>().join(", "));
        pieces.push(json!({ "kind": kind, "seat": owner, "at": piece.at, "statuses": statuses }));
    }
    let (mut elevations, mut edges, mut owners) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    for cell in board.cells().filter(|_| !map.relief.is_level()) {
        *elevations.entry(map.relief.elevation(cell)).or_insert(0) += 1;
    }
    map.relief.edges().for_each(|edge| *edges.entry(&*rules.edges.label(edge.kind).short).or_insert(0) += 1);
    map.owners.values().for_each(|seat| *owners.entry(seat.0).or_insert(0) += 1);
    lines.extend(elevations.iter().map(|(elevation, count)| format!("Elevation {elevation}, cells: {count}")));
    lines.extend(edges.iter().map(|(kind, count)| format!("Edges of the kind {kind}: {count}")));
    lines.extend(owners.iter().map(|(seat, count)| format!("Seat {seat} owns cells: {count}")));
    let not_drawn: Vec<_> = map.not_drawn.iter().map(|missing| &missing.message).collect();
    lines.extend(not_drawn.iter().map(|message| format!("Art: {}", message.replace(char::is_control, " "))));
    let starts: BTreeMap<_, _> = map.starts.iter().map(|(seat, &cell)| (seat, cell_json(board, cell, None))).collect();
    let json = json!({
        "topology": topology, "width": width, "height": height, "terrain": terrain,
        "unknown": unknown.keys().collect::<Vec<_>>(), "starts": starts, "regions": regions, "pieces": pieces,
        "elevation": elevations, "edges": edges, "owners": owners,
        "tags": tags, "art": map.art.is_some(), "not_drawn": not_drawn,
    });
    (json, lines.join("\n"))
}

fn tag_text(value: &Value) -> String {
    let joined = |parts: Vec<String>| format!("{{{}}}", parts.join(", "));
    match value {
        Value::Text(text) => text.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Bool(flag) => flag.to_string(),
        Value::List(items) => joined(items.iter().map(tag_text).collect()),
        _ => joined(
            value.entries().iter().map(|(key, value)| format!("{} = {}", tag_text(key), tag_text(value))).collect(),
        ),
    }
}

fn cell(board: &Board, text: &str) -> Result<Cell, Failure> {
    let well_formed = board.topology() == Topology::Graph
        || text.split(',').map(|part| part.trim().parse::<i64>().is_ok()).eq([true, true]);
    board.parse(text).map_err(|why| if well_formed { Diagnostic::new(why).into() } else { Failure::Usage(why) })
}

/// `[x, y]` or a graph's id, with the cost after it if there is one.
fn cell_json(board: &Board, cell: Cell, cost: Option<u32>) -> Json {
    let (x, y) = board.position(cell);
    match (board.topology(), cost) {
        (Topology::Graph, None) => json!(board.name(cell)),
        (Topology::Graph, Some(cost)) => json!([board.name(cell), cost]),
        (_, None) => json!([x, y]),
        (_, Some(cost)) => json!([x, y, cost]),
    }
}
