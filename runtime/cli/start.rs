//! The options of every command that starts a match.

use std::path::PathBuf;

use crate::host::{Player, Start};
use crate::mods::{MapChoice, Selection};
use crate::rules::Value;
use crate::session::OptionSetting;

#[derive(clap::Args)]
pub struct MatchOptions {
    /// An add-on, by id, folder or zip. Give it once for each.
    #[arg(long = "mod", value_name = "ID|DIR|ZIP")]
    pub mods: Vec<String>,
    /// The scenario, if not the game's default.
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,
    /// A map to play on, in place of the scenario's.
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The seed of the dice.
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Who plays each seat: human, guest (in the browser), easy, normal, hard, ai, sloppy, mcts, mcts:N,
    /// uct:N, random, or the id of a mod's AI.
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    seats: Vec<String>,
    /// Sets one of the scenario's options. A list has commas between its items, and after a single one.
    #[arg(long = "option", value_name = "NAME=VALUE")]
    pub(super) options: Vec<OptionSetting>,
}

impl MatchOptions {
    pub fn selection(&self, game: &str) -> Selection {
        Selection {
            mods: [game.to_owned()].into_iter().chain(self.mods.iter().cloned()).collect(),
            map: self.map.clone().map(MapChoice::File),
        }
    }

    /// Whether the user said anything about the match.
    pub fn any_given(&self) -> bool {
        let lists = self.mods.len() + self.seats.len() + self.options.len();
        lists > 0 || self.scenario.is_some() || self.map.is_some() || self.seed.is_some()
    }

    pub fn seats_a_guest(&self) -> bool {
        self.start().players.contains(&Player::Agent("guest".into()))
    }

    /// The start, with seed 0 unless one was given.
    pub fn start(&self) -> Start {
        Start {
            scenario: self.scenario.clone(),
            players: self.seats.iter().cloned().map(Player::from).collect(),
            seed: self.seed.unwrap_or(0),
            options: OptionSetting::table(&self.options),
            carry: Value::Nil,
        }
    }
}
