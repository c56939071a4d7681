//! A scenario's map for painting: what is on it, which file it is, and how it can be saved.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value as Json;

use super::own_mod::{OwnMod, Seen};
use super::sketch::{LONGEST_SIDE, Sketch, SketchPiece};
use super::target::Target;
use crate::board::{Cell, Topology};
use crate::engine::{Match, Setup};
use crate::formats::{MapFormat, map_format};
use crate::mods::{Definition, Loaded, Pack};
use crate::present::to_json;
use crate::rules::{Diagnostic, Fault, Ruleset, ScenarioId, Source, message};
use crate::session::Refusal;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapSheet {
    /// The id and the name of each scenario that has a board.
    scenarios: Vec<(String, String)>,
    /// The id of this one.
    scenario: String,
    /// The most that it has.
    seats: u8,
    topology: &'static str,
    /// None where there is nothing to paint: no board, one that is too large, or one of Tiled's.
    sketch: Option<Sketch>,
    /// The id and the tags of each cell of a graph.
    positions: Vec<(String, Json)>,
    /// The pieces that its scripts add.
    scripted: Vec<SketchPiece>,
    /// What a user calls the map's file, if it has one.
    file: Option<String>,
    tiled: bool,
    /// Whether the scenario is the modder's and its map can be saved, so that it needs no copy.
    own: bool,
    /// The id of the mod that a copy would go to.
    copies_to: Option<String>,
    /// Whether the game has a use for these on such a board.
    has_elevation: bool,
    has_owners: bool,
    has_facing: bool,
    seen: Seen,
}

/// A scenario, and where its map comes from.
pub(super) struct Subject<'a> {
    pub id: ScenarioId,
    /// None for the one scenario of a game that declares none.
    pub definition: Option<Definition>,
    pub file: Option<MapSource<'a>>,
}

pub(super) struct MapSource<'a> {
    pub source: Arc<Source>,
    pub format: MapFormat,
    /// The modder's mod that has it, and its path there.
    pub own: Option<(OwnMod<'a>, String)>,
}

impl<'a> Subject<'a> {
    pub fn find(pack: &'a Pack, loaded: &Loaded, scenario: &str) -> Result<Self, Refusal> {
        if pack.map().is_some() {
            return Err(message!("refusal-custom-map").into());
        }
        let id = loaded.rules.scenarios.find(scenario)?;
        let full = &*loaded.rules.scenarios.label(id).id;
        let definition = loaded.origins.definitions().find(|each| each.sort == "scenario" && each.id == full);
        let game = loaded.origins.definitions().find(|each| each.sort == "game");
        let has_map =
            |each: &&Definition| each.settings.iter().any(|setting| setting.key.split('.').next() == Some("map"));
        let named = definition.iter().chain(&game).find(has_map).and_then(|each| each.setting("map"));
        let file = named.and_then(|setting| Some((setting.value.span.owner(), setting.value.text().ok()?)));
        let file = file.map(|(owner, path)| {
            let (source, path) = pack.map_source(owner, path)?;
            let own = OwnMod::all(pack).into_iter().find(|own| source.owner.as_deref() == Some(own.id()));
            Ok::<_, Fault>(MapSource { format: map_format(&source)?, own: own.map(|own| (own, path)), source })
        });
        Ok(Self { id, file: file.transpose()?, definition })
    }

    /// The modder's mod that declares the scenario, or the game that implies it.
    pub fn owner(&self, pack: &'a Pack, rules: &Ruleset) -> Option<OwnMod<'a>> {
        OwnMod::all(pack).into_iter().find(|own| own.id() == rules.scenarios.label(self.id).span.owner())
    }

    /// The modder's mod that a copy goes to.
    pub fn copier(&self, pack: &'a Pack, rules: &Ruleset) -> Option<OwnMod<'a>> {
        OwnMod::all(pack).into_iter().rfind(|own| own.may_use(rules.scenarios.label(self.id).span.owner()))
    }

    /// Where a key of the modder's own scenario is written.
    pub fn target(&self, pack: &'a Pack, loaded: &Loaded, key: &str) -> Result<Target<'a>, Refusal> {
        let game = loaded.origins.definitions().find(|each| each.sort == "game");
        let definition =
            self.definition.as_ref().or(game.as_ref()).ok_or_else(|| Diagnostic::new("there is no game"))?;
        Target::of(&OwnMod::all(pack), definition, key).map_err(|reason| reason.refusal(key))
    }
}

/// # Errors
/// If there is no such scenario, or the match is played on a map that was given in place of its own.
pub fn read_map_sheet(pack: &Pack, loaded: &Loaded, scenario: &str) -> Result<MapSheet, Refusal> {
    let (rules, subject) = (&loaded.rules, Subject::find(pack, loaded, scenario)?);
    let (map, file) = (rules.map(subject.id), subject.file.as_ref());
    let (board, tiled) = (&map.board, file.is_some_and(|file| file.format == MapFormat::Tiled));
    let is_graph = board.topology() == Topology::Graph;
    let fits = board.slots() > 0 && (is_graph || board.width().max(board.height()) <= LONGEST_SIDE);
    let sketch = (fits && !tiled).then(|| Sketch::of(rules, subject.id));
    let named = |id| (rules.scenarios.label(id).id.to_string(), rules.scenarios.label(id).name.to_string());
    let tags = (0..).map(Cell).zip(&map.tags).filter(|_| is_graph);
    let hashes = |own: &OwnMod| {
        let map = file.and_then(|file| file.own.as_ref()).filter(|map| map.0.id() == own.id());
        let is_frame = |path: &str| ["scenarios.", "game."].iter().any(|stem| path.to_lowercase().starts_with(stem));
        own.hashes(|path| is_frame(path) || map.is_some_and(|map| map.1 == path))
    };
    let has_own_file = file.is_some_and(|file| file.own.is_some());
    Ok(MapSheet {
        scenarios: rules.scenarios.ids().filter(|&id| rules.map(id).board.slots() > 0).map(named).collect(),
        scenario: named(subject.id).0,
        seats: *rules.scenarios[subject.id].seats.end(),
        topology: board.topology().name(),
        positions: tags.map(|(cell, tags)| (board.name(cell), to_json(tags, board))).collect(),
        // A setup that fails is told when the scenario is saved or played.
        scripted: sketch.as_ref().and_then(|sketch| scripted(loaded, subject.id, sketch).ok()).unwrap_or_default(),
        sketch,
        file: file.map(|file| file.source.name.clone()),
        tiled,
        own: subject.owner(pack, rules).is_some() && (has_own_file || subject.target(pack, loaded, "map").is_ok()),
        copies_to: subject.copier(pack, rules).map(|own| own.id().into()),
        has_elevation: !is_graph || rules.movements.iter().any(|(_, class)| class.climb.or(class.drop).is_some()),
        has_owners: !map.owners.is_empty() || rules.terrains.iter().any(|(_, terrain)| terrain.sight.is_some()),
        has_facing: rules.game.facing && !is_graph,
        seen: OwnMod::all(pack).iter().flat_map(hashes).collect(),
    })
}

pub(super) fn set_up(loaded: &Loaded, scenario: ScenarioId) -> Result<Match, Fault> {
    Match::new(loaded.rules.clone(), loaded.scripts.clone(), Setup::new(&loaded.rules, scenario, 0))
}

fn scripted(loaded: &Loaded, scenario: ScenarioId, sketch: &Sketch) -> Result<Vec<SketchPiece>, Fault> {
    let pieces = set_up(loaded, scenario)?.view(None)?.pieces.into_iter().filter_map(|piece| {
        let (at, seat) = (piece.cells.first()?.clone(), piece.owner.map(|seat| seat.0));
        let is_listed = sketch.pieces.iter().any(|listed| listed.at == at && listed.kind == piece.kind);
        (!is_listed).then_some(SketchPiece { kind: piece.kind, seat, at, facing: piece.facing, was: None })
    });
    Ok(pieces.collect())
}
