//! What each kind of piece and each ability did, and where, counted from a match's events.
//!
//! Everything is a sum of whole numbers, so the parts of a study add up the same in any order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::board::Cell;
use crate::engine::{Body, Match, Place};
use crate::rules::{Id, KindId, PieceId, Ruleset, Seat, Seats, VerbId};

/// What happened in some matches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statistics {
    /// For each kind of piece, in load order.
    pub pieces: Vec<Tally>,
    /// For each ability and command, in load order.
    pub abilities: Vec<Tally>,
    /// For each cell on which anything happened, by its index: arrivals, health lost and deaths.
    pub cells: BTreeMap<u32, [u64; 3]>,
}

/// What one kind of piece, or one ability, did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Its full id.
    pub id: String,
    /// What players call it.
    pub name: String,
    /// Whether it is meant to be used: a piece that has abilities, or any ability but a last resort.
    pub usable: bool,
    /// How many such pieces a seat came to own; or how many pieces and seats had the ability.
    pub fielded: u64,
    /// How many of those pieces were there at the end.
    pub survived: u64,
    /// How often it was used, or used an ability, or was the subject of a seat's command.
    pub uses: u64,
    /// The health that it took.
    pub damage: u64,
    /// The health that it lost.
    pub taken: u64,
    /// The health that it restored.
    pub healing: u64,
    /// How many pieces it killed.
    pub kills: u64,
    /// How often a seat had such a piece, and not every seat did.
    pub sides: u64,
    /// How many of those seats won.
    pub wins: u64,
}

impl Statistics {
    pub(super) fn blank(rules: &Ruleset) -> Self {
        let tally = |label: &crate::rules::Label, usable| Tally {
            id: label.id.to_string(),
            name: label.name.to_string(),
            usable,
            ..Tally::default()
        };
        let (kinds, verbs) = (&rules.kinds, &rules.verbs);
        Self {
            pieces: kinds.iter().map(|(id, kind)| tally(kinds.label(id), !kind.abilities.is_empty())).collect(),
            abilities: verbs.iter().map(|(id, verb)| tally(verbs.label(id), !verb.last_resort)).collect(),
            cells: BTreeMap::new(),
        }
    }

    /// Adds other statistics of the same ruleset.
    pub(super) fn plus(mut self, mut other: Self) -> Self {
        let add = |sum: &mut u64, more: u64| *sum = sum.saturating_add(more);
        let pairs = self.pieces.iter_mut().zip(&mut other.pieces);
        for (sum, more) in pairs.chain(self.abilities.iter_mut().zip(&mut other.abilities)) {
            sum.counts().into_iter().zip(more.counts()).for_each(|(sum, more)| add(sum, *more));
        }
        for (cell, more) in other.cells {
            self.cells.entry(cell).or_default().iter_mut().zip(more).for_each(|(sum, more)| add(sum, more));
        }
        self
    }
}

impl Tally {
    fn counts(&mut self) -> [&mut u64; 9] {
        let Self { id: _, name: _, usable: _, fielded, survived, uses, damage, taken, healing, kills, sides, wins } =
            self;
        [fielded, survived, uses, damage, taken, healing, kills, sides, wins]
    }
}

/// Gathers the statistics of one match after another.
pub(super) struct Observer {
    pub statistics: Statistics,
    /// The pieces of this match that a seat has owned, as they first were.
    fielded: BTreeMap<PieceId, (KindId, Seat)>,
}

impl Observer {
    pub fn new(statistics: Statistics) -> Self {
        Self { statistics, fielded: BTreeMap::new() }
    }

    /// Looks at a match that has just been set up.
    pub fn open(&mut self, game: &Match) {
        game.pieces().iter().for_each(|&id| self.notice(game, id));
        for verb in &game.rules().seat_verbs {
            self.statistics.abilities[verb.index()].fielded += u64::from(game.seat_count());
        }
        self.watch(game);
    }

    /// Looks at what the last command brought about.
    pub fn watch(&mut self, game: &Match) {
        // What a piece does is put down to the ability that it last used, until the turn changes.
        let mut cause: Option<(Option<PieceId>, VerbId)> = None;
        for event in game.events() {
            let (by, amounts) = match &event.0 {
                Body::Used { piece, verb, arguments, .. } => {
                    cause = Some((piece.map(|piece| piece.id()), verb.0));
                    self.statistics.abilities[verb.0.index()].uses += 1;
                    let subject = || Some(game.piece(arguments.0.first()?.as_piece()?).kind);
                    if let Some(kind) = piece.map(|piece| piece.0.1).or_else(subject) {
                        self.statistics.pieces[kind.index()].uses += 1;
                    }
                    continue;
                }
                Body::Step { piece, to, .. } | Body::Placed { piece, to, .. } | Body::Spawned { piece, to } => {
                    self.notice(game, piece.id());
                    self.heat(to.0, [1, 0, 0]);
                    continue;
                }
                Body::Changed { piece, .. } => {
                    self.notice(game, piece.id());
                    continue;
                }
                Body::TurnStart { .. } | Body::TurnEnd { .. } | Body::RoundStart { .. } | Body::RoundEnd { .. } => {
                    cause = None;
                    continue;
                }
                Body::Damaged { piece, lost, by, .. } | Body::Died { piece, lost, by, .. } => {
                    let (lost, died) = (lost.unsigned_abs(), u64::from(matches!(event.0, Body::Died { .. })));
                    let taken = &mut self.statistics.pieces[piece.0.1.index()].taken;
                    *taken = taken.saturating_add(lost);
                    self.heat(game.piece(piece.id()).place, [0, lost, died]);
                    (by, [lost, 0, died])
                }
                Body::Healed { amount, by, .. } => (by, [0, amount.unsigned_abs(), 0]),
                _ => continue,
            };
            let verb = cause.filter(|cause| by.is_none_or(|by| cause.0.is_none_or(|user| user == by.id())));
            let doer = by.map(|by| &mut self.statistics.pieces[by.0.1.index()]);
            for tally in doer.into_iter().chain(verb.map(|cause| &mut self.statistics.abilities[cause.1.index()])) {
                for (sum, amount) in [&mut tally.damage, &mut tally.healing, &mut tally.kills].into_iter().zip(amounts)
                {
                    *sum = sum.saturating_add(amount);
                }
            }
        }
    }

    /// Looks at a match that has been played.
    pub fn close(&mut self, game: &Match) {
        let mut owners = BTreeMap::<KindId, Seats>::new();
        for (id, (kind, seat)) in std::mem::take(&mut self.fielded) {
            let tally = &mut self.statistics.pieces[kind.index()];
            tally.fielded += 1;
            tally.survived += u64::from(game.piece(id).alive());
            for verb in &game.rules().kinds[kind].abilities {
                self.statistics.abilities[verb.index()].fielded += 1;
            }
            let seats = owners.entry(kind).or_insert(Seats::NONE);
            *seats |= [seat].into_iter().collect();
        }
        let winners = game.outcome().map_or(Seats::NONE, |outcome| outcome.winners);
        for (kind, seats) in owners.into_iter().filter(|entry| entry.1.iter().count() < game.seat_count().into()) {
            let tally = &mut self.statistics.pieces[kind.index()];
            tally.sides += seats.iter().count() as u64;
            tally.wins += (seats & winners).iter().count() as u64;
        }
    }

    fn notice(&mut self, game: &Match, id: PieceId) {
        let piece = game.piece(id);
        if let Some(seat) = piece.owner {
            self.fielded.entry(id).or_insert((piece.kind, seat));
        }
    }

    fn heat(&mut self, place: Place, amounts: [u64; 3]) {
        if let Place::Cell(Cell(index)) = place {
            let sums = self.statistics.cells.entry(index).or_default().iter_mut();
            sums.zip(amounts).for_each(|(sum, amount)| *sum = sum.saturating_add(amount));
        }
    }
}
