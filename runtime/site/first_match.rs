//! The match that a site starts for a new visitor. The site holds it as `match.json`.

use serde::{Deserialize, Serialize};

use crate::formats::SavedFile;
use crate::host::{Host, Player, Start, fresh_seed};
use crate::mods::{CustomMap, MapChoice, Selection};
use crate::rules::Problems;
use crate::session::OptionSetting;

#[derive(Serialize, Deserialize)]
pub(crate) struct FirstMatch {
    /// The id of the game, and then those of the other mods that were chosen.
    pub mods: Vec<String>,
    pub map: Vec<SavedFile>,
    pub scenario: Option<String>,
    pub players: Vec<Player>,
    /// None gives each visitor other dice.
    pub seed: Option<u64>,
    pub options: Vec<OptionSetting>,
}

impl FirstMatch {
    pub fn start(&self) -> Result<Host, Problems> {
        let map = CustomMap::from_saved(&self.map)?.map(MapChoice::Held);
        let start = Start {
            scenario: self.scenario.clone(),
            players: self.players.clone(),
            seed: self.seed.unwrap_or_else(fresh_seed),
            options: OptionSetting::table(&self.options),
            ..Start::default()
        };
        Host::start(Selection { mods: self.mods.clone(), map }, start, Player::ai())
    }
}
