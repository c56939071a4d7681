//! `turnwright export`

use std::io::Write;
use std::path::PathBuf;

use super::start::MatchOptions;
use super::{Failure, tell_problems};
use crate::host::{Host, Player};
use crate::mods::CustomMap;
use crate::server::check_media;
use crate::site::{FirstMatch, PlayerFiles, Site};

/// Make a web site that plays a game, for itch.io, GitHub Pages or any file server.
///
/// The options about the match say how a visitor's first one starts.
#[derive(clap::Args)]
#[command(after_help = "Example: turnwright export frontline -o frontline.zip")]
pub struct Arguments {
    /// The game, by id, folder or zip.
    game: String,
    /// The zip to write, or a folder.
    #[arg(short, long, value_name = "FILE.zip|DIR")]
    output: PathBuf,
    /// The folder with the WebAssembly player, if it is not in a usual place.
    #[arg(long, value_name = "DIR")]
    player: Option<PathBuf>,
    #[command(flatten)]
    start: MatchOptions,
}

pub fn run(Arguments { game, output, player, start: options }: &Arguments) -> Result<(), Failure> {
    if options.seats_a_guest() {
        return Err(Failure::Usage("a site has no server that a guest could join, so seat a `human`".into()));
    }
    let (start, player) = (options.start(), PlayerFiles::find(player.as_deref())?);
    // Starting the match here finds whatever would stop a visitor's.
    let host = Host::start(options.selection(game), start.clone(), Player::ai())?;
    let pack = host.pack();
    tell_problems(&host.warnings);
    tell_problems(&check_media(pack, &[])?);

    let base = host.game.rules().label.span.owner();
    let add_ons = pack.chosen().map(|chosen| chosen.0.manifest.id.as_str()).filter(|&id| id != base);
    let first = FirstMatch {
        mods: [base].into_iter().chain(add_ons).map(str::to_owned).collect(),
        map: pack.map().map(CustomMap::to_saved).unwrap_or_default(),
        scenario: start.scenario,
        players: start.players,
        seed: options.seed,
        options: options.options.clone(),
    };
    let named = pack.chosen().find(|chosen| chosen.1 == game).map_or(&pack.mods()[0], |chosen| chosen.0);
    let bytes = Site::new(pack, named, &first, player)?.write(output)?;
    let size = bytes as f64 / 1e6;
    Ok(writeln!(std::io::stdout(), "Exported {} to {} ({size:.1} MB).", named.manifest.name, output.display())?)
}
