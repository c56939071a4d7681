//! A map as its file has it, before any ruleset has said what its symbols mean.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::board::{Board, Cell, Diagonals, MAX_SIDE};
use crate::rules::{Art, Content, Diagnostic, Fault, Node, Source, Span, TileLayer, Value};

/// A board, and the symbols that the file has for each cell.
#[derive(Debug)]
pub struct MapFile {
    /// The kind of file.
    pub format: MapFormat,
    /// The shape.
    pub board: Board,
    /// Each distinct symbol.
    pub symbols: Vec<Symbol>,
    /// Bottom first, an index into `symbols` for each slot of the board; none where a layer says nothing.
    pub layers: Vec<Vec<Option<u16>>>,
    /// The tags of each cell of a graph.
    pub tags: Vec<Value>,
    /// Its elevations, edges and owners.
    pub relief: super::MapRelief,
    /// Where each seat starts, by its number.
    pub starts: BTreeMap<u8, (Cell, Span)>,
    /// What the author has put on the board.
    pub objects: Vec<MapObject>,
    /// The format's own rule for diagonal steps.
    pub diagonals: Option<Diagonals>,
    /// The tiles that the symbols were read from.
    pub tile_layers: Vec<Arc<TileLayer>>,
    /// How they are drawn, if they can be.
    pub art: Option<Art>,
    /// What the file has that `art` does not show, each with the reason.
    pub not_drawn: Vec<Fault>,
}

impl MapFile {
    pub(super) fn new(format: MapFormat, board: Board, symbols: Vec<Symbol>, layers: Vec<Vec<Option<u16>>>) -> Self {
        let (tags, relief, starts, objects, diagonals, tile_layers, art, not_drawn) = Default::default();
        Self { format, board, symbols, layers, tags, relief, starts, objects, diagonals, tile_layers, art, not_drawn }
    }

    pub(super) fn add_start(&mut self, seat: u8, cell: Cell, span: &Span) -> Result<(), Fault> {
        self.starts.insert(seat, (cell, span.clone())).map_or(Ok(()), |(_, first)| {
            Err(Diagnostic::new(format!("seat {seat} has two starts")).at(span).related(&first, "the first is here"))
        })
    }
}

/// The kinds of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapFormat {
    /// A size, then a letter for each cell.
    Text,
    /// Positions and links in JSON.
    Graph,
    /// The Tiled editor's, in XML or JSON.
    Tiled,
    /// Battle for Wesnoth's.
    Wesnoth,
    /// That of the Moving AI benchmarks.
    MovingAi,
}

impl MapFormat {
    /// Each format with the word that legends use for it.
    pub const NAMES: [(&'static str, Self); 5] = [
        ("text", Self::Text),
        ("graph", Self::Graph),
        ("tiled", Self::Tiled),
        ("wesnoth", Self::Wesnoth),
        ("movingai", Self::MovingAi),
    ];
}

/// Something that a file puts on cells: a letter, a code or a tile.
#[derive(Debug)]
pub struct Symbol {
    /// What it goes by in a legend, the most particular first.
    pub keys: Vec<String>,
    /// The end of a pattern that its keys fit, but that means other terrain.
    pub unlike: Option<&'static str>,
    /// What it is called in messages.
    pub name: String,
    /// What it means if nothing explains it.
    pub otherwise: Unexplained,
    /// The first place where it stands.
    pub span: Span,
}

/// What becomes of a symbol that stands for no terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unexplained {
    /// The map cannot be played on.
    Mistake,
    /// It is scenery, provided that a symbol beneath it gives the terrain.
    Scenery,
    /// There is no cell.
    Absent,
}

impl Symbol {
    /// A symbol that has one name, and must be explained.
    pub(crate) fn named(name: &str, span: &Span) -> Self {
        Self {
            keys: vec![name.into()],
            unlike: None,
            name: name.into(),
            otherwise: Unexplained::Mistake,
            span: span.clone(),
        }
    }
}

/// The distinct symbols of a file, each made when it is first met.
pub(super) struct Symbols<K> {
    pub list: Vec<Symbol>,
    indices: BTreeMap<K, u16>,
}

impl<K: Ord> Symbols<K> {
    pub fn new() -> Self {
        Self { list: Vec::new(), indices: BTreeMap::new() }
    }

    pub fn index(&mut self, key: K, make: impl FnOnce() -> Result<Symbol, Fault>) -> Result<u16, Fault> {
        if let Some(&index) = self.indices.get(&key) {
            return Ok(index);
        }
        let symbol = make()?;
        let too_many = |_| Diagnostic::new("a map has at most 65536 different tiles or codes").at(&symbol.span);
        let index = u16::try_from(self.list.len()).map_err(too_many)?;
        self.list.push(symbol);
        self.indices.insert(key, index);
        Ok(index)
    }
}

/// A point or a shape on the board. The ruleset decides whether it is a piece or a region.
#[derive(Debug)]
pub struct MapObject {
    /// Its name, or nothing.
    pub name: String,
    /// Its class, or nothing.
    pub class: String,
    /// A table of its properties, with their names in lower case.
    pub properties: Node,
    /// The slot on which it stands, unless that is off the board.
    pub at: Option<Cell>,
    /// The slots that it covers.
    pub cells: Vec<Cell>,
    /// Whether it is a point, with no size and no picture.
    pub is_point: bool,
    /// The terrain that it or its layer says its cells have.
    pub terrain: Option<String>,
    /// What else it goes by in a legend, the most particular first.
    pub keys: Vec<String>,
}

impl MapObject {
    /// Whether it says where a seat starts.
    pub fn is_start(&self) -> bool {
        self.class.eq_ignore_ascii_case("start")
    }

    /// Its property `seat`, unless that is 0, which is what Tiled gives a number that nobody has set.
    pub fn seat(&self) -> Option<&Node> {
        self.properties.get("seat").filter(|seat| !matches!(seat.content, Content::Int(0)))
    }
}

/// The files that a map can refer to. Each has an id, which [`MapFiles::locate`] gives.
pub trait MapFiles {
    /// The id of the file that a path means in the file `from`.
    ///
    /// # Errors
    /// If the path leads where a map may not read.
    fn locate(&self, from: &str, path: &str) -> Result<String, Fault>;
    /// A file's text; none if there is no such file.
    fn source(&self, id: &str) -> Option<Result<Arc<Source>, Fault>>;
    /// An image's contents, if it is there.
    fn image(&self, id: &str) -> Option<Arc<[u8]>>;
    /// The id of each file.
    fn ids(&self) -> Vec<&str>;
}

/// The lines that are neither blank nor comments.
pub(super) fn content_lines(source: &Arc<Source>) -> impl Iterator<Item = Span> + '_ {
    let lines = source.text.lines().zip(1..).map(|(_, number)| source.line(number));
    lines.filter(|line| !line.bytes.is_empty() && !line.text().starts_with('#'))
}

/// Checks a grid's size against the limit, before anything of that size is made.
pub(super) fn grid_size(width: i64, height: i64, span: &Span) -> Result<(u32, u32), Fault> {
    if [width, height].iter().all(|side| (1..=i64::from(MAX_SIDE)).contains(side)) {
        return Ok((width as u32, height as u32));
    }
    let message = format!("a map has from 1 to {MAX_SIDE} rows and columns, and this has {height} rows of {width}");
    Err(Diagnostic::new(message).at(span))
}
