//! A whole map: its layers become symbols, its objects pieces and regions, and both a picture.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use super::classes::Classes;
use super::element::Element;
use super::file::read;
use super::frame::Frame;
use super::layers::{Chunk, Layer, MOST_LAYER_CELLS};
use super::objects::Objects;
use super::picture::Picture;
use super::tileset::{Shelf, Tilesets};
use crate::board::{Board, Topology};
use crate::formats::map::{MapFile, MapFiles, MapFormat, MapObject, Symbol, Symbols, Unexplained};
use crate::formats::relief::{read_elevation, word_at};
use crate::rules::{Fault, Source, Stamp, TileLayer};

/// The symbol of a cell on which no layer has a tile.
const EMPTY: &str = "empty";

pub fn read_tiled_map(
    source: &Arc<Source>,
    id: &str,
    files: &dyn MapFiles,
    topology: Topology,
) -> Result<MapFile, Fault> {
    let (mut root, classes) = (read(source, "map")?, Classes::find(files, id)?);
    classes.complete_layers(&mut root)?;
    let all_layers = Layer::all(&root)?;
    let layers: Vec<_> = all_layers.iter().copied().filter(|layer| layer.element.kind == "layer").collect();
    let infinite = root.flag("infinite") == Some(true);
    check_cells(layers.iter().map(|layer| layer.stored(infinite)).sum::<Result<_, _>>()?, &root)?;
    let chunks = layers.iter().map(|layer| layer.chunks(infinite)).collect::<Result<Vec<_>, _>>()?;
    let frame = Frame::new(&root, topology, chunks.iter().flatten().flat_map(Chunk::tiles).map(|tile| tile.0))?;
    check_cells(layers.len() * frame.slots(), &root)?;
    let laid = layers.iter().zip(chunks).map(|(layer, chunks)| lay(layer, &chunks, &frame).map(Arc::new));
    let tile_layers = laid.collect::<Result<Vec<_>, _>>()?;

    let mut shelf = Shelf::new(files, &classes);
    let tilesets = shelf.tilesets(&root, id)?;
    let (symbols, symbol_layers) = symbols_of(&root, &layers, &tile_layers, &tilesets)?;
    let board = Board::grid(frame.topology, frame.width, frame.height, |_| true);
    let mut map =
        MapFile { tile_layers: tile_layers.clone(), ..MapFile::new(MapFormat::Tiled, board, symbols, symbol_layers) };

    let (mut objects, mut picture) = (Objects::new(shelf, id, &tilesets, &frame), Picture::new(&frame, files));
    let mut grids = tile_layers.iter();
    for layer in &all_layers {
        let mut shown = Vec::new();
        for object in layer.element.all("object") {
            let (object, tile) = objects.read(object, layer)?;
            shown.extend(tile.map(|tile| (map.objects.len(), tile)));
            add_object(&mut map, object)?;
        }
        match (layer.element.kind == "layer").then(|| grids.next()).flatten() {
            _ if !layer.visible => {}
            Some(grid) => picture.add_tiles(layer, grid, &tilesets)?,
            None if layer.element.kind == "imagelayer" => picture.add_image(layer, id)?,
            None => picture.add_objects(layer, &shown)?,
        }
    }
    (map.relief.edges, map.relief.elevations) = (objects.edges, elevations(&layers, &tile_layers, &tilesets)?);
    (map.art, map.not_drawn) = picture.finish(&root);
    Ok(map)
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
    Ok(TileLayer { name: layer.name().into(), offset: layer.offset, stored, stamps })
}

/// For each slot, the elevation of the topmost tile that has one, or whose layer has; empty if none does.
fn elevations(layers: &[Layer], laid: &[Arc<TileLayer>], tilesets: &Tilesets) -> Result<Vec<i16>, Fault> {
    let mut elevations = Vec::new();
    for (layer, tiles) in layers.iter().zip(laid) {
        let mut by_tile = BTreeMap::new();
        for (slot, id) in tiles.stamps.iter().enumerate().filter_map(|(slot, stamp)| Some((slot, stamp.id()?))) {
            if let Entry::Vacant(unread) = by_tile.entry(id) {
                let (tileset, own_id) = tilesets.find(id, layer.element)?;
                let word = tileset.tile(own_id).and_then(|tile| tile.property("elevation")).or(layer.elevation);
                // Anything but a number is a property of the author's own.
                unread.insert(word.and_then(|word| read_elevation(&word_at(word, &layer.element.span)).ok()));
            }
            if let Some(elevation) = by_tile[&id] {
                elevations.resize(tiles.stamps.len(), 0);
                elevations[slot] = elevation;
            }
        }
    }
    Ok(elevations)
}

type SymbolLayers = Vec<Vec<Option<u16>>>;

/// A symbol for each tile of each layer, over one for the cells that have none.
fn symbols_of(
    root: &Element,
    layers: &[Layer],
    laid: &[Arc<TileLayer>],
    tilesets: &Tilesets,
) -> Result<(Vec<Symbol>, SymbolLayers), Fault> {
    let (mut symbols, mut symbol_layers) = (Symbols::new(), SymbolLayers::new());
    if let Some(bottom) = laid.first() {
        let empty = symbols
            .index(None, || Ok(Symbol { otherwise: Unexplained::Absent, ..Symbol::named(EMPTY, &root.span) }))?;
        symbol_layers.push(vec![Some(empty); bottom.stamps.len()]);
    }
    for (index, (layer, tiles)) in layers.iter().zip(laid).enumerate() {
        let mut of_tile = |id| symbols.index(Some((index, id)), || symbol_of_tile(id, layer, tilesets));
        let cells = tiles.stamps.iter().map(|stamp| stamp.id().map(&mut of_tile).transpose());
        symbol_layers.push(cells.collect::<Result<_, _>>()?);
    }
    Ok((symbols.list, symbol_layers))
}

/// A tile that says nothing of terrain may be scenery.
fn symbol_of_tile(id: u32, layer: &Layer, tilesets: &Tilesets) -> Result<Symbol, Fault> {
    let (tileset, own_id) = tilesets.find(id, layer.element)?;
    let words: Vec<_> = tileset.words(own_id).chain(layer.terrain).map(str::to_owned).collect();
    let otherwise = if words.is_empty() { Unexplained::Scenery } else { Unexplained::Mistake };
    let by_id = format!("tile:{id}");
    let name = words.first().unwrap_or(&by_id).clone();
    let keys = [by_id].into_iter().chain(tileset.obstacle_keys(own_id)).chain(words).chain(layer.keys()).collect();
    Ok(Symbol { keys, unlike: None, name, otherwise, span: layer.element.span.clone() })
}

/// A start with no `seat` is that of the first seat that has none yet.
fn add_object(map: &mut MapFile, object: MapObject) -> Result<(), Fault> {
    if object.is_start() {
        let place = &object.properties;
        let next = || (1..u8::MAX).find(|seat| !map.starts.contains_key(seat)).unwrap_or(u8::MAX);
        let seat = object.seat().map_or_else(|| Ok(next()), |seat| seat.within(1, u8::MAX))?;
        map.add_start(seat, object.at.ok_or_else(|| place.fault("this start is off the board"))?, &place.span)?;
    }
    map.objects.push(object);
    Ok(())
}
