//! A map's own tile art, as a page draws it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::media::Assets;
use crate::engine::Match;
use crate::files::media_extensions;
use crate::rules::{ArtLayer, Sheet};

/// The most tiles that a page is sent. A larger map is drawn with the art of its terrain.
const MOST_SPRITES: usize = 200_000;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tiles {
    images: Vec<TileImage>,
    tiles: BTreeMap<u32, Tile>,
    layers: Vec<TileLayer>,
    /// Those of the cells 0,0, 2,0 and 0,2.
    centres: [[f64; 2]; 3],
    /// An isometric cell's width over its height.
    diamond: Option<f64>,
    /// Whether it covers the board, and is not only objects on it.
    has_ground: bool,
    /// The terrain that the art was drawn for, cell by cell.
    terrain: Vec<u16>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TileImage {
    address: String,
    transparent: Option<[u8; 3]>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Tile {
    image: usize,
    source: [u32; 4],
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TileLayer {
    opacity: f64,
    /// Each is a tile's id and a transform.
    sprites: Vec<(u32, [f64; 6])>,
}

pub(super) fn of(game: &Match, assets: &Assets) -> Option<Tiles> {
    let map = game.rules().map(game.setup().scenario);
    let sprites = |layer| map.art.iter().flat_map(move |art| art.sprites(layer, map.board.width()));
    let art = map.art.as_ref().filter(|art| art.layers.iter().flat_map(sprites).nth(MOST_SPRITES).is_none())?;
    let images = art.images.iter().map(|image| {
        let extension = media_extensions(image.media_type).first().copied().unwrap_or_default();
        TileImage { address: assets.add(&image.bytes, extension), transparent: image.transparent }
    });
    let has_only_objects =
        |layer: &ArtLayer| matches!(&layer.sheet, Sheet::Free(all) if all.iter().all(|each| each.object.is_some()));
    let layers = art.layers.iter().map(|layer| TileLayer {
        opacity: layer.opacity,
        sprites: sprites(layer).map(|sprite| (sprite.tile, sprite.transform)).collect(),
    });
    Some(Tiles {
        images: images.collect(),
        tiles: art.tiles.iter().map(|(&id, tile)| (id, Tile { image: tile.image, source: tile.source })).collect(),
        layers: layers.collect(),
        centres: [(0, 0), (2, 0), (0, 2)].map(|cell| art.tiling.centre(cell)),
        diamond: art.tiling.is_isometric.then(|| art.tiling.size[0] / art.tiling.size[1]),
        has_ground: !art.layers.iter().all(has_only_objects),
        terrain: map.terrain.iter().map(|terrain| terrain.0).collect(),
    })
}
