//! Why a piece's field has its value: what its definition says, and what modifies that.

use serde::Serialize;
use serde_json::Value as Json;

use super::Location;
use crate::engine::{Holder, Life, Match, Rejection, fork, inspect, stats};
use crate::lab::inspect::probe::Probe;
use crate::lab::inspect::showing::cut_short;
use crate::mods::Setting;
use crate::present::to_json;
use crate::rules::{Content, Fault, FieldId, Id, Node, PieceId, Role, Scope, Seat, StatusId, message};

/// One stat, property or variable of a piece, by source.
///
/// A stat is `(base + the sum of adds) × (100 + the sum of percents) / 100`, rounded down and within its bounds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StatWhy {
    /// The field's name.
    pub field: String,
    /// What it comes to.
    pub value: Json,
    /// What the piece's definition gives a stat; none for another sort of field.
    pub base: Option<i64>,
    /// Each value or edit that a mod wrote for it, in the order applied. With none, it starts from its default.
    pub writings: Vec<Writing>,
    /// Where the field and its default are declared; none if it is built in.
    pub declared: Option<Location>,
    /// What changes it now.
    pub modifiers: Vec<ModifierWhy>,
}

/// A value, or an edit such as `{ add = 2 }`, that a mod wrote for a key of a definition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Writing {
    /// As Lua would write it, cut short if it is long.
    pub text: String,
    /// The id of the definition that it was written for, if that is another, which this one is `like`.
    pub inherited_from: Option<String>,
    /// Where it is written.
    pub location: Location,
}

/// One change to a stat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ModifierWhy {
    /// What sort of thing makes it.
    pub source: ModifierSource,
    /// The id of its status.
    pub status: Option<String>,
    /// The points that it adds now.
    pub add: i64,
    /// The percent that it adds.
    pub percent: i64,
    /// Whether a hook works the points out.
    pub is_scripted: bool,
    /// Where its amount or its hook is written; none for a lasting bonus.
    pub location: Option<Location>,
}

/// What a [`ModifierWhy`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ModifierSource {
    /// `game:add`.
    Bonus,
    /// A status of the piece, or of its cell, its seat or the match.
    Status,
    /// A status of a piece nearby.
    Aura,
}

impl Probe {
    /// Each field of a piece that a seat or, given none, the host may see. The match must be one that this probe fits.
    ///
    /// # Errors
    /// If the viewer sees no such piece, or a modifier's script fails.
    pub fn why_stats(&self, game: &mut Match, piece: PieceId, viewer: Option<Seat>) -> Result<Vec<StatWhy>, Rejection> {
        let explain = |game: &mut Match| {
            if !viewer.map_or(game.piece(piece).life != Life::Gone, |seat| game.is_known(seat, piece)) {
                return Err(Rejection::Refused(message!("refusal-unseen-piece", id = piece.to_string())));
            }
            let fields = game.rules().fields.of(Scope::Piece).map(|(id, _)| id);
            let shown: Vec<_> = fields.filter(|&id| inspect::shows(game, Holder::Piece(piece), id, viewer)).collect();
            shown.into_iter().map(|field| Ok(self.why_field(game, piece, field, viewer)?)).collect()
        };
        match viewer.map(|seat| game.seat_numbered(seat.0.into())).transpose()? {
            Some(seat) => fork::as_known_to(game, seat, explain),
            None => game.with_budget(explain),
        }
    }

    fn why_field(&self, game: &mut Match, piece: PieceId, id: FieldId, viewer: Option<Seat>) -> Result<StatWhy, Fault> {
        let (rules, kind, holder) = (game.rules().clone(), game.piece(piece).kind, Holder::Piece(piece));
        let (field, is_stat) = (&rules.fields[id], matches!(rules.fields[id].role, Role::Stat { .. }));
        let value =
            game.get(holder, id)?.without_pieces(&|other| viewer.is_some_and(|seat| !game.is_known(seat, other)));
        let settings = self.settings(&rules.kinds.label(kind).id, &field.name);
        Ok(StatWhy {
            field: field.name.to_string(),
            value: to_json(&value, game.board()),
            base: rules.kinds[kind].values[id.index()].as_int().filter(|_| is_stat),
            writings: settings.iter().flat_map(Writing::all_of).collect(),
            declared: field.span.as_ref().map(Into::into),
            modifiers: if is_stat { self.modifiers(game, holder, id)? } else { Vec::new() },
        })
    }

    fn modifiers(&self, game: &mut Match, holder: Holder, field: FieldId) -> Result<Vec<ModifierWhy>, Fault> {
        let (rules, bonus) = (game.rules().clone(), inspect::bonus(game, holder, field));
        let own = |status: StatusId| rules.statuses[status].modifiers.iter().filter(|each| each.field == field).count();
        // The engine lists the auras after these.
        let (own_count, listed) =
            (stats::applying(game, holder).into_iter().map(own).sum(), stats::modifiers(game, holder, field));
        let mut found = Vec::new();
        stats::for_each_modifier(game, holder, field, |status, add, percent| {
            let (label, hook) = (rules.statuses.label(status), listed[found.len()].1.hook);
            let (source, key) = if found.len() < own_count {
                (ModifierSource::Status, "modify")
            } else {
                (ModifierSource::Aura, "aura.modify")
            };
            let settings = self.settings(&label.id, &format!("{key}.{}", rules.fields[field].name));
            let written = settings.last().and_then(|setting| setting.writings.last()).map(|writing| &writing.1.span);
            let span = hook.map(|hook| &rules.hooks[hook.0 as usize]).or(written).unwrap_or(&label.span);
            let (status, location) = (Some(label.id.to_string()), Some(span.into()));
            found.push(ModifierWhy { source, status, add, percent, is_scripted: hook.is_some(), location });
        })?;
        let bonus = (bonus != 0).then_some(ModifierWhy {
            source: ModifierSource::Bonus,
            status: None,
            add: bonus,
            percent: 0,
            is_scripted: false,
            location: None,
        });
        Ok(bonus.into_iter().chain(found).collect())
    }

    fn settings(&self, id: &str, path: &str) -> Vec<Setting> {
        self.origins().settings(id, path).unwrap_or_default()
    }
}

impl Writing {
    /// Those that went into one key.
    pub(crate) fn all_of(setting: &Setting) -> Vec<Self> {
        let writing = |(id, node): &(String, Node)| Self {
            text: Self::text_of(node),
            inherited_from: (!setting.definition.ends_with(&format!(" {id}"))).then(|| id.clone()),
            location: (&node.span).into(),
        };
        setting.writings.iter().map(writing).collect()
    }

    /// A node as Lua would write it, cut short if it is long.
    pub(crate) fn text_of(node: &Node) -> String {
        let braced = |parts: Vec<String>| format!("{{ {} }}", parts.join(", "));
        cut_short(&match &node.content {
            Content::Bool(flag) => flag.to_string(),
            Content::Int(number) => number.to_string(),
            Content::Text(text) => format!("{text:?}"),
            Content::Hook(_) => "a function".into(),
            Content::List(items) => braced(items.iter().map(Self::text_of).collect()),
            Content::Table(entries) => {
                braced(entries.iter().map(|(key, node)| format!("{key} = {}", Self::text_of(node))).collect())
            }
        })
    }
}
