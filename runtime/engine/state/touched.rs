//! Which entries of a snapshot a stretch of the journal may have changed, and what they are now.
//!
//! A save has a patch for each command. Making it from these costs what the command changed, not what the match holds.

use std::collections::BTreeSet;
use std::ops::Range;

use compact_str::{CompactString as Name, ToCompactString};
use serde::Serialize;
use serde_json::Value as Json;

use super::snapshot::{self, save_edge, save_holder, save_piece, save_value};
use super::{Change, Holder, Place};
use crate::board::Cell;
use crate::engine::hidden::saved::SavedKnowledge;
use crate::engine::{Life, Match};
use crate::rules::{FieldId, PieceId, Seat};

/// The keys that lead to an entry of a snapshot's JSON, and what it holds now, if it is there.
pub type Entry = (Vec<Name>, Option<Json>);

/// The fields of a snapshot that are worked out entry by entry, or never change.
const LARGE: [&str; 12] = [
    "options",
    "carry",
    "pieces",
    "cells",
    "seats",
    "own",
    "memories",
    "terrain",
    "elevation",
    "edges",
    "knowledge",
    "stranded",
];

#[derive(Default)]
struct Touched {
    holders: BTreeSet<Holder>,
    variables: BTreeSet<(Holder, FieldId)>,
    memories: BTreeSet<Seat>,
    terrain: BTreeSet<Cell>,
    has_elevation: bool,
    has_edges: bool,
    has_knowledge: bool,
    /// Whether pieces that were not written may have become stranded, or ceased to be.
    has_footing: bool,
}

/// The entries that bring `old` up to date. It is the snapshot from before a stretch of the journal, and the world
/// is as after it. None where a hook waits for a choice, since such a snapshot is of an earlier moment.
pub fn entries_changed(game: &Match, stretch: Range<usize>, old: &Json) -> Option<Vec<Entry>> {
    if game.pause().is_some() || old.get("pause").is_some() {
        return None;
    }
    let touched = Touched::of(game, stretch, old["round"] != game.round());
    let Json::Object(small) = json(snapshot::small_parts(game)) else { return None };
    let is_small = |key: &&String| !LARGE.contains(&key.as_str());
    let gone = old.as_object()?.keys().filter(is_small).filter(|&key| !small.contains_key(key));
    let mut entries: Vec<Entry> = gone.map(|key| (vec![key.into()], None)).collect();
    let changed = small.into_iter().filter(|(key, new)| is_small(&key) && old.get(key) != Some(new));
    entries.extend(changed.map(|(key, new)| (vec![key.into()], Some(new))));
    touched.add_holders(game, old, &mut entries);
    touched.add_ground(game, &mut entries);
    for &seat in &touched.memories {
        let path = vec!["memories".into(), seat.index().to_compact_string()];
        entries.push((path, Some(save_value(game, game.state.memory(seat)))));
    }
    if touched.has_knowledge && game.has_secrets() {
        entries.push((vec!["knowledge".into()], Some(json(SavedKnowledge::of(game)))));
    }
    entries.push((vec!["stranded".into()], Some(touched.stranded(game, old))));
    Some(entries)
}

impl Touched {
    fn of(game: &Match, stretch: Range<usize>, is_new_round: bool) -> Self {
        let (mut touched, mut piles, mut has_lost_pieces) = (Self::default(), BTreeSet::new(), false);
        for change in &game.state.journal[stretch] {
            match *change {
                Change::Piece { id, piece: then, .. } => {
                    touched.holders.insert(Holder::Piece(id));
                    has_lost_pieces |= game.piece(id).life == Life::Gone;
                    for place in [then.place, game.piece(id).place] {
                        match place {
                            Place::Pile(pile) => _ = piles.insert(pile),
                            // What it carries can change how a piece moves.
                            Place::Carried(carrier) => _ = touched.holders.insert(Holder::Piece(carrier)),
                            Place::Cell(_) | Place::Nowhere => {}
                        }
                    }
                }
                Change::Order(pile, _) => _ = piles.insert(pile),
                Change::Activity(id, _) => _ = touched.holders.insert(Holder::Piece(id)),
                Change::Cooldowns(holder, _) => _ = touched.holders.insert(holder),
                Change::Statuses(holder, _) => {
                    touched.holders.insert(holder);
                    touched.has_footing |= !matches!(holder, Holder::Piece(_));
                }
                Change::Variable(holder, field, _) | Change::VariableEdit(holder, field, _) => {
                    touched.variables.insert((holder, field));
                }
                Change::Memory(seat, _) | Change::MemoryEdit(seat, _) => _ = touched.memories.insert(seat),
                Change::Terrain(cell, _) => _ = touched.terrain.insert(cell),
                Change::Elevation(..) => touched.has_elevation = true,
                Change::Edge(..) => touched.has_edges = true,
                Change::Knowledge(_) => touched.has_knowledge = true,
                Change::Turn(_)
                | Change::Queue(_)
                | Change::Frame(_)
                | Change::Pause(_)
                | Change::Agenda(_)
                | Change::Outcome(_)
                | Change::Interrupted(_)
                | Change::Rolls(..)
                | Change::Made(..)
                | Change::SecretId(_) => {}
            }
        }
        // A snapshot gives each piece's position in its pile, and leaves out the cooldowns that are
        // over and the makers of statuses that are gone.
        touched.holders.extend(piles.into_iter().flat_map(|pile| game.pile(pile)).map(|&id| Holder::Piece(id)));
        let has_cooled = is_new_round && game.rules.verbs.iter().any(|(_, verb)| verb.cooldown > 0);
        if has_cooled || (has_lost_pieces && game.state.has_statuses()) {
            let is_orphaned = |applied: &super::Applied| applied.by.is_some_and(|by| game.piece(by).life == Life::Gone);
            touched.holders.extend(game.state.holders(game.seat_count()).into_iter().filter(|&holder| {
                (has_cooled && !game.state.uses(holder).is_empty())
                    || game.state.statuses(holder).iter().any(is_orphaned)
            }));
        }
        touched.has_knowledge |= has_lost_pieces;
        touched.has_footing |= touched.has_edges || !touched.terrain.is_empty();
        touched
    }

    fn add_holders(&self, game: &Match, old: &Json, entries: &mut Vec<Entry>) {
        let mut whole = self.holders.clone();
        for &(holder, field) in self.variables.iter().filter(|entry| !self.holders.contains(&entry.0)) {
            let mut path = path_of(game, holder);
            path.extend(matches!(holder, Holder::Piece(_)).then(|| "holder".into()));
            path.push("variables".into());
            // The first variable and the last come and go with what holds them.
            if game.state.variables(holder).is_empty() || entry_at(old, &path).is_none() {
                whole.insert(holder);
            } else {
                path.push(game.rules.fields[field].name.as_ref().into());
                entries.push((path, game.state.variable(holder, field).map(|value| save_value(game, value))));
            }
        }
        entries.extend(whole.into_iter().map(|holder| {
            let new = match holder {
                Holder::Piece(id) => game.piece(id).alive().then(|| json(save_piece(game, id))),
                Holder::Cell(_) => save_holder(game, holder).map(json),
                Holder::Seat(_) | Holder::Match => Some(json(save_holder(game, holder).unwrap_or_default())),
            };
            (path_of(game, holder), new)
        }));
    }

    fn add_ground(&self, game: &Match, entries: &mut Vec<Entry>) {
        let (board, state) = (game.board(), &game.state);
        for &cell in &self.terrain {
            let terrain =
                state.index.altered.contains(&cell).then(|| &game.rules.terrains.label(game.terrain(cell)).id);
            entries.push((vec!["terrain".into(), board.compact_name(cell)], terrain.map(json)));
        }
        let mut add = |key: &str, all: serde_json::Map<_, _>| {
            entries.push((vec![key.into()], (!all.is_empty()).then(|| all.into())));
        };
        if self.has_elevation {
            add("elevation", state.regraded().map(|(cell, elevation)| (board.name(cell), elevation.into())).collect());
        }
        if self.has_edges {
            let edges = state.rebuilt().map(|(ends, edge)| save_edge(game, ends, edge));
            add("edges", edges.map(|(ends, kind)| (ends.into(), json(kind))).collect());
        }
    }

    fn stranded(&self, game: &Match, old: &Json) -> Json {
        let piece = |holder: &Holder| if let Holder::Piece(id) = *holder { Some(id) } else { None };
        let suspects: BTreeSet<_> = if self.has_footing {
            game.pieces().iter().copied().collect()
        } else {
            let before = old["stranded"].as_array().into_iter().flatten().filter_map(Json::as_str);
            before.filter_map(PieceId::parse).chain(self.holders.iter().filter_map(piece)).collect()
        };
        suspects.into_iter().filter(|&id| snapshot::is_stranded(game, id)).map(|id| id.to_string()).collect()
    }
}

fn path_of(game: &Match, holder: Holder) -> Vec<Name> {
    match holder {
        Holder::Piece(id) => vec!["pieces".into(), id.name()],
        Holder::Cell(cell) => vec!["cells".into(), game.board().compact_name(cell)],
        Holder::Seat(seat) => vec!["seats".into(), seat.index().to_compact_string()],
        Holder::Match => vec!["own".into()],
    }
}

fn entry_at<'a>(json: &'a Json, path: &[Name]) -> Option<&'a Json> {
    path.iter().try_fold(json, |json, key| match json {
        Json::Array(items) => items.get(key.parse::<usize>().ok()?),
        _ => json.get(key.as_str()),
    })
}

fn json(part: impl Serialize) -> Json {
    serde_json::to_value(part).expect("a snapshot has only text keys")
}
