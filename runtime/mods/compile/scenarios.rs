//! The game's frame and its scenarios. What the game says of map, seats and the like holds for
//! every scenario that does not say otherwise.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::maps::even_map;
use super::{Compiler, Keys};
use crate::board::{Board, Diagonals, TerrainId, Topology};
use crate::mods::drafts::{Draft, Sort};
use crate::rules::*;

const MOST_ROUNDS: u32 = 1_000_000;

impl Compiler<'_> {
    pub fn read_game(&self, frame: &Draft) -> (Game, Vec<Scenario>, Option<Arc<Map>>) {
        let no_board = even_map(Board::graph(Vec::new(), &[]), TerrainId::default());
        let bare = Scenario {
            map: no_board,
            seats: 2..=2,
            teams: Vec::new(),
            fog: false,
            rounds: 0,
            options: Value::Nil,
            pieces: Vec::new(),
            setup: None,
        };
        let (game, (usual, topology)) =
            self.labelled(frame, |keys| (self.game(keys), self.scenario(keys, &bare, Topology::Square4)));
        let mut scenarios = self.each(Sort::Scenario, |keys, _| {
            let setup = keys.optional("setup", Node::hook);
            Scenario { setup, ..self.scenario(keys, &usual, topology).0 }
        });
        if scenarios.is_empty() {
            scenarios.push(usual);
        }
        if scenarios.iter().any(|scenario| scenario.rounds == 0) {
            let help = "every game ends: give the round after which a match is a draw".to_owned();
            self.report(frame.body.fault("the key `rounds` is missing").help(help));
        }
        let custom_map = self.library.pack.0.map.as_ref().and_then(|source| self.keep(self.map_file(source, topology)));
        (game, scenarios, custom_map)
    }

    fn game<'s>(&'s self, keys: &mut Keys<'s>) -> Game {
        // The list is part of every unit, and was read for them.
        self.abilities(keys);
        Game {
            order: keys.required("order", |node| node.word(&Order::NAMES)).unwrap_or(Order::Seats),
            round: keys.optional("round", Node::hook),
            zones_of_control: keys.flag("zones_of_control", false),
            pass_allies: keys.flag("pass_allies", false),
            diagonals: keys.optional("diagonals", |node| Ok(self.table(node, read_diagonals))).unwrap_or_default(),
            scenario: keys.optional("scenario", |node| node.id(&self.scenarios)).unwrap_or(ScenarioId(0)),
            ai: keys.optional("ai", |node| node.id(&self.ais)).or(self.ais.ids().next()),
            setup: keys.optional("setup", Node::hook),
            panels: keys.optional("panels", Node::hook),
        }
    }

    fn scenario<'s>(&'s self, keys: &mut Keys<'s>, usual: &Scenario, topology: Topology) -> (Scenario, Topology) {
        let topology = keys.optional("topology", |node| node.word(&Topology::GRIDS)).unwrap_or(topology);
        let seats = keys.optional("seats", read_seats).unwrap_or_else(|| usual.seats.clone());
        let teams = |node: &Node| {
            let teams = node.items().iter().map(|team| team.within(1, MAX_SEATS)).collect::<Result<Vec<_>, _>>()?;
            if teams.len() == usize::from(*seats.end()) {
                Ok(teams)
            } else {
                Err(node.fault(format!("give a team for each of the {} seats", seats.end())))
            }
        };
        let own_options =
            keys.optional("options", |node| node.entries().and_then(|_| node.value())).unwrap_or_default();
        let inherited =
            usual.options.entries().iter().filter(|option| !own_options.entries().iter().any(|own| own.0 == option.0));
        let placements = |node: &Node| {
            Ok(node
                .items()
                .iter()
                .filter_map(|item| self.table(item, |keys| self.placement(keys, *seats.end())))
                .collect())
        };
        let scenario = Scenario {
            map: keys.optional("map", |node| self.map(node, topology)).unwrap_or_else(|| usual.map.clone()),
            teams: keys.optional("teams", teams).unwrap_or_else(|| usual.teams.clone()),
            fog: keys.flag("fog", usual.fog),
            rounds: keys.optional("rounds", |node| node.within(1, MOST_ROUNDS)).unwrap_or(usual.rounds),
            options: Value::map(inherited.chain(own_options.entries()).cloned()),
            pieces: keys.optional("pieces", placements).unwrap_or_else(|| usual.pieces.clone()),
            setup: None,
            seats: seats.clone(),
        };
        (scenario, topology)
    }

    fn placement<'s>(&'s self, keys: &mut Keys<'s>, seats: u8) -> Option<Placement> {
        let value = |(name, node): &(String, Node)| {
            let field = self.fields.find(Scope::Piece, name).map_err(|fault| fault.at(&node.span))?;
            Ok((field, node.value()?))
        };
        let kind = keys.required("kind", |node| node.id(&self.kinds));
        let owner = keys.optional("seat", |node| node.within(1, seats).map(Seat));
        let at = keys.required("at", read_cell);
        let values = keys.optional("set", |node| node.entries()?.iter().map(value).collect()).unwrap_or_default();
        let statuses = keys.ids("statuses", &self.statuses);
        Some(Placement { kind: kind?, owner, at: at?.into(), values, statuses, span: keys.node().span.clone() })
    }
}

/// `"3,4"`, `[3, 4]`, or the id of a graph's cell.
fn read_cell(node: &Node) -> Result<String, Fault> {
    match &node.content {
        Content::Text(name) => Ok(name.to_string()),
        Content::Int(id) => Ok(id.to_string()),
        Content::List(pair) if pair.len() == 2 => Ok(format!("{},{}", pair[0].integer()?, pair[1].integer()?)),
        _ => Err(node.expected("a cell such as \"3,4\"")),
    }
}

fn read_seats(node: &Node) -> Result<RangeInclusive<u8>, Fault> {
    match node.items().as_slice() {
        [only] => only.within(1, MAX_SEATS).map(|count| count..=count),
        [min, max] => min.within(1, MAX_SEATS).and_then(|min| Ok(min..=max.within(min, MAX_SEATS)?)),
        _ => Err(node.expected("a number of seats, or a list of the fewest and the most")),
    }
}

fn read_diagonals(keys: &mut Keys) -> Diagonals {
    let straight = keys.optional("straight", |node| node.within(1, 100)).unwrap_or(1);
    let diagonal = keys.optional("diagonal", |node| node.within(straight, 2 * straight)).unwrap_or(straight);
    Diagonals { straight, diagonal, cut_corners: keys.flag("cut_corners", false) }
}
