//! Listing what the rules read that might be hidden from a seat.
//!
//! A read counts whatever it found: a shot that misses has read the cell as much as one that hits.
//! Scripts keep what they read, so an audit makes them read everything afresh, and runs only where
//! its answer is needed.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;

use crate::board::Cell;
use crate::engine::{Holder, Life, Match, carry, seeing, triggers};
use crate::rules::{
    Detail, Fault, FieldId, Message, PieceId, Role, Seat, Seats, Status, StatusId, Value, Visibility, message,
};

/// Something that was read, and that some seats may not have been shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Secret {
    /// Anything about a piece.
    Piece(PieceId),
    Field(Holder, FieldId),
    /// Whether something, or anything at all, bears a status.
    Status(Option<Holder>, StatusId),
    /// Which statuses something bears.
    Statuses(Holder),
    /// Whether a status keeps a piece from moving or acting, or changes how it moves.
    Restraints(PieceId),
    Terrain(Cell),
    /// Which piece is on a cell.
    Occupant(Cell),
    /// Which pieces a seat has, or all do.
    Roster(Option<Seat>),
    /// Where all pieces stand.
    Board,
    /// Whether a secret command has left an effect for now.
    Orders,
    /// The data of the choice that is being put.
    Asked,
    /// What the match before handed on.
    Carry,
    /// Something that was left waiting, and that these seats know of.
    Waiting(Seats),
}

#[derive(Default)]
pub(in crate::engine) struct Audit {
    /// What the hooks have read since the last change of [`Origin`](crate::engine::state::Origin).
    recent: RefCell<BTreeSet<Secret>>,
    earlier: BTreeSet<Secret>,
    /// The user and the arguments of the command that those hooks are part of, and who gave it.
    pub given: Vec<Value>,
    pub giver: Option<Seat>,
}

impl Audit {
    /// Runs `job`, and returns what it read. An audit that is under way does not hear of that.
    pub fn of<T>(game: &mut Match, job: impl FnOnce(&mut Match) -> T) -> (T, BTreeSet<Secret>) {
        let outer = game.audit.replace(Box::default());
        game.state.spoil_all();
        let result = job(game);
        let mut audit = std::mem::replace(&mut game.audit, outer).unwrap_or_default();
        audit.close_section();
        (result, audit.earlier)
    }

    /// Runs `job` unheard, because what it reads decides nothing in the match.
    #[inline]
    pub fn suspended<T>(game: &mut Match, job: impl FnOnce(&mut Match) -> T) -> T {
        let audit = game.audit.take();
        let result = job(game);
        if audit.is_some() {
            game.state.spoil_all();
        }
        game.audit = audit;
        result
    }

    pub fn note(&self, secret: Secret) {
        self.recent.borrow_mut().insert(secret);
    }

    pub fn recent(&self) -> Vec<Secret> {
        self.recent.borrow().iter().copied().collect()
    }

    pub fn all(&self) -> Vec<Secret> {
        self.earlier.iter().copied().chain(self.recent()).collect()
    }

    pub fn retain_recent(&mut self, keep: impl FnMut(&Secret) -> bool) {
        self.recent.get_mut().retain(keep);
    }

    pub fn close_section(&mut self) {
        self.earlier.extend(std::mem::take(self.recent.get_mut()));
        self.given.clear();
    }
}

/// Tells which seats a [`Secret`] is hidden from. The answer rests on what all seats know, so that
/// it gives nothing away itself.
pub(in crate::engine) struct Secrecy<'a> {
    game: &'a mut Match,
    pieces_may_hide: OnceCell<bool>,
}

impl<'a> Secrecy<'a> {
    pub fn of(game: &'a mut Match) -> Self {
        Self { game, pieces_may_hide: OnceCell::new() }
    }

    /// Whether a piece could be standing unseen on a cell that is in sight.
    fn pieces_may_hide(&self) -> bool {
        let (game, uses) = (&*self.game, &self.game.rules.uses);
        let is_hiding = |&id: &PieceId| {
            game.piece(id).cell().is_some()
                && (seeing::is_hiding(game, id) || game.state.hidden_from(id) != Seats::NONE)
        };
        *self.pieces_may_hide.get_or_init(|| {
            uses.innate_hiding
                || (game.fog && uses.hiding_in_fog)
                || uses.secret_commands
                || ((game.can_hide() || game.state.has_hidden_pieces()) && game.pieces().iter().any(is_hiding))
        })
    }

    /// Whether any piece on the board could be unseen.
    pub fn has_blind_spots(&self) -> bool {
        self.game.fog || self.pieces_may_hide()
    }

    /// The seats from which any of some secrets is hidden.
    pub fn ignorant_of(&mut self, secrets: impl IntoIterator<Item = Secret>) -> Result<Seats, Fault> {
        secrets.into_iter().try_fold(Seats::NONE, |seats, secret| Ok(seats | self.hidden_from(secret)?))
    }

    /// Those of some secrets that are hidden from a seat.
    pub fn describe(&mut self, seat: Seat, secrets: BTreeSet<Secret>) -> Result<Vec<Message>, Fault> {
        let mut phrases = BTreeSet::new();
        for secret in secrets {
            if self.hidden_from(secret)?.contains(seat) {
                phrases.insert(self.phrase(secret));
            }
        }
        Ok(phrases.into_iter().collect())
    }

    fn hidden_from(&mut self, secret: Secret) -> Result<Seats, Fault> {
        let all_if = |condition| if condition { Seats::ALL } else { Seats::NONE };
        let rules = self.game.rules.clone();
        Ok(match secret {
            // One that is not there yet, or no longer, is as secret as its making or its end.
            Secret::Piece(id) if self.game.piece(id).life == Life::Gone => {
                self.game.state.knowledge().beliefs.get(&id).map_or(Seats::NONE, |belief| belief.seats)
            }
            Secret::Piece(id) => !self.game.seers(Holder::Piece(id))?,
            Secret::Field(holder, field) => self.field_hidden_from(holder, field)?,
            Secret::Status(Some(holder), status) => {
                self.barred(rules.statuses[status].visible, holder) | self.fogged(holder)?
            }
            Secret::Status(None, status) => {
                all_if(rules.statuses[status].visible != Visibility::All || self.has_blind_spots())
            }
            Secret::Statuses(holder) => self.statuses_hidden_from(holder, |_| true) | self.fogged(holder)?,
            Secret::Restraints(id) => {
                let restrains =
                    |status: &Status| status.forbids_moving || status.forbids_acting || status.movement.is_some();
                self.effects_hidden_from(Holder::Piece(id), restrains)
            }
            Secret::Occupant(_) if self.pieces_may_hide() => Seats::ALL,
            Secret::Terrain(cell) | Secret::Occupant(cell) => self.fogged(Holder::Cell(cell))?,
            Secret::Roster(owner) => all_if(self.has_blind_spots()) & !self.game.team(owner),
            Secret::Board => all_if(self.has_blind_spots()),
            Secret::Orders => all_if(rules.uses.secret_commands && rules.effects.ids().len() > 0),
            Secret::Asked => Seats::NONE,
            Secret::Carry => all_if(carry::may_hold_secrets(self.game)),
            Secret::Waiting(known_to) => !known_to,
        })
    }

    fn field_hidden_from(&mut self, holder: Holder, id: FieldId) -> Result<Seats, Fault> {
        let rules = self.game.rules.clone();
        let field = &rules.fields[id];
        let mut seats = self.barred(field.visible, holder);
        if !field.shows_in_fog {
            seats |= self.fogged(holder)?;
        }
        if matches!(field.role, Role::Stat { .. }) && field.modified {
            let modifies = |status: &Status| status.modifiers.iter().any(|modifier| modifier.field == id);
            seats = seats | self.effects_hidden_from(holder, modifies) | self.auras_hidden_from(holder, id)?;
        }
        Ok(seats)
    }

    /// The seats that could miss the source of an aura which changes a piece's stat.
    fn auras_hidden_from(&mut self, holder: Holder, field: FieldId) -> Result<Seats, Fault> {
        let (Holder::Piece(id), rules) = (holder, self.game.rules.clone()) else { return Ok(Seats::NONE) };
        let mut sources = Vec::new();
        for (_, status) in rules.statuses.iter() {
            let Some(aura) = &status.aura else { continue };
            if aura.modifiers.iter().any(|modifier| modifier.field == field) {
                if status.visible != Visibility::All {
                    return Ok(Seats::ALL);
                }
                for cell in self.game.cells_of(id).into_iter().filter(|_| self.has_blind_spots()) {
                    self.game.board().for_each_within(cell, 1, aura.range, |near| sources.push(Secret::Occupant(near)));
                }
            }
        }
        self.ignorant_of(sources)
    }

    /// The seats that would not see one of some statuses on a holder, or on what it is part of.
    fn effects_hidden_from(&self, holder: Holder, counts: impl Fn(&Status) -> bool) -> Seats {
        let bearers = triggers::around(self.game, holder).into_iter();
        bearers.fold(Seats::NONE, |seats, bearer| seats | self.statuses_hidden_from(bearer, &counts))
    }

    /// The same for the holder alone.
    fn statuses_hidden_from(&self, holder: Holder, counts: impl Fn(&Status) -> bool) -> Seats {
        let statuses = self.game.rules.statuses.iter().map(|entry| entry.1).filter(|status| counts(status));
        statuses.fold(Seats::NONE, |seats, status| seats | self.barred(status.visible, holder))
    }

    fn barred(&self, visibility: Visibility, holder: Holder) -> Seats {
        !seeing::allowed(self.game, visibility, self.game.owner_of(holder))
    }

    /// The seats for which a holder is a cell in fog.
    fn fogged(&mut self, holder: Holder) -> Result<Seats, Fault> {
        Ok(if matches!(holder, Holder::Cell(_)) { !self.game.seers(holder)? } else { Seats::NONE })
    }

    /// It names nothing but what the rules declare, since the rest may be the secret.
    fn phrase(&self, secret: Secret) -> Message {
        let rules = &self.game.rules;
        match secret {
            Secret::Piece(_) => message!("hidden-piece"),
            Secret::Field(holder, field) => {
                message!("hidden-field", field = &*rules.fields[field].name, of = holder.scope().name())
            }
            Secret::Status(_, status) => {
                message!("hidden-status", status = Detail::named("status", &rules.statuses, status))
            }
            Secret::Statuses(_) | Secret::Restraints(_) => message!("hidden-statuses"),
            Secret::Terrain(_) => message!("hidden-terrain"),
            Secret::Carry => message!("hidden-carry"),
            Secret::Occupant(_) | Secret::Roster(_) | Secret::Board => message!("hidden-positions"),
            Secret::Orders | Secret::Waiting(_) | Secret::Asked => message!("hidden-waiting"),
        }
    }
}

impl Match {
    /// Notes a read, if an audit is under way.
    #[inline(always)]
    pub(crate) fn note(&self, secret: Secret) {
        if let Some(audit) = &self.audit {
            audit.note(secret);
        }
    }

    /// Whether reads are being noted.
    #[inline(always)]
    pub(crate) fn is_audited(&self) -> bool {
        self.audit.is_some()
    }
}

/// The seats that know all which goes into a stat. On a fork nobody reads that, so it is not worked out.
#[inline]
pub fn knowers_of_stat(game: &mut Match, holder: Holder, field: FieldId) -> Result<Seats, Fault> {
    if !game.mode.is_real() || !game.has_secrets() || !game.rules.fields[field].modified {
        return Ok(Seats::ALL);
    }
    let secrets = if game.rules.fields[field].volatile {
        let (stat, read) = Audit::of(game, |game| game.stat(holder, field));
        stat.map(|_| read)?
    } else {
        [Secret::Field(holder, field)].into()
    };
    Audit::suspended(game, |game| Ok(!Secrecy::of(game).ignorant_of(secrets)?))
}

/// Runs a question of the deciding seat, and says which hidden things its hooks read a
/// stand-in for.
///
/// # Errors
/// If a modifier's script fails.
pub fn with_stand_ins<T>(game: &mut Match, ask: impl FnOnce(&mut Match) -> T) -> Result<(T, Vec<Message>), Fault> {
    let (answer, secrets) = Audit::of(game, ask);
    let seat = game.deciding().unwrap_or(Seat(1));
    Ok((answer, Secrecy::of(game).describe(seat, secrets)?))
}
