//! The game's frame and its scenarios. What the game says of map, seats and the like holds for
//! every scenario that does not say otherwise.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::legend::Legend;
use super::maps::Reading;
use super::{Compiler, Keys};
use crate::board::{Board, Diagonals, TerrainId, Topology};
use crate::mods::drafts::Draft;
use crate::mods::sort::Sort;
use crate::rules::*;

const MOST_ROUNDS: u32 = 1_000_000;

/// Which map a game or a scenario has, and how that is read.
struct MapKeys<'a> {
    map: Option<&'a Node>,
    reading: Reading,
}

impl Compiler<'_> {
    /// Declares the variables that the timeline keeps, in a game that has one.
    pub fn timeline_fields(&mut self, frame: &Draft) -> Option<Timeline> {
        frame.body.get("order").is_some_and(|order| order.text() == Ok("timeline")).then(|| Timeline {
            full: 100,
            round: 10,
            charge: self.fields.add_yielding("charge", Scope::Piece, Value::Int(0), true),
            clock: self.fields.add_yielding("_clock", Scope::Match, Value::Int(0), false),
        })
    }

    pub fn read_game(&self, frame: &Draft, timeline: Option<Timeline>) -> (Game, Vec<Scenario>) {
        let no_board = Map::even(Board::graph(Vec::new(), &[]), TerrainId::default(), Diagonals::default());
        let bare = Scenario {
            map: no_board.into(),
            seats: 2..=2,
            teams: Vec::new(),
            fog: false,
            rounds: 0,
            options: Value::Nil,
            pieces: Vec::new(),
            interlude: false,
            next: None,
            panels: None,
            game_setup: true,
            setup: None,
        };
        let (game, usual, usual_map) = self.labelled(frame, |keys| {
            let game = self.game(keys, timeline);
            let reading = Reading { topology: Topology::Square4, diagonals: game.diagonals, legend: Legend::default() };
            (
                game,
                self.scenario(keys, &bare),
                self.map_keys(keys, &MapKeys { map: None, reading }, Some(frame.body.span.owner())),
            )
        });
        let mut maps = Vec::new();
        let mut scenarios = self.each(Sort::Scenario, |keys, draft| {
            // An interlude takes from the game only its seats, and how maps are read.
            let interlude = keys.flag("interlude", false);
            let scene = Scenario { seats: usual.seats.clone(), teams: usual.teams.clone(), rounds: 1, ..bare.clone() };
            let inherited = MapKeys { map: usual_map.map.filter(|_| !interlude), reading: usual_map.reading.clone() };
            let map_keys = self.map_keys(keys, &inherited, None);
            let has_map = !interlude || map_keys.map.is_some();
            let map = has_map.then(|| self.scenario_map(&map_keys, Some(&draft.id), &mut maps)).flatten();
            let next = keys.optional("next", |node| match interlude {
                true => node.id(&self.scenarios),
                false => Err(node
                    .fault("only an interlude has a `next`")
                    .help("name it in the result of a victory".to_owned())),
            });
            Scenario {
                interlude,
                next,
                panels: keys.optional("panels", Node::hook),
                game_setup: !interlude
                    && self.drafts.tests.iter().all(|test| test.game_setup || test.scenario != draft.id),
                setup: keys.optional("setup", Node::hook),
                map: map.unwrap_or_else(|| bare.map.clone()),
                ..self.scenario(keys, if interlude { &scene } else { &usual })
            }
        });
        if scenarios.is_empty() {
            scenarios
                .push(Scenario { map: self.scenario_map(&usual_map, None, &mut maps).unwrap_or(bare.map), ..usual });
        }
        if scenarios.iter().any(|scenario| scenario.rounds == 0) {
            let help = "every game ends: give the round after which a match is a draw".to_owned();
            self.report(frame.body.fault("the key `rounds` is missing").help(help));
        }
        (game, scenarios)
    }

    /// `game` is the id of the game's mod, if these are the game's keys.
    fn map_keys<'s>(&'s self, keys: &mut Keys<'s>, usual: &MapKeys<'s>, game: Option<&str>) -> MapKeys<'s> {
        let Reading { topology, diagonals, legend } = &usual.reading;
        let reading = Reading {
            topology: keys.optional("topology", |node| node.word(&Topology::GRIDS)).unwrap_or(*topology),
            diagonals: *diagonals,
            legend: keys.optional("legend", |node| self.legend(node, legend, game)).unwrap_or_else(|| legend.clone()),
        };
        MapKeys { map: keys.optional("map", Ok).or(usual.map), reading }
    }

    /// The map that a scenario is played on. Its own is checked even if another is given in its place.
    /// `known` has the maps that were read so far, the given one under no node.
    fn scenario_map<'s>(
        &self,
        keys: &MapKeys<'s>,
        scenario: Option<&str>,
        known: &mut Vec<(MapKeys<'s>, Option<Arc<Map>>)>,
    ) -> Option<Arc<Map>> {
        let mut once = |node: Option<&'s Node>, read: &dyn Fn() -> Result<Arc<Map>, Fault>| {
            let is_same = |other: &MapKeys| {
                other.map.map(std::ptr::from_ref) == node.map(std::ptr::from_ref) && other.reading == keys.reading
            };
            known.iter().find(|entry| is_same(&entry.0)).map(|entry| entry.1.clone()).unwrap_or_else(|| {
                let map = self.keep(read());
                known.push((MapKeys { map: node, reading: keys.reading.clone() }, map.clone()));
                map
            })
        };
        let own = keys.map.and_then(|node| once(Some(node), &|| self.map(node, &keys.reading)));
        own.iter().for_each(|map| _ = self.keep(map.check(scenario)));
        self.library.pack.map().map_or(own, |custom| once(None, &|| self.custom_map(custom, &keys.reading)))
    }

    fn timeline<'s>(&'s self, keys: &mut Keys<'s>, usual: Option<Timeline>) -> Option<Timeline> {
        if let Some(round) = usual.and(keys.node().get("round")) {
            self.report(round.fault("on a timeline the units' charge decides the turns, so `round` cannot list them"));
        }
        let read = |node: &'s Node| {
            let usual = usual.ok_or_else(|| node.fault("this is for a game with `order = \"timeline\"`"))?;
            Ok(self.table(node, |keys| Timeline {
                full: keys.optional("full", |node| node.within(1, 1_000_000)).unwrap_or(usual.full),
                round: keys.optional("round", |node| node.within(1, 1_000_000)).unwrap_or(usual.round),
                ..usual
            }))
        };
        keys.optional("timeline", read).or(usual)
    }

    /// A function, or a field of seats. Unless it is given, that is one called `score` or `points`.
    fn score<'s>(&'s self, keys: &mut Keys<'s>) -> Option<Score> {
        let read = |node: &Node| match node.content {
            Content::Hook(hook) => Ok(Score::Hook(hook)),
            _ => self.fields.find(Scope::Seat, node.text()?).map(Score::Field).map_err(|fault| fault.at(&node.span)),
        };
        let is_number =
            |&id: &FieldId| self.fields[id].default.as_int().is_some() && self.fields[id].visible == Visibility::All;
        let usual =
            ["score", "points"].into_iter().find_map(|name| self.fields.get(Scope::Seat, name).filter(is_number));
        let usual = usual.filter(|_| keys.node().get("score").is_none()).map(Score::Field);
        keys.optional("score", read).or(usual)
    }

    fn game<'s>(&'s self, keys: &mut Keys<'s>, timeline: Option<Timeline>) -> Game {
        // The list is part of every unit, and was read for them.
        self.abilities(keys);
        let ai = keys.optional("ai", |node| node.id(&self.ais)).unwrap_or_else(|| self.default_ai());
        let order = keys.required("order", |node| node.word(&Order::NAMES)).unwrap_or(Order::Seats);
        let search = self.search(keys, ai, order);
        Game {
            order,
            round: keys.optional("round", Node::hook),
            timeline: self.timeline(keys, timeline),
            facing: keys.flag("facing", false),
            one_move: keys.flag("one_move", false),
            marks: keys.optional("marks", Node::hook),
            score: self.score(keys),
            zones_of_control: keys.flag("zones_of_control", false),
            pass_allies: keys.flag("pass_allies", false),
            diagonals: keys.optional("diagonals", |node| Ok(self.table(node, read_diagonals))).unwrap_or_default(),
            scenario: keys.optional("scenario", |node| node.id(&self.scenarios)).unwrap_or(ScenarioId(0)),
            ai,
            levels: self.levels(keys, ai, &search),
            search,
            setup: keys.optional("setup", Node::hook),
            panels: keys.optional("panels", Node::hook),
            guess: keys.optional("guess", Node::hook),
        }
    }

    fn scenario<'s>(&'s self, keys: &mut Keys<'s>, usual: &Scenario) -> Scenario {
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
        Scenario {
            teams: keys.optional("teams", teams).unwrap_or_else(|| usual.teams.clone()),
            fog: keys.flag("fog", usual.fog),
            rounds: keys.optional("rounds", |node| node.within(1, MOST_ROUNDS)).unwrap_or(usual.rounds),
            options: Value::map(inherited.chain(own_options.entries()).cloned()),
            pieces: keys.optional("pieces", placements).unwrap_or_else(|| usual.pieces.clone()),
            seats: seats.clone(),
            ..usual.clone()
        }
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
        let facing = keys.optional("facing", Node::text).map(Into::into);
        Some(Placement { kind: kind?, owner, at: at?.into(), facing, values, statuses, span: keys.node().span.clone() })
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
    match node.ends().as_slice() {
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
