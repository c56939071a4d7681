//! A map's own tile art, as a page draws it.

use serde_json::{Value as Json, json};

use super::media::Assets;
use crate::engine::Match;
use crate::files::media_extensions;
use crate::rules::{ArtLayer, Sheet};

/// The most tiles that a page is sent. A larger map is drawn with the art of its terrain.
const MOST_SPRITES: usize = 200_000;

pub(super) fn of(game: &Match, assets: &Assets) -> Option<Json> {
    let map = game.rules().map(game.setup().scenario);
    let sprites = |layer| map.art.iter().flat_map(move |art| art.sprites(layer, map.board.width()));
    let art = map.art.as_ref().filter(|art| art.layers.iter().flat_map(sprites).nth(MOST_SPRITES).is_none())?;
    let images = art.images.iter().map(|image| {
        let extension = media_extensions(image.media_type).first().copied().unwrap_or_default();
        json!({ "address": assets.add(&image.bytes, extension), "transparent": image.transparent })
    });
    let has_only_objects =
        |layer: &ArtLayer| matches!(&layer.sheet, Sheet::Free(all) if all.iter().all(|each| each.object.is_some()));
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
        "centres": ([(0, 0), (2, 0), (0, 2)].map(|cell| art.tiling.centre(cell))),
        "diamond": art.tiling.is_isometric.then(|| art.tiling.size[0] / art.tiling.size[1]),
        "has_ground": !art.layers.iter().all(has_only_objects),
        "terrain": map.terrain.iter().map(|terrain| terrain.0).collect::<Json>(),
    }))
}
