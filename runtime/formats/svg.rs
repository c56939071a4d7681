//! A map as one SVG picture that needs no other file.

use std::collections::BTreeMap;

use base64::Engine;

use super::markup_text as text;
use crate::board::{Cell, Topology};
use crate::rules::{Art, Diagnostic, Fault, Id, Map, Ruleset, Tiling};

/// Viewers cannot show many more shapes than this. Runs of equal squares count as one.
const MOST_SHAPES: usize = 1 << 21;
/// For terrain that has no colour of its own.
const PALETTE: [&str; 8] = ["#8a9a5b", "#5b7f9a", "#b08d57", "#7d6b91", "#a85f5f", "#4f8f83", "#999999", "#c2b45c"];
const LINE: f64 = 20.0;
const KEY_WIDTH: f64 = 180.0;

/// Draws a map's terrain with a key, or with `own_tiles` its art if it has any; then its starts and pieces.
///
/// # Errors
/// If the picture would be too large to view.
pub fn draw_map(rules: &Ruleset, map: &Map, own_tiles: bool) -> Result<String, Fault> {
    let art = map.art.as_ref().filter(|_| own_tiles);
    let mut picture = Picture::new(map, art);
    match art {
        Some(art) => picture.tiles(art)?,
        None => picture.terrain(rules)?,
    }
    for (seat, &cell) in &map.starts {
        picture.badge(cell, &seat.to_string(), &format!("The start of seat {seat}"));
    }
    for (piece, cell) in map.pieces.iter().filter_map(|piece| Some((piece, map.board.parse(&piece.at).ok()?))) {
        let name = &rules.kinds.label(piece.kind).name;
        let seat = piece.owner.map_or(String::new(), |seat| seat.0.to_string());
        picture.badge(cell, &format!("{name:.1}{seat}"), name);
    }
    let ([left, top], [width, height]) = (picture.corner, picture.size);
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"{left} {top} {width} {height}\" \
         font-family=\"sans-serif\">\n<rect x=\"{left}\" y=\"{top}\" width=\"100%\" height=\"100%\" fill=\"#15171a\"/>\n{}\n</svg>\n",
        picture.elements.join("\n")
    ))
}

/// Where a picture of a map has each cell, for drawing figures on it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Layout {
    /// The picture's width and height.
    pub size: [f64; 2],
    /// A cell's corners, from its centre.
    pub outline: Vec<[f64; 2]>,
    /// Each cell's index, name and centre, and whether nothing can walk on it.
    pub cells: Vec<(u32, String, [f64; 2], bool)>,
}

impl Layout {
    const MOST_CELLS: usize = 10_000;

    /// None for a map with no cells, or with too many to draw one by one.
    pub fn of(rules: &Ruleset, map: &Map) -> Option<Self> {
        (1..=Self::MOST_CELLS).contains(&map.board.cells().count()).then(|| {
            let picture = Picture::new(map, None);
            let is_closed =
                |cell: Cell| rules.terrains[map.terrain[cell.index()]].entry == crate::board::Entry::IMPASSABLE;
            let cells =
                map.board.cells().map(|cell| (cell.0, map.board.name(cell), picture.centre(cell), is_closed(cell)));
            Self { size: picture.size, outline: picture.tiling.outline().to_vec(), cells: cells.collect() }
        })
    }
}

struct Picture<'a> {
    map: &'a Map,
    tiling: Tiling,
    /// The top left.
    corner: [f64; 2],
    size: [f64; 2],
    elements: Vec<String>,
    shapes: usize,
}

impl<'a> Picture<'a> {
    fn new(map: &'a Map, art: Option<&Art>) -> Self {
        let (board, topology) = (&map.board, map.board.topology());
        let size = match topology {
            Topology::HexOddR | Topology::HexEvenR => [28.0, 32.0],
            Topology::HexOddQ | Topology::HexEvenQ => [32.0, 28.0],
            _ => [28.0, 28.0],
        };
        let tiling = art.map_or(Tiling::upright(topology, size, 16.0), |art| art.tiling);
        let mut picture = Self { map, tiling, corner: [0.0; 2], size: [0.0; 2], elements: Vec::new(), shapes: 0 };
        let centres = board.cells().map(|cell| picture.centre(cell)).map(|centre| (centre, centre));
        let widen = |(low, high): ([f64; 2], [f64; 2]), (at, _): ([f64; 2], _)| {
            ([0, 1].map(|axis| low[axis].min(at[axis])), [0, 1].map(|axis| high[axis].max(at[axis])))
        };
        if let Some((low, high)) = centres.reduce(widen) {
            if art.is_some() {
                picture.corner = [0, 1].map(|axis| low[axis] - tiling.size[axis] / 2.0);
            }
            picture.size = [0, 1].map(|axis| high[axis] + tiling.size[axis] / 2.0 - picture.corner[axis]);
        }
        picture
    }

    /// A graph's cells stand in a ring, so that no link runs through one.
    fn centre(&self, cell: Cell) -> [f64; 2] {
        let board = &self.map.board;
        if board.topology() != Topology::Graph {
            return self.tiling.centre(board.position(cell));
        }
        let count = f64::from(board.width());
        let (radius, (sin, cos)) =
            (8.0 * count.max(4.0), libm::sincos(std::f64::consts::TAU * f64::from(cell.0) / count));
        [sin, -cos].map(|part| (radius * (1.0 + part) + self.tiling.size[0] / 2.0).round())
    }

    fn count_shape(&mut self) -> Result<(), Fault> {
        self.shapes += 1;
        let refusal =
            || Diagnostic::new(format!("a picture has at most {MOST_SHAPES} shapes, and this map needs more"));
        if self.shapes <= MOST_SHAPES { Ok(()) } else { Err(refusal()) }
    }

    fn terrain(&mut self, rules: &Ruleset) -> Result<(), Fault> {
        let (map, board) = (self.map, &self.map.board);
        let own_colour =
            |id| rules.terrains[id].colour.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
        let mut kinds: Vec<_> =
            rules.terrains.ids().map(|id| (&*rules.terrains.label(id).name, own_colour(id))).collect();
        let mut kind_of: Vec<_> = map.terrain.iter().map(|terrain| terrain.index()).collect();
        for (name, cells) in map.unknown.iter().flat_map(|unknown| &unknown.cells) {
            cells.iter().for_each(|cell| kind_of[cell.index()] = kinds.len());
            kinds.push((name, None));
        }
        let is_graph = board.topology() == Topology::Graph;
        if is_graph {
            self.links();
        }
        let (mut paths, outline) = (BTreeMap::<_, String>::new(), self.tiling.outline());
        let cells: Vec<_> = board.cells().collect();
        let is_run = |a: &Cell, b: &Cell| {
            let is_square = !is_graph && !board.topology().is_hex();
            is_square && a.0 + 1 == b.0 && board.position(*b).0 > 0 && kind_of[a.index()] == kind_of[b.index()]
        };
        for run in cells.chunk_by(is_run) {
            self.count_shape()?;
            let ([left, y], [right, _]) = (self.centre(run[0]), self.centre(run[run.len() - 1]));
            let corner = |&[dx, dy]: &[f64; 2]| format!("{},{}", dx + if dx > 0.0 { right } else { left }, y + dy);
            let corners: Vec<_> = outline.iter().map(corner).collect();
            *paths.entry(kind_of[run[0].index()]).or_default() += &format!("M{}z", corners.join(" "));
        }
        let [board_width, board_height] = self.size;
        let stroke = if board.topology().is_hex() { " stroke=\"#000\" stroke-opacity=\".3\"" } else { "" };
        for (line, (&kind, path)) in paths.iter().enumerate() {
            let (name, colour) =
                (text(kinds[kind].0), kinds[kind].1.as_deref().unwrap_or(PALETTE[kind % PALETTE.len()]));
            let (x, y) = (board_width + LINE, LINE * (line as f64 + 0.5));
            self.elements.push(format!("<path fill=\"{colour}\"{stroke} d=\"{path}\"><title>{name}</title></path>"));
            self.elements.push(format!("<rect x=\"{x}\" y=\"{y}\" width=\"14\" height=\"14\" fill=\"{colour}\"/>"));
            let (x, y) = (x + LINE, y + 12.0);
            self.elements.push(format!("<text x=\"{x}\" y=\"{y}\" font-size=\"13\" fill=\"#eee\">{name}</text>"));
        }
        if is_graph {
            cells.iter().for_each(|&cell| self.label(cell, &board.name(cell)));
        } else if !board.topology().is_hex() {
            self.grid_lines();
        }
        self.size = [board_width + KEY_WIDTH, board_height.max(LINE * (paths.len() as f64 + 1.0))];
        Ok(())
    }

    fn grid_lines(&mut self) {
        let ([width, height], side, board) = (self.size, self.tiling.size[0], &self.map.board);
        let columns = (1..board.width()).map(|x| format!("M{},0v{height}", f64::from(x) * side));
        let rows = (1..board.height()).map(|y| format!("M0,{}h{width}", f64::from(y) * side));
        let path: String = columns.chain(rows).collect();
        self.elements.push(format!("<path stroke=\"#000\" stroke-opacity=\".3\" d=\"{path}\"/>"));
    }

    fn links(&mut self) {
        let mut path = String::new();
        for from in self.map.board.cells() {
            self.map.board.for_each_neighbour(from, |_, to| {
                let ([x, y], [to_x, to_y]) = (self.centre(from), self.centre(to));
                path.extend((from < to).then(|| format!("M{x},{y} {to_x},{to_y}")));
            });
        }
        self.elements.push(format!("<path stroke=\"#888\" d=\"{path}\"/>"));
    }

    fn tiles(&mut self, art: &Art) -> Result<(), Fault> {
        self.elements.push("<defs>".into());
        for (index, image) in art.images.iter().enumerate() {
            let ([width, height], data) = (image.size, base64::engine::general_purpose::STANDARD.encode(&image.bytes));
            self.elements.push(format!(
                "<image id=\"i{index}\" width=\"{width}\" height=\"{height}\" image-rendering=\"optimizeSpeed\" \
                 style=\"image-rendering:pixelated\" href=\"data:{};base64,{data}\"/>",
                image.media_type
            ));
            self.elements.extend(image.transparent.map(|colour| colour_key(index, colour)));
        }
        for (id, tile) in &art.tiles {
            let ([x, y, width, height], image) = (tile.source, tile.image);
            let use_image = format!("<use href=\"#i{image}\"/>");
            let shown = match art.images[image].transparent {
                Some(_) => format!("<g filter=\"url(#k{image})\">{use_image}</g>"),
                None => use_image,
            };
            self.elements.push(format!(
                "<svg id=\"t{id}\" width=\"{width}\" height=\"{height}\" viewBox=\"{x} {y} {width} {height}\">\
                 {shown}</svg>"
            ));
        }
        self.elements.push("</defs>".into());
        for layer in &art.layers {
            self.elements.push(format!("<g opacity=\"{}\">", layer.opacity));
            for sprite in art.sprites(layer, self.map.board.width()) {
                self.count_shape()?;
                let matrix = sprite.transform.map(|number| (number as f32).to_string()).join(" ");
                self.elements.push(format!("<use href=\"#t{}\" transform=\"matrix({matrix})\"/>", sprite.tile));
            }
            self.elements.push("</g>".into());
        }
        Ok(())
    }

    fn badge(&mut self, cell: Cell, label: &str, title: &str) {
        let ([x, y], radius, title) = (self.centre(cell), self.tiling.size[1] * 3.0 / 8.0, text(title));
        self.elements.push(format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"#222\" stroke=\"#eee\"><title>{title}</title></circle>"
        ));
        self.label(cell, label);
    }

    fn label(&mut self, cell: Cell, label: &str) {
        let ([x, y], size, label) = (self.centre(cell), self.tiling.size[1] * 3.0 / 8.0, text(label));
        self.elements.push(format!(
            "<text x=\"{x}\" y=\"{y}\" dy=\".35em\" font-size=\"{size}\" text-anchor=\"middle\" fill=\"#eee\">{label}</text>"
        ));
    }
}

/// A filter that takes one colour out of an image. Each channel becomes 1 where it differs from
/// that colour, and a pixel stays if any does.
fn colour_key(image: usize, colour: [u8; 3]) -> String {
    let differs = |(channel, level): (char, u8)| {
        let table: Vec<_> = (0..=u8::MAX).map(|each| if each == level { "0" } else { "1" }).collect();
        format!("<feFunc{channel} type=\"discrete\" tableValues=\"{}\"/>", table.join(" "))
    };
    let channels: String = "RGB".chars().zip(colour).map(differs).collect();
    format!(
        "<filter id=\"k{image}\" color-interpolation-filters=\"sRGB\"><feComponentTransfer>{channels}</feComponentTransfer>\
         <feColorMatrix values=\"0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 0 0\"/>\
         <feComposite in=\"SourceGraphic\" operator=\"in\"/></filter>"
    )
}
