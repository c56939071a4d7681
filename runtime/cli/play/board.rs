//! A view's board as coloured text. It reads without colour too.

use std::collections::{BTreeMap, BTreeSet};

use anstyle::{AnsiColor, Color, RgbColor, Style};

use super::style::DIM;
use crate::board::{Cell, TerrainId, Topology};
use crate::engine::{GraphCell, Match, PieceView, View};
use crate::rules::{Category, Seat};

/// Told apart under the common kinds of colour blindness, at least for the first four seats.
const SEAT_COLOURS: [RgbColor; 8] = [
    RgbColor(0x6c, 0xc4, 0xff),
    RgbColor(0xff, 0x9f, 0x43),
    RgbColor(0xf5, 0xf0, 0x62),
    RgbColor(0xe8, 0x93, 0xd0),
    RgbColor(0x4f, 0xe0, 0xb0),
    RgbColor(0xff, 0x6b, 0x6b),
    RgbColor(0xb0, 0xa0, 0xff),
    RgbColor(0xe0, 0xe0, 0xe0),
];
/// A larger map is cut down to the part around the viewer's pieces.
const LARGEST_SIDE: i32 = 64;

pub fn seat_style(seat: Option<Seat>) -> Style {
    Style::new().bold().fg_color(seat.map(|seat| Color::Rgb(SEAT_COLOURS[seat.index()])))
}

/// Draws the board, with a number on each of the cells in `marks`. It ends with a newline.
pub fn draw(game: &Match, view: &View, marks: &BTreeMap<Cell, u32>) -> String {
    let board = game.board();
    let mut pieces = BTreeMap::<Cell, Vec<&PieceView>>::new();
    for piece in &view.pieces {
        piece
            .cells
            .iter()
            .filter_map(|name| board.parse(name).ok())
            .for_each(|cell| pieces.entry(cell).or_default().push(piece));
    }
    let in_sight = view.in_sight.as_ref().map(|names| names.iter().filter_map(|name| board.parse(name).ok()).collect());
    let drawing = Drawing { game, view, pieces, marks, in_sight };
    (if board.topology() == Topology::Graph { drawing.graph(view) } else { drawing.grid(view) }) + &drawing.notes()
}

struct Drawing<'a> {
    game: &'a Match,
    view: &'a View,
    pieces: BTreeMap<Cell, Vec<&'a PieceView>>,
    marks: &'a BTreeMap<Cell, u32>,
    in_sight: Option<BTreeSet<Cell>>,
}

impl Drawing<'_> {
    fn grid(&self, view: &View) -> String {
        let (board, topology) = (self.game.board(), self.game.board().topology());
        let widest = self.pieces.values().flatten().map(|piece| self.label(piece).chars().count()).max().unwrap_or(0);
        // Hex rows shift by half a cell, so their width is even.
        let width = if topology.is_hex() { (widest + 1).max(4).next_multiple_of(2) } else { (widest + 1).max(3) };
        let own = self.pieces.iter().find(|(_, pieces)| pieces[0].owner == view.seat).or(self.pieces.iter().next());
        let centre = own.map_or((0, 0), |(&cell, _)| board.position(cell));
        let window = |centre: i32, size: u32| {
            let first = (centre - LARGEST_SIDE / 2).min(size as i32 - LARGEST_SIDE).max(0);
            first..(first + LARGEST_SIDE).min(size as i32)
        };
        let (columns, rows) = (window(centre.0, board.width()), window(centre.1, board.height()));
        let shifted = |line: i32| {
            matches!(
                (topology, line % 2),
                (Topology::HexOddR | Topology::HexOddQ, 1) | (Topology::HexEvenR | Topology::HexEvenQ, 0)
            )
        };
        let by_columns = matches!(topology, Topology::HexOddQ | Topology::HexEvenQ);

        let mut lines =
            vec![format!("{DIM}     {}{DIM:#}", columns.clone().map(|x| format!("{x:^width$}")).collect::<String>())];
        for y in rows {
            // Where columns are shifted, a row takes two lines: the high cells, then the low.
            for low in [false, true].into_iter().take(1 + usize::from(by_columns)) {
                let indent = if !by_columns && shifted(y) { width / 2 } else { 0 };
                let cell = |x| match board.cell((x, y)).filter(|_| !by_columns || shifted(x) == low) {
                    Some(cell) => self.square(cell, width),
                    None => " ".repeat(width),
                };
                lines.push(format!(
                    "{DIM}{y:>4}{DIM:#} {:indent$}{}",
                    "",
                    columns.clone().map(cell).collect::<String>()
                ));
            }
        }
        lines.join("\n") + "\n" + &self.legend()
    }

    /// A line for each kind of edge, for the cells of each seat, and for the marks.
    fn notes(&self) -> String {
        let mut lines = BTreeMap::<String, Vec<String>>::new();
        for edge in self.view.board.iter().flat_map(|board| &board.edges) {
            let kinds = &self.game.rules().edges;
            let name = kinds.find(&edge.kind).map_or(edge.kind.clone(), |kind| kinds.label(kind).name.to_string());
            lines.entry(name).or_default().push(format!(
                "{}{}{}",
                edge.from,
                if edge.one_way { '>' } else { '|' },
                edge.to
            ));
        }
        for (cell, seat) in &self.view.owners {
            lines.entry(format!("Of {seat}")).or_default().push(cell.clone());
        }
        for (mark, text) in self.view.marks.iter().filter_map(|mark| Some((mark, mark.text.as_ref()?))) {
            let place = mark.cell.clone().or(mark.piece.clone()).or(mark.edge.as_ref().map(|ends| ends.join("|")));
            lines.entry(text.replace(char::is_control, " ")).or_default().extend(place);
        }
        lines.iter().map(|(name, places)| format!("{DIM}     {name}: {}{DIM:#}\n", places.join(" "))).collect()
    }

    /// A cell's elevation as the viewer last saw it, in raised digits; nothing for 0.
    fn elevation(&self, cell: Cell) -> String {
        let elevation = self.view.board.as_ref().and_then(|board| board.elevation.get(cell.index()));
        let raised = |letter: char| {
            letter.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻')
        };
        elevation
            .filter(|&&height| height != 0)
            .map_or(String::new(), |height| height.to_string().chars().map(raised).collect())
    }

    /// A cell's terrain as the viewer last saw it.
    fn terrain(&self, cell: Cell) -> TerrainId {
        TerrainId(self.view.board.as_ref().and_then(|board| board.terrain[cell.index()]).unwrap_or_default())
    }

    fn square(&self, cell: Cell, width: usize) -> String {
        let terrain = &self.game.rules().terrains[self.terrain(cell)];
        let fogged = self.in_sight.as_ref().is_some_and(|seen| !seen.contains(&cell));
        let shade = |colour: u8| if fogged { colour / 3 } else { colour };
        let background =
            terrain.colour.map(|[red, green, blue]| Color::Rgb(RgbColor(shade(red), shade(green), shade(blue))));
        let on_top = self.pieces.get(&cell).and_then(|pieces| pieces.iter().max_by_key(|piece| piece.max_hp > 0));
        let (text, style) = match (on_top, self.marks.get(&cell)) {
            (Some(piece), _) => (self.label(piece), seat_style(piece.owner)),
            (None, Some(mark)) => (mark.to_string(), AnsiColor::BrightWhite.on_default().bold()),
            (None, None) if fogged => (format!("({})", terrain.glyph), DIM),
            (None, None) => (
                format!("{}{}", terrain.glyph, self.elevation(cell)),
                background.map_or(DIM, |_| AnsiColor::White.on_default()),
            ),
        };
        let style = style.bg_color(background);
        format!("{style}{text:^width$}{style:#}")
    }

    /// A unit shows its glyph and its id. A counter shows its glyph, in lower case for even seats.
    fn label(&self, piece: &PieceView) -> String {
        let kinds = &self.game.rules().kinds;
        let Ok(kind) = kinds.find(&piece.kind).map(|kind| &kinds[kind]) else { return piece.id.clone() };
        let glyph = kind.glyph.or_else(|| piece.name.chars().next()).unwrap_or('?');
        match (kind.category, kind.glyph, piece.owner) {
            (Category::Unit, ..) => format!("{glyph}{}", piece.id),
            (_, None, Some(seat)) if seat.0 % 2 == 0 => glyph.to_lowercase().collect(),
            _ => glyph.to_string(),
        }
    }

    fn legend(&self) -> String {
        let (game, terrains) = (self.game, &self.game.rules().terrains);
        let used: BTreeSet<_> = game.board().cells().map(|cell| self.terrain(cell)).collect();
        let mut entries: Vec<_> =
            used.iter().map(|&id| format!("{} {}", terrains[id].glyph, terrains.label(id).name)).collect();
        entries
            .extend(self.view.board.iter().filter(|board| !board.elevation.is_empty()).map(|_| "² elevation".into()));
        entries.extend(self.in_sight.as_ref().map(|_| "( ) in fog".into()));
        if entries.len() > 1 { format!("{DIM}     {}{DIM:#}\n", entries.join("   ")) } else { String::new() }
    }

    /// A line for each run of cells with the same tags.
    fn graph(&self, view: &View) -> String {
        let cells: Vec<_> = self.game.board().cells().zip(view.board.iter().flat_map(|board| &board.cells)).collect();
        let heading = |tags: &serde_json::Value| {
            let values = tags
                .as_object()
                .into_iter()
                .flatten()
                .map(|(_, value)| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
            values.collect::<Vec<_>>().join(" ")
        };
        let width = cells.iter().map(|(_, cell)| heading(&cell.tags).chars().count()).max().unwrap_or(0);
        let position = |&(cell, _): &(Cell, &GraphCell)| {
            let labels: Vec<_> = self.pieces.get(&cell).into_iter().flatten().map(|piece| self.label(piece)).collect();
            let (style, mark) =
                (seat_style(self.pieces.get(&cell).and_then(|pieces| pieces[0].owner)), self.marks.get(&cell));
            let text =
                mark.map_or_else(|| if labels.is_empty() { ".".into() } else { labels.join("+") }, u32::to_string);
            format!("{DIM}{:>3}{DIM:#} {style}{text:<8}{style:#}", self.game.board().name(cell))
        };
        let line = |run: &[(Cell, &GraphCell)]| {
            format!("  {:width$} {}\n", heading(&run[0].1.tags), run.iter().map(position).collect::<String>())
        };
        cells.chunk_by(|a, b| a.1.tags == b.1.tags).map(line).collect()
    }
}
