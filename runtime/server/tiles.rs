//! A map's own tile art, as a page draws it.

use serde_json::{Value as Json, json};

use super::media::Assets;
use crate::engine::Match;

/// The most tiles that a page is sent. A larger map is drawn with the art of its terrain.
const MOST_SPRITES: usize = 200_000;

pub(super) fn of(game: &Match, assets: &Assets) -> Option<Json> {
    let map = game.rules().map(game.setup().scenario);
    let sprites = |layer| map.art.iter().flat_map(move |art| art.sprites(layer, map.board.width()));
    let art = map.art.as_ref().filter(|art| art.layers.iter().flat_map(sprites).nth(MOST_SPRITES).is_none())?;
    let images = art
        .images
        .iter()
        .map(|image| assets.add(&image.bytes, if image.media_type == "image/png" { "png" } else { "svg" }));
    let tiles =
        art.tiles.iter().map(|(id, tile)| (id.to_string(), json!({ "image": tile.image, "source": tile.source })));
    let layers = art.layers.iter().map(|layer| {
        let sprites: Json = sprites(layer).map(|sprite| json!([sprite.tile, sprite.transform])).collect();
        json!({ "opacity": layer.opacity, "sprites": sprites })
    });
    Some(json!({
        "images": images.collect::<Json>(),
        "tiles": tiles.collect::<Json>(),
        "layers": layers.collect::<Json>(),
        "centres": [art.tiling.centre((0, 0)), art.tiling.centre((2, 2))],
        "terrain": map.terrain.iter().map(|terrain| terrain.0).collect::<Json>(),
    }))
}
