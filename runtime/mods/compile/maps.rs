//! Maps: from the marks in a file to the terrain of a ruleset.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Compiler;
use crate::board::{Board, MAX_SIDE, TerrainId, Topology};
use crate::formats::{MapFile, read_map, read_text_map};
use crate::rules::{Content, Diagnostic, Fault, Map, Node, Source, Span};

impl Compiler<'_> {
    /// The path of a file, `{ width, height, terrain }` for an even board, or `{ text }`.
    pub fn map(&self, node: &Node, topology: Topology) -> Result<Arc<Map>, Fault> {
        if let Content::Text(path) = &node.content {
            let source = self.library.open_map(node.span.owner(), path).map_err(|fault| fault.at(&node.span))?;
            return self.map_file(&source, topology);
        }
        self.table(node, |keys| {
            if let Some(text) = keys.optional("text", Node::text) {
                let source = Source::new(format!("the map at {}", node.span), node.span.source.owner.clone(), text);
                return self.with_terrain(read_text_map(&source, topology)?);
            }
            let [width, height] =
                ["width", "height"].map(|key| keys.required(key, |node| node.within(1, MAX_SIDE)).unwrap_or(1));
            let terrain = keys.optional("terrain", |node| node.id(&self.terrains)).unwrap_or_default();
            Ok(even_map(Board::grid(topology, width, height, |_| true), terrain))
        })
    }

    pub fn map_file(&self, source: &Arc<Source>, topology: Topology) -> Result<Arc<Map>, Fault> {
        self.with_terrain(read_map(source, topology)?)
    }

    fn with_terrain(&self, file: MapFile) -> Result<Arc<Map>, Fault> {
        let legend: Vec<_> = file
            .marks
            .iter()
            .map(|(mark, span)| self.keep(self.terrain_marked(mark, span)).unwrap_or_default())
            .collect();
        let terrain = file
            .cells
            .iter()
            .map(|mark| mark.map_or_else(TerrainId::default, |mark| legend[usize::from(mark)]))
            .collect();
        let mut tagged = BTreeMap::<_, Vec<_>>::new();
        for (cell, tags) in file.board.cells().zip(&file.tags) {
            tags.entries().iter().for_each(|tag| tagged.entry(tag.clone()).or_default().push(cell));
        }
        Ok(Arc::new(Map { board: file.board, terrain, tags: file.tags, tagged }))
    }

    fn terrain_marked(&self, mark: &str, span: &Span) -> Result<TerrainId, Fault> {
        let Ok(letter) = mark.parse::<char>() else { return self.terrains.find(mark).map_err(|fault| fault.at(span)) };
        self.terrains.iter().find(|(_, terrain)| terrain.letter == Some(letter)).map(|(id, _)| id).ok_or_else(|| {
            let known = self
                .terrains
                .iter()
                .filter_map(|(id, terrain)| Some(format!("{} {}", terrain.letter?, self.terrains.label(id).short)));
            let help = format!("the letters are {}, and - for no cell", known.collect::<Vec<_>>().join(", "));
            Diagnostic::new(format!("no terrain has the letter {letter:?}")).at(span).help(help)
        })
    }
}

pub fn even_map(board: Board, terrain: TerrainId) -> Arc<Map> {
    Arc::new(Map { terrain: vec![terrain; board.slots()], board, tags: Vec::new(), tagged: BTreeMap::new() })
}
