//! A match inside a headless Bevy app. Each frame an agent gives one command, and the app's own
//! figures follow the pieces that changed. The agent tries thousands of commands first, and no
//! system sees any of them.
//!
//! ```text
//! cargo run --example bevy_app --no-default-features -- skirmish
//! ```

use std::collections::BTreeMap;

use bevy_app::{App, AppExit, ScheduleRunnerPlugin, Update};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use turnwright::ai::Agent;
use turnwright::engine::{Holder, Match, Piece, Setup};
use turnwright::mods::{Pack, Selection};
use turnwright::rules::PieceId;

/// Where a game would have a sprite.
#[derive(Component, PartialEq)]
struct Figure {
    name: String,
    cell: String,
}

#[derive(Resource, Default)]
struct Figures(BTreeMap<PieceId, Entity>);

fn main() -> Result<AppExit> {
    let game = std::env::args().nth(1).unwrap_or_else(|| "skirmish".into());
    let loaded = Pack::gather(&Selection::of(&game))?.load()?;
    let setup = Setup::new(&loaded.rules, loaded.rules.game.scenario, 1);
    let game = loaded.start(setup)?;
    let mut app = App::new();
    // A match holds a Lua VM, so it stays on the thread that made it.
    app.add_plugins(ScheduleRunnerPlugin::default()).insert_non_send(game).init_resource::<Figures>();
    Ok(app.add_systems(Update, (follow_pieces, draw_figures, play_command).chain()).run())
}

fn play_command(mut game: NonSendMut<Match>, mut exit: MessageWriter<AppExit>) -> Result {
    if game.outcome().is_some() {
        exit.write(AppExit::Success);
        return Ok(());
    }
    let command = Agent::named("ai", game.rules())?.decide(&mut game)?;
    println!("{}", game.text(&command));
    game.play(&command)?;
    Ok(())
}

fn follow_pieces(mut game: NonSendMut<Match>, mut figures: ResMut<Figures>, mut commands: Commands) -> Result {
    let world = game.world();
    // A piece that has left the match is disabled, so it has to be asked for.
    let query = world.try_query_filtered::<(&Holder, &Piece), (Changed<Piece>, Allow<Disabled>)>();
    let changed: Vec<_> = query.ok_or("no pieces")?.iter(world).map(|(&holder, &piece)| (holder, piece)).collect();
    for (holder, piece) in changed {
        let Holder::Piece(id) = holder else { continue };
        let entity = *figures.0.entry(id).or_insert_with(|| commands.spawn_empty().id());
        match piece.cell().filter(|_| piece.alive()) {
            Some(cell) => {
                let name = format!("{} {id}", game.rules().kinds.label(piece.kind).name);
                commands.entity(entity).insert(Figure { name, cell: game.board().name(cell) });
            }
            None => _ = commands.entity(entity).remove::<Figure>(),
        }
    }
    Ok(())
}

fn draw_figures(figures: Query<&Figure, Changed<Figure>>) {
    figures.iter().for_each(|figure| println!("  {} is on {}", figure.name, figure.cell));
}
