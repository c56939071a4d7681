//! What a program that embeds a match sees of it through `Match::world`.

use std::collections::BTreeMap;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::{Changed, Component, World};
use bevy_ecs::query::Allow;
use turnwright::ai::Agent;
use turnwright::engine::{Activity, Holder, Match, Piece, Statuses, Variables};

use crate::support::{bundled, start};

fn changed<C: Component>(world: &World) -> Vec<(Holder, &C)> {
    let mut query = world.try_query_filtered::<(&Holder, &C), (Changed<C>, Allow<Disabled>)>().unwrap();
    query.iter(world).map(|(&holder, component)| (holder, component)).collect()
}

fn change_count(game: &mut Match) -> usize {
    let world = game.world();
    changed::<Piece>(world).len()
        + changed::<Activity>(world).len()
        + changed::<Variables>(world).len()
        + changed::<Statuses>(world).len()
}

#[test]
fn changes_follow_commands_and_undos_and_never_trials() {
    for id in ["skirmish", "legions", "gems", "lanes", "connect_four"] {
        let mut game = start(&bundled(&[id]), None, 3);
        let mut mirror = BTreeMap::new();
        for step in 0..120 {
            let world = game.world();
            mirror.extend(changed::<Piece>(world).into_iter().map(|(holder, &piece)| (holder, piece)));
            mirror.retain(|_, piece| piece.alive());
            let mut enabled = world.try_query::<(&Holder, &Piece)>().unwrap();
            let enabled: BTreeMap<_, _> = enabled.iter(world).map(|(&holder, &piece)| (holder, piece)).collect();
            let living: BTreeMap<_, _> = game.pieces().iter().map(|&id| (Holder::Piece(id), game.piece(id))).collect();
            assert_eq!((&mirror, &enabled), (&living, &living), "{id}, step {step}");
            if game.outcome().is_some() {
                break;
            }
            let command = Agent::named("ai", game.rules()).unwrap().decide(&mut game).unwrap();
            game.forecast(&command).unwrap();
            assert_eq!(change_count(&mut game), 0, "{id}, step {step}");
            if step % 7 == 6 {
                game.undo();
            } else {
                game.play(&command).unwrap();
            }
        }
    }
}
