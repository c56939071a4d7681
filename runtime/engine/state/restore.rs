//! From a snapshot to a match, under the same rules or newer ones.
//!
//! A snapshot may come from a damaged file, or name what the mods no longer declare. Every such
//! problem is listed, and no match comes of it.

use crate::engine::naming;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;
use serde_json::Value as Json;

use crate::board::{Board, Cell, Edge, MAX_ELEVATION};
use crate::engine::hidden::saved::{SavedKnowledge, SavedOrigin};
use crate::engine::state::snapshot::*;
use crate::engine::state::{Actor, Applied, Change, Choice, Due, Frame, Slot, Stage, Turn};
use crate::engine::{
    Holder, Life, Match, Outcome, Piece, PileRef, Place, Reply, Scripts, Setup, paths, snapshot, waiting,
};
use crate::rules::{
    Catalog, Diagnostic, Fault, Id, MAX_INTEGER, MAX_SEATS, Migration, ModInfo, PieceId, Problems, Role, Ruleset, Seat,
    Seats, Value,
};

impl Match {
    /// A match that goes on from a snapshot. Nothing before it can be undone.
    ///
    /// # Errors
    /// Everything in the snapshot that the rules lack or do not allow.
    pub(crate) fn restore(rules: Rc<Ruleset>, scripts: Rc<dyn Scripts>, snapshot: &Snapshot) -> Result<Self, Problems> {
        let scenario = find(&rules.scenarios, &snapshot.scenario, "the match")?;
        let board = &rules.map(scenario).board;
        let mind = |mind: &Option<CompactString>| mind.as_ref().map(|ai| find(&rules.ais, ai, "a seat")).transpose();
        let setup = Setup {
            scenario,
            minds: snapshot.minds.iter().map(mind).collect::<Result<_, _>>()?,
            seed: snapshot.seed,
            options: read_value(&snapshot.options, board)?,
            carry: read_value(&snapshot.carry, board)?,
        };
        let mut reader = Reader { game: Self::blank(rules, scripts, setup)?, problems: Problems::default() };
        reader.read(snapshot);
        reader.problems.check()?;
        let mut game = reader.game;
        match &snapshot.knowledge {
            _ if !game.has_secrets() => {}
            Some(knowledge) => knowledge.read(&mut game),
            None => SavedKnowledge::assume_none(&mut game)?,
        }
        snapshot.pause.iter().try_for_each(|pause| pause.resume(&mut game))?;
        Ok(game)
    }

    /// Another match with this one's rules and scripts, to take its place.
    ///
    /// # Errors
    /// Everything in the snapshot that the rules lack or do not allow. This match can then go on.
    pub fn restored(&mut self, snapshot: &Snapshot) -> Result<Self, Problems> {
        // If this match goes on after all, its scripts must forget what they read of the other.
        self.state.spoil_all();
        Self::restore(self.rules.clone(), self.scripts.clone(), snapshot)
    }
}

/// Has `restore` make a match of a snapshot, and readies that for play under newer rules. Runs the
/// migrations that mods have gained since they were `before`, oldest first.
///
/// # Errors
/// If the rules leave a piece where it cannot stand, or fail when asked what can be done next.
pub fn up_to_date(
    snapshot: &Snapshot,
    before: &[ModInfo],
    restore: impl FnOnce(&Snapshot) -> Result<Match, Problems>,
) -> Result<Match, Problems> {
    // A hook that waits is run again only once the match that it started from has been migrated.
    let pause = snapshot.pause.as_ref().filter(|pause| !pause.is_in_setup());
    let dormant = pause.map(|pause| Snapshot { pause: Some(pause.dormant()), ..snapshot.clone() });
    let mut game = restore(dormant.as_ref().unwrap_or(snapshot))?;
    if snapshot.pause.is_none() || pause.is_some() {
        migrate(&mut game, snapshot, before)?;
    }
    game.options()?;
    Ok(game)
}

fn migrate(game: &mut Match, snapshot: &Snapshot, before: &[ModInfo]) -> Result<(), Problems> {
    let rules = game.rules.clone();
    // A snapshot of format 1 does not say which pieces were stranded already.
    let stood = |id: &PieceId| snapshot.stranded.as_ref().is_some_and(|stranded| !stranded.contains(&id.name()));
    let upset: Vec<_> = snapshot::stranded(game).filter(stood).collect();
    let is_due =
        |migration: &&Migration| before.iter().any(|old| old.id == migration.owner && old.version < migration.version);
    let due = || rules.migrations.iter().filter(is_due);
    let run = |game: &mut Match| due().try_for_each(|migration| game.run(migration.hook, &[], Reply::Ignore));
    match &snapshot.pause {
        // A transaction of their own would run on to the question.
        Some(pause) if pause.is_settling() => pause.resume_after(game, run)?,
        pause => {
            if game.outcome().is_none() && due().next().is_some() {
                game.transact(run)?;
            }
            pause.iter().try_for_each(|pause| pause.resume(game))?;
        }
    }
    let mut problems = Problems::default();
    for id in snapshot::stranded(game).filter(|id| upset.contains(id)) {
        let Some(cell) = game.piece(id).cell() else { continue };
        let terrain = rules.terrains.label(game.terrain(cell));
        let message =
            format!("{} stands on {}, which would be {}", game.title(id), game.board().name(cell), terrain.name);
        problems.push(Diagnostic::new(message).related(&terrain.span, "it cannot stand on this"));
    }
    problems.check()
}

struct Reader {
    game: Match,
    problems: Problems,
}

impl Reader {
    fn read(&mut self, snapshot: &Snapshot) {
        for (cell, terrain) in &snapshot.terrain {
            self.apply(|game| {
                Ok(Change::Terrain(
                    read_cell(cell, game.board())?,
                    find(&game.rules.terrains, terrain, &format!("cell {cell}"))?,
                ))
            });
        }
        for (cell, &elevation) in &snapshot.elevation {
            let elevation = elevation.clamp(-MAX_ELEVATION, MAX_ELEVATION);
            self.apply(|game| Ok(Change::Elevation(read_cell(cell, game.board())?, elevation)));
        }
        for (ends, kind) in &snapshot.edges {
            self.apply(|game| read_edge(game, ends, kind.as_deref()).map(|(ends, edge)| Change::Edge(ends, edge)));
        }
        for (series, &made) in snapshot.made.iter().enumerate() {
            self.game.state.write(Change::Made(series, made));
        }
        let rolls = || [&snapshot.rolls].into_iter().chain(&snapshot.secret_rolls);
        for (counter, &rolls) in (0..=MAX_SEATS.into()).zip(rolls()) {
            self.game.state.write(Change::Rolls(counter, rolls));
        }
        for id in &snapshot.secret_ids {
            self.apply(|_| Ok(Change::SecretId(Some(read_piece_id(id)?))));
        }
        self.apply(|_| {
            let entries = snapshot.interrupted.iter().map(|(id, &activity)| Ok((read_piece_id(id)?, activity)));
            entries.collect::<Result<_, Fault>>().map(Change::Interrupted)
        });
        self.read_pieces(&snapshot.pieces);
        for (cell, saved) in &snapshot.cells {
            if let Some(found) = self.problems.keep(read_cell(cell, self.game.board())) {
                self.read_holder(Holder::Cell(found), saved, &format!("cell {cell}"));
            }
        }
        for (seat, (saved, memory)) in self.game.seats().zip(snapshot.seats.iter().zip(&snapshot.memories)) {
            self.read_holder(Holder::Seat(seat), saved, &seat.to_string());
            self.apply(|game| Ok(Change::Memory(seat, read_value(memory, game.board())?)));
        }
        self.read_holder(Holder::Match, &snapshot.own, "the match");
        self.apply(|game| {
            Ok(Change::Queue(snapshot.queue.iter().map(|slot| read_slot(game, slot)).collect::<Result<_, _>>()?))
        });
        self.apply(|game| {
            Ok(Change::Agenda(snapshot.agenda.iter().map(|due| read_due(game, due)).collect::<Result<_, _>>()?))
        });
        for frame in &snapshot.frames {
            self.apply(|game| Ok(Change::Frame(Some(read_frame(game, frame)?))));
        }
        self.apply(|game| {
            Ok(Change::Outcome(snapshot.outcome.as_ref().map(|saved| read_outcome(game, saved)).transpose()?))
        });
        self.apply(|game| {
            let (round, stage, closing, commands) =
                (snapshot.round, snapshot.stage, snapshot.closing, snapshot.commands);
            let active = snapshot.active.as_ref().map(|actor| read_actor(game, actor)).transpose()?;
            let last_seat = snapshot.last_seat.map(|seat| read_seat(game, seat)).transpose()?;
            Ok(Change::Turn(Turn { round, stage, active, closing, next: 0, last_seat, commands }))
        });
        let game = &self.game;
        let over = snapshot.stage == Stage::Over;
        let counts_are_sane = snapshot.round < i32::MAX as u32
            && rolls().chain([&snapshot.commands]).all(|&count| count <= MAX_INTEGER as u64);
        let at_rest = match &snapshot.pause {
            Some(pause) if pause.is_in_setup() => {
                snapshot.stage == Stage::Setup && game.pieces().is_empty() && game.outcome().is_none()
            }
            Some(pause) if pause.is_settling() => !over && game.outcome().is_none(),
            _ => over == game.outcome().is_some() && over == game.deciding().is_none(),
        };
        if self.problems.0.is_empty() && !(at_rest && counts_are_sane) {
            self.problems.push(damaged("its turn"));
        }
    }

    fn apply(&mut self, read: impl FnOnce(&Match) -> Result<Change, Fault>) -> bool {
        self.problems.keep(read(&self.game)).map(|change| self.game.state.write(change)).is_some()
    }

    fn read_pieces(&mut self, pieces: &[(CompactString, SavedPiece)]) {
        // Piles are filled from the bottom, and carriers exist before what they carry.
        let mut waiting: Vec<_> = pieces.iter().collect();
        waiting
            .sort_by_key(|(_, saved)| if let SavedPlace::Pile { position, .. } = saved.place { position } else { 0 });
        let mut tried = BTreeSet::new();
        for _ in 0..=crate::engine::piece::placing::DEEPEST_CARRYING {
            let can_go = |(_, saved): &&(_, SavedPiece)| !matches!(&saved.place, SavedPlace::Carried(carrier) if !tried.contains(carrier));
            let (now, later): (Vec<_>, _) = waiting.into_iter().partition(can_go);
            for (id, saved) in now {
                tried.insert(id);
                if let (true, Some(id)) = (self.apply(|game| read_piece(game, id, saved)), PieceId::parse(id)) {
                    self.game.state.write(Change::Activity(id, saved.activity));
                    if let Some(holder) = &saved.holder {
                        self.read_holder(Holder::Piece(id), holder, &self.game.title(id));
                    }
                }
            }
            waiting = later;
        }
        if let Some((id, _)) = waiting.first() {
            self.problems.push(damaged(&format!("the carrier of {id}")));
        }
    }

    fn read_holder(&mut self, holder: Holder, saved: &SavedHolder, user: &str) {
        for (name, value) in &saved.variables {
            self.apply(|game| {
                let in_use =
                    || Diagnostic::new(format!("{user} has the variable `{name}`, which the mods no longer declare"));
                let id = game.rules.fields.now_called(holder.scope(), name).ok_or_else(in_use)?;
                let (field, value) = (&game.rules.fields[id], read_value(value, game.board())?);
                let misfit = |fault: Fault| {
                    let fault = Diagnostic::new(format!("the value that {user} has no longer fits: {}", fault.message));
                    if let Some(span) = &field.span { fault.at(span) } else { fault }
                };
                if field.role == Role::Property { Err(in_use()) } else { field.admit(&value).map_err(misfit) }?;
                Ok(Change::Variable(holder, id, value))
            });
        }
        let rules = self.game.rules.clone();
        let status = |saved: &SavedStatus| {
            let by = saved.by.as_deref().map(read_piece_id).transpose()?;
            Ok(Applied { status: find(&rules.statuses, &saved.id, user)?, turns: saved.turns, fresh: saved.fresh, by })
        };
        let statuses = saved.statuses.iter().filter_map(|saved| self.problems.keep(status(saved))).collect();
        self.game.state.write(Change::Statuses(holder, statuses));
        let uses = saved
            .used
            .iter()
            .filter_map(|(verb, &round)| Some((self.problems.keep(find(&rules.verbs, verb, user))?, round)))
            .collect();
        self.game.state.write(Change::Cooldowns(holder, uses));
    }
}

fn read_piece(game: &Match, id: &str, saved: &SavedPiece) -> Result<Change, Fault> {
    let id = read_piece_id(id)?;
    let counters = game.state.counters();
    let made = counters.made.get(id.series());
    let was_given = made.map_or_else(|| counters.secret_ids.contains(&id), |&made| id.serial() < made as usize);
    if game.piece(id).alive() || !was_given {
        return Err(damaged(&format!("the id {id}")));
    }
    let user = format!("piece {id}");
    let place = match &saved.place {
        SavedPlace::Nowhere => Place::Nowhere,
        SavedPlace::Cell(cell) => Place::Cell(
            game.board().parse(cell).map_err(|why| Diagnostic::new(format!("{user} stands on {cell}, but {why}")))?,
        ),
        SavedPlace::Carried(carrier) => Place::Carried(read_piece_id(carrier)?),
        SavedPlace::Pile { pile, seat, .. } => {
            let pile = find(&game.rules.piles, pile, &user)?;
            if game.rules.piles[pile].per_seat != seat.is_some() {
                return Err(Diagnostic::new(format!("{user} lies in a pile whose `per_seat` has changed")).at(&game
                    .rules
                    .piles
                    .label(pile)
                    .span));
            }
            Place::Pile(PileRef { pile, seat: seat.map(|seat| read_seat(game, seat)).transpose()? })
        }
    };
    let (kind, owner) =
        (find(&game.rules.kinds, &saved.kind, &user)?, saved.owner.map(|seat| read_seat(game, seat)).transpose()?);
    // An edit may have given the board other directions.
    let facing = saved.facing.as_ref().and_then(|name| game.board().parse_facing(name).ok());
    let piece = Piece { kind, owner, place, facing, shown: read_seats(game, &saved.shown)?, life: Life::Alive };
    if let Some(cell) = piece.cell().filter(|&cell| !paths::has_room(game, id, &piece, cell)) {
        let message =
            format!("there is no room for {} on {}", naming::title_as(game, id, kind), game.board().name(cell));
        return Err(Diagnostic::new(message).at(&game.rules.kinds.label(kind).span));
    }
    Ok(Change::Piece { id, piece, position: 0 })
}

/// Reads what [`save_edge`] writes.
pub fn read_edge(game: &Match, ends: &str, kind: Option<&str>) -> Result<([Cell; 2], Option<Edge>), Fault> {
    let (from, to, one_way) = match ends.split(' ').collect::<Vec<_>>()[..] {
        [from, to] => (from, to, false),
        [from, ">", to] => (from, to, true),
        _ => return Err(damaged("an edge")),
    };
    let (from, to) = (read_cell(from, game.board())?, read_cell(to, game.board())?);
    let kind = kind.map(|kind| find(&game.rules.edges, kind, &format!("the edge {ends}"))).transpose()?;
    let edge = kind.map(|kind| game.rules.edge(game.board(), [from, to], kind, one_way));
    if from == to { Err(damaged("an edge")) } else { Ok((Edge::pair(from, to), edge)) }
}

pub fn read_seat(game: &Match, seat: Seat) -> Result<Seat, Fault> {
    game.seat_numbered(seat.0.into())
}

pub fn read_seats(game: &Match, seats: &[Seat]) -> Result<Seats, Fault> {
    seats.iter().map(|&seat| read_seat(game, seat)).collect()
}

fn read_actor(game: &Match, actor: &SavedActor) -> Result<Actor, Fault> {
    match actor {
        SavedActor::Seat(seat) => read_seat(game, *seat).map(Actor::Seat),
        SavedActor::Piece(id) => read_piece_id(id).map(Actor::Piece),
    }
}

fn read_slot(game: &Match, slot: &SavedSlot) -> Result<Slot, Fault> {
    match slot {
        SavedSlot::Turn(actor) => read_actor(game, actor).map(Slot::Turn),
        SavedSlot::Extra(actor) => read_actor(game, actor).map(Slot::Extra),
        SavedSlot::Resume(actor) => read_actor(game, actor).map(Slot::Resume),
        SavedSlot::Effect(effect) => find(&game.rules.effects, effect, "this round").map(Slot::Effect),
    }
}

fn read_due(game: &Match, due: &SavedDue) -> Result<Due, Fault> {
    let effect = find(&game.rules.effects, &due.effect, &format!("round {}", due.round))?;
    let origin = SavedOrigin::read(due.origin.as_ref(), game)?;
    Ok(Due { round: due.round, at_end: due.at_end, effect, data: read_value(&due.data, game.board())?, origin })
}

fn read_frame(game: &Match, frame: &SavedFrame) -> Result<Frame, Fault> {
    let board = game.board();
    Ok(match frame {
        SavedFrame::Move { path, .. } if path.is_empty() => return Err(damaged("a move")),
        SavedFrame::Move { piece, path, from } => Frame::Move {
            from: from.as_ref().map(|cell| read_cell(cell, board)).transpose()?,
            piece: read_piece_id(piece)?,
            path: path.iter().map(|cell| read_cell(cell, board)).collect::<Result<_, _>>()?,
            next: 1,
        },
        SavedFrame::Effect { effect, data, origin } => Frame::Effect {
            origin: SavedOrigin::read(origin.as_ref(), game)?,
            effect: find(&game.rules.effects, effect, "the command under way")?,
            data: read_value(data, board)?,
        },
        SavedFrame::Choice { seat, piece, verbs, optional, prompt, data, origin } => {
            let choice = Choice {
                origin: SavedOrigin::read(origin.as_ref(), game)?,
                seat: read_seat(game, *seat)?,
                piece: piece.as_deref().map(read_piece_id).transpose()?,
                verbs: verbs
                    .iter()
                    .map(|verb| find(&game.rules.verbs, verb, "a waiting choice"))
                    .collect::<Result<_, _>>()?,
                optional: *optional,
                prompt: prompt.as_deref().map(Arc::from),
                data: read_value(data, board)?,
            };
            waiting::check_choice(game, &choice)?;
            Frame::Choice(Arc::new(choice))
        }
    })
}

fn read_outcome(game: &Match, saved: &SavedOutcome) -> Result<Box<Outcome>, Fault> {
    Ok(Box::new(Outcome {
        winners: read_seats(game, &saved.winners)?,
        ending: saved.ending,
        reason: saved.reason.as_deref().map(Arc::from),
        next: saved.next.as_ref().map(|next| find(&game.rules.scenarios, next, "the result")).transpose()?,
        carry: read_value(&saved.carry, game.board())?,
    }))
}

/// Finds a definition that the match needs. `user` says what needs it.
fn find<I: Id, T>(catalog: &Catalog<I, T>, id: &str, user: &str) -> Result<I, Fault> {
    catalog.now_called(id).ok_or_else(|| {
        Diagnostic::new(format!("{user} uses the {} `{id}`, which the mods no longer declare", catalog.noun()))
    })
}

fn read_cell(name: &str, board: &Board) -> Result<Cell, Fault> {
    board.parse(name).map_err(|why| Diagnostic::new(format!("the match uses cell {name}, but {why}")))
}

fn read_piece_id(id: &str) -> Result<PieceId, Fault> {
    PieceId::parse(id).ok_or_else(|| damaged(&format!("the id {id:?}")))
}

pub(in crate::engine) fn read_value(json: &Json, board: &Board) -> Result<Value, Fault> {
    let wrong = || damaged("a value");
    Ok(match json {
        Json::Null => Value::Nil,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => Value::Int(
            number.as_i64().filter(|number| (-MAX_INTEGER..=MAX_INTEGER).contains(number)).ok_or_else(wrong)?,
        ),
        Json::String(text) => text.as_str().into(),
        Json::Array(items) => items.iter().map(|item| read_value(item, board)).collect::<Result<_, _>>()?,
        Json::Object(object) => match object.iter().next().map(|(tag, content)| (tag.as_str(), content)) {
            Some(("piece", Json::String(id))) => read_piece_id(id)?.into(),
            Some(("cell", Json::String(name))) => read_cell(name, board)?.into(),
            Some(("table", Json::Array(pairs))) => {
                let entry = |pair: &Json| match (read_value(&pair[0], board)?, read_value(&pair[1], board)?) {
                    (Value::Nil | Value::List(_) | Value::Map(_), _) => Err(wrong()),
                    entry => Ok(entry),
                };
                Value::map(pairs.iter().map(entry).collect::<Result<Vec<_>, _>>()?)
            }
            _ => return Err(wrong()),
        },
    })
}

fn damaged(what: &str) -> Fault {
    Diagnostic::new(format!("the saved state is damaged: {what} makes no sense"))
}
