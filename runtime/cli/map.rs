//! `turnwright map`

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::Failure;
use crate::board::{Board, Cell, Ground, Mover, Search, StepRule, Topology};
use crate::files::Bundled;
use crate::mods::{MapChoice, Pack, Selection};
use crate::rules::{Diagnostic, Id, Map, Ruleset};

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
    /// The movement class, if not each terrain's own cost.
    #[arg(long, value_name = "ID")]
    class: Option<String>,
    /// Print the result as JSON.
    #[arg(long)]
    json: bool,
}

pub fn run(command: &Command) -> Result<(), Failure> {
    let (Command::Info(common) | Command::Path { common, .. } | Command::Reach { common, .. }) = command;
    let game = common.game.clone().unwrap_or_else(Bundled::default_game);
    let selection = Selection {
        mods: [game].into_iter().chain(common.mods.clone()).collect(),
        map: Some(MapChoice::File(common.file.clone())),
    };
    let rules = Pack::gather(&selection)?.load()?.rules;
    let map = rules.map(rules.game.scenario);
    let (board, ground) = (&map.board, Ground::new(&map.terrain));
    let class = common.class.as_ref().map(|class| rules.movements.find(class)).transpose()?;
    let rule = StepRule::new(board, &ground, rules.game.diagonals, Mover::alone(rules.costs(class)));
    let mut search = Search::default();
    let (json, text) = match command {
        Command::Info(_) => info(&rules, map),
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
    Ok(writeln!(std::io::stdout(), "{}", if common.json { json.to_string() } else { text })?)
}

fn info(rules: &Ruleset, map: &Map) -> (Json, String) {
    let board = &map.board;
    let mut counts = vec![0_u64; rules.terrains.ids().len()];
    board.cells().for_each(|cell| counts[map.terrain[cell.index()].index()] += 1);
    let terrain: BTreeMap<_, _> = rules
        .terrains
        .ids()
        .map(|id| (&*rules.terrains.label(id).short, counts[id.index()]))
        .filter(|entry| entry.1 > 0)
        .collect();
    let (topology, width, height) = (board.topology().name(), board.width(), board.height());
    let size = if board.topology() == Topology::Graph {
        format!("{width} cells")
    } else {
        format!("{width} columns by {height} rows")
    };
    let lines = terrain.iter().map(|(name, count)| format!("\n{count:>9}  {name}"));
    (
        json!({ "topology": topology, "width": width, "height": height, "terrain": terrain }),
        format!("{topology}, {size}{}", lines.collect::<String>()),
    )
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
