//! Maps from the Tiled editor, in XML or JSON.
//!
//! The `tiled` crate (0.16) cannot serve for untrusted maps. It reads no JSON maps or tilesets, it
//! unpacks a compressed layer with no limit on its size, and its errors have no line or column.

mod element;
mod frame;
mod layers;
mod objects;
mod tileset;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use element::Element;
use frame::{Frame, Orientation};
use layers::{Chunk, Layer, MOST_LAYER_CELLS};
use objects::Objects;
use tileset::{Shelf, Tilesets};

use super::map::Marks;
use super::{MapFile, MapFiles, MapFormat, MapObject, Mark, Unexplained};
use crate::board::{Board, Topology};
use crate::rules::{Art, Fault, Source, Stamp, TileLayer};

/// The mark of a cell on which no layer has a tile.
const EMPTY: &str = "empty";
/// The class of an object that says where a seat starts.
const START: &str = "start";

pub(super) fn read_tiled_map(
    source: &Arc<Source>,
    id: &str,
    files: &dyn MapFiles,
    topology: Topology,
) -> Result<MapFile, Fault> {
    let root = Element::read(source, "map")?;
    let (layers, groups): (Vec<_>, Vec<_>) =
        Layer::all(&root)?.into_iter().partition(|layer| layer.element.kind == "layer");
    let infinite = root.flag("infinite") == Some(true);
    check_cells(layers.iter().map(|layer| layer.stored(infinite)).sum::<Result<_, _>>()?, &root)?;
    let chunks = layers.iter().map(|layer| layer.chunks(infinite)).collect::<Result<Vec<_>, _>>()?;
    let frame = Frame::new(&root, topology, chunks.iter().flatten().flat_map(Chunk::tiles).map(|tile| tile.0))?;
    check_cells(layers.len() * frame.slots(), &root)?;
    let laid = layers.iter().zip(chunks).map(|(layer, chunks)| lay(layer, &chunks, &frame));
    let tile_layers = laid.collect::<Result<Arc<[_]>, _>>()?;

    let mut shelf = Shelf::new(files);
    let tilesets = shelf.tilesets(&root, id)?;
    let (marks, marked) = mark(&root, &layers, &tile_layers, &tilesets)?;
    let board = Board::grid(frame.topology, frame.width, frame.height, |_| true);
    let art = draw(&root, &tile_layers, &tilesets, &frame, files);
    let mut map = MapFile { art, tile_layers, ..MapFile::new(MapFormat::Tiled, board, marks, marked) };

    let mut objects = Objects::new(shelf, id, &tilesets, &frame);
    for layer in &groups {
        for object in layer.element.all("object") {
            add_object(&mut map, objects.read(object, layer)?)?;
        }
    }
    Ok(map)
}

pub(super) fn references(source: &Arc<Source>) -> Vec<String> {
    fn gather(element: &Element, paths: &mut BTreeSet<String>) {
        let name = match element.kind.as_str() {
            "tileset" if element.text("source").is_some() => "source",
            "tileset" | "tile" => "image",
            _ => "template",
        };
        paths.extend(element.text(name).map(str::to_owned));
        element.children.iter().for_each(|child| gather(child, paths));
    }
    let mut paths = BTreeSet::new();
    Element::read_any(source).iter().for_each(|root| gather(root, &mut paths));
    paths.into_iter().collect()
}

fn check_cells(cells: usize, root: &Element) -> Result<(), Fault> {
    let refusal =
        || format!("the layers of a map have at most {MOST_LAYER_CELLS} cells in all, and these have {cells}");
    if cells <= MOST_LAYER_CELLS { Ok(()) } else { Err(root.fault(refusal())) }
}

/// Puts a layer's tiles on the board.
fn lay(layer: &Layer, chunks: &[Chunk], frame: &Frame) -> Result<TileLayer, Fault> {
    let mut stamps = vec![Stamp::default(); frame.slots()];
    for ((x, y), stamp) in chunks.iter().flat_map(Chunk::tiles) {
        let outside = || layer.element.fault(format!("this layer has a tile at {x},{y}, which is outside the map"));
        stamps[frame.slot((x, y)).ok_or_else(outside)?.index()] = stamp;
    }
    let stored = chunks.iter().map(|chunk| chunk.stamps.len()).sum();
    let &Layer { visible, opacity, offset, .. } = layer;
    Ok(TileLayer { name: layer.name().into(), visible, opacity, offset, stored, stamps })
}

type Marked = Vec<Vec<Option<u16>>>;

/// A mark for each tile of each layer, over one for the cells that have none.
fn mark(
    root: &Element,
    layers: &[Layer],
    laid: &[TileLayer],
    tilesets: &Tilesets,
) -> Result<(Vec<Mark>, Marked), Fault> {
    let (mut marks, mut marked) = (Marks::new(), Marked::new());
    if let Some(bottom) = laid.first() {
        let empty =
            marks.index(None, || Ok(Mark { otherwise: Unexplained::Absent, ..Mark::named(EMPTY, &root.span) }))?;
        marked.push(vec![Some(empty); bottom.stamps.len()]);
    }
    for (index, (layer, tiles)) in layers.iter().zip(laid).enumerate() {
        let mut of_tile = |id| marks.index(Some((index, id)), || mark_of_tile(id, layer, tilesets));
        let cells = tiles.stamps.iter().map(|stamp| stamp.id().map(&mut of_tile).transpose());
        marked.push(cells.collect::<Result<_, _>>()?);
    }
    Ok((marks.list, marked))
}

/// A tile that says nothing of terrain may be scenery.
fn mark_of_tile(id: u32, layer: &Layer, tilesets: &Tilesets) -> Result<Mark, Fault> {
    let (tileset, own_id) = tilesets.find(id, layer.element)?;
    let words: Vec<_> = tileset.words(own_id).chain(layer.terrain).map(str::to_owned).collect();
    let otherwise = if words.is_empty() { Unexplained::Scenery } else { Unexplained::Mistake };
    let by_id = format!("tile:{id}");
    let name = words.first().unwrap_or(&by_id).clone();
    let keys = [by_id].into_iter().chain(words).chain([format!("layer:{}", layer.name())]).collect();
    Ok(Mark { keys, name, otherwise, span: layer.element.span.clone() })
}

/// The picture of a map that is drawn as its board lies, if no visible tile lacks its image.
fn draw(
    root: &Element,
    layers: &Arc<[TileLayer]>,
    tilesets: &Tilesets,
    frame: &Frame,
    files: &dyn MapFiles,
) -> Option<Art> {
    let (mut tiles, mut images) = (BTreeMap::new(), Vec::new());
    let shown = layers.iter().filter(|layer| layer.visible && frame.orientation == Orientation::Upright);
    for id in shown.flat_map(|layer| &layer.stamps).filter_map(|stamp| stamp.id()) {
        if let std::collections::btree_map::Entry::Vacant(entry) = tiles.entry(id) {
            let (tileset, own_id) = tilesets.find(id, root).ok()?;
            entry.insert(tileset.picture(own_id, files, &mut images)?);
        }
    }
    let images = images.into_iter().map(|image| image.1).collect();
    (!tiles.is_empty()).then(|| Art { tiling: frame.tiling, images, tiles, layers: layers.clone() })
}

/// A start with no `seat` is that of the first seat that has none yet.
fn add_object(map: &mut MapFile, object: MapObject) -> Result<(), Fault> {
    if object.class.eq_ignore_ascii_case(START) {
        let place = &object.properties;
        let next = || (1..u8::MAX).find(|seat| !map.starts.contains_key(seat)).unwrap_or(u8::MAX);
        let seat = place.get("seat").map_or_else(|| Ok(next()), |seat| seat.within(1, u8::MAX))?;
        map.add_start(seat, object.at.ok_or_else(|| place.fault("this start is off the board"))?, &place.span)?;
    }
    map.objects.push(object);
    Ok(())
}
