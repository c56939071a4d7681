//! What the fuzz targets share.

use turnwright::ai::Agent;
use turnwright::engine::{Match, Setup};
use turnwright::files::Tree;
use turnwright::mods::{Mod, Pack};
use turnwright::rules::Problems;

/// A mod whose only script is `lua`.
pub fn script(lua: &str) -> Result<Pack, Problems> {
    let files = [("mod.toml", "id = 'fuzz'\nversion = '1.0.0'"), ("main.lua", lua)];
    Pack::of(vec![Mod::new(Tree::in_memory("fuzz", files))?], None)
}

pub fn start(pack: &Pack) -> Result<Match, Problems> {
    let loaded = pack.load()?;
    let setup = Setup::new(&loaded.rules, loaded.rules.game.scenario, 0);
    Ok(loaded.start(setup)?)
}

/// Whatever loads must be safe to look at and to play, though its scripts may fail.
pub fn exercise(game: &mut Match) {
    for _ in 0..3 {
        let _ = game.view(game.deciding());
        let Ok(command) = Agent::Random.decide(game) else { return };
        if game.play(&command).is_err() {
            return;
        }
        game.hash();
    }
}
