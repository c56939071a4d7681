//! What a user chooses at the start of a match, by name.

use crate::ai::Agent;
use crate::engine::Setup;
use crate::rules::{Fault, Ruleset, ScenarioId, Value};

/// Who gives a seat's commands. An agent goes by its name, which outlasts a reload.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Player {
    /// A person.
    Human,
    /// The agent of this name; see [`Agent::named`].
    Agent(String),
}

impl From<String> for Player {
    fn from(name: String) -> Self {
        if name.trim() == "human" { Self::Human } else { Self::Agent(name.trim().into()) }
    }
}

impl From<Player> for String {
    fn from(player: Player) -> Self {
        if let Player::Agent(name) = player { name } else { "human".into() }
    }
}

impl Player {
    /// The game's default AI.
    pub fn ai() -> Self {
        Self::Agent("ai".into())
    }

    /// Players as a user writes them.
    pub(crate) fn names(players: &[Self]) -> Vec<String> {
        players.iter().cloned().map(String::from).collect()
    }

    /// The agent under these rules; none for a person.
    ///
    /// # Errors
    /// If the rules have no such agent.
    pub fn agent(&self, rules: &Ruleset) -> Result<Option<Agent>, Fault> {
        if let Self::Agent(name) = self { Agent::named(name, rules).map(Some) } else { Ok(None) }
    }
}

/// One of a scenario's options, as a user types it: `NAME=VALUE`.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct OptionSetting {
    name: String,
    value: String,
}

impl std::str::FromStr for OptionSetting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
        Ok(Self { name: name.into(), value: value.into() })
    }
}

impl OptionSetting {
    /// Some as [`Start::options`] has them. Of two with one name, the last counts.
    pub fn table(settings: &[Self]) -> Value {
        let entries = settings.iter().map(|setting| (setting.name.as_str().into(), setting.value()));
        Value::map(entries.collect::<std::collections::BTreeMap<Value, _>>())
    }

    fn value(&self) -> Value {
        let single = |word: &str| {
            word.parse::<i32>()
                .map(|number| Value::Int(number.into()))
                .or_else(|_| word.parse().map(Value::Bool))
                .unwrap_or_else(|_| word.into())
        };
        let items = self.value.split(',').map(str::trim).filter(|item| !item.is_empty());
        if self.value.contains(',') { items.map(single).collect() } else { single(&self.value) }
    }
}

/// How a match is to start.
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// The scenario's id; none for the game's default.
    pub scenario: Option<String>,
    /// A player for each seat.
    pub players: Vec<Player>,
    /// The seed of the dice.
    pub seed: u64,
    /// A table of values for the scenario's options.
    pub options: Value,
    /// What the match before this one handed on.
    pub carry: Value,
}

impl Start {
    /// Fills an empty list of players: `first`, then `others` for as many seats as the scenario
    /// usually has.
    ///
    /// # Errors
    /// If there is no such scenario.
    pub fn seat_by_default(&mut self, rules: &Ruleset, first: Player, others: Player) -> Result<(), Fault> {
        if self.players.is_empty() {
            let count = Setup::new(rules, self.setup(rules)?.scenario, 0).minds.len();
            self.players = [first].into_iter().chain(std::iter::repeat(others)).take(count).collect();
        }
        Ok(())
    }

    /// The same choices in the ids of a ruleset.
    ///
    /// # Errors
    /// If the scenario or an agent does not exist.
    pub fn setup(&self, rules: &Ruleset) -> Result<Setup, Fault> {
        let mind = |player: &Player| Ok(player.agent(rules)?.and_then(|agent| agent.mind(rules)));
        Ok(Setup {
            scenario: self.scenario.as_ref().map_or(Ok(rules.game.scenario), |id| rules.scenarios.find(id))?,
            minds: self.players.iter().map(mind).collect::<Result<_, Fault>>()?,
            seed: self.seed,
            options: self.options.clone(),
            carry: self.carry.clone(),
        })
    }
}

/// What players call a game and one of its scenarios.
pub(crate) fn title(rules: &Ruleset, scenario: ScenarioId) -> String {
    let (game, scenario) = (&rules.label.name, &rules.scenarios.label(scenario).name);
    if game == scenario { game.to_string() } else { format!("{game}: {scenario}") }
}
