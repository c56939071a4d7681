//! A whole match as text, which shows in a review what a change to the rules does.

use crate::ai::Agent;
use crate::engine::Match;
use crate::rules::Fault;

/// A whole match between default AIs as text to be read: each command, and under it its events.
///
/// # Errors
/// If a script fails.
pub fn playthrough(game: &mut Match) -> Result<String, Fault> {
    let events = |game: &Match| {
        game.events()
            .iter()
            .filter_map(|event| game.word(event, None))
            .map(|text| format!("    {text}\n"))
            .collect::<String>()
    };
    let (agent, mut text) = (Agent::named("ai", game.rules())?, events(game));
    while let Some(seat) = game.deciding() {
        let command = agent.decide(game)?;
        let words = game.text(&command);
        game.play(&command).map_err(|rejection| rejection.into_fault(&words))?;
        text += &format!("{seat}> {words}\n{}", events(game));
    }
    Ok(text)
}
