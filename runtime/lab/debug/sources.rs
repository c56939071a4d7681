//! Which file of the editor is which chunk of Lua. A chunk is named by its mod's id, a slash and its path.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::target::Program;
use crate::files::Tree;
use crate::mods::Pack;
use crate::rules::Source;
use crate::script::{Frame, Vm};

/// A file as the editor names it.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "SourceArgument")]
pub enum EditorFile {
    Path(PathBuf),
    /// The number that it was given for one that is not on disk.
    Number(NonZeroUsize),
}

/// The protocol's `Source`, whose reference counts for more than its path.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SourceArgument {
    path: Option<PathBuf>,
    source_reference: usize,
}

impl TryFrom<SourceArgument> for EditorFile {
    type Error = &'static str;

    fn try_from(given: SourceArgument) -> Result<Self, Self::Error> {
        let number = NonZeroUsize::new(given.source_reference).map(Self::Number);
        number.or(given.path.map(Self::Path)).ok_or("a source needs a `path` or a `sourceReference`")
    }
}

#[derive(Default)]
pub struct Sources {
    program: Option<Program>,
    /// Compiles files to find their lines.
    compiler: Option<Rc<Vm>>,
    /// The chunks that the editor has numbers for, from 1.
    numbered: Vec<String>,
}

impl Sources {
    /// Returns whether the files differ from those before.
    pub fn take_up(&mut self, program: Program) -> bool {
        let is_new = self.program.as_ref().is_none_or(|old| old.pack != program.pack);
        self.compiler.take_if(|_| is_new);
        self.program = Some(program);
        is_new
    }

    pub fn chunk_of(&self, file: &EditorFile) -> Result<String, String> {
        match file {
            EditorFile::Number(number) => {
                self.numbered.get(number.get() - 1).cloned().ok_or_else(|| format!("there is no source {number}"))
            }
            EditorFile::Path(path) => {
                let pack = self.pack()?;
                let path =
                    dunce::canonicalize(path).map_err(|error| format!("cannot find {}: {error}", path.display()))?;
                let chunk = chunk_at(&path, pack).or_else(|| chunk_copied_to(&path, pack));
                chunk.ok_or_else(|| "this file is no script of the mods that are being run".into())
            }
        }
    }

    pub fn text_of(&self, chunk: &str) -> Result<Arc<Source>, String> {
        let source = self.find(chunk).and_then(|(tree, path)| tree.source(path, None));
        source.ok_or_else(|| format!("the mods no longer have {chunk}"))?.map_err(|fault| fault.message)
    }

    pub fn lines_with_code(&mut self, chunk: &str) -> Result<BTreeSet<usize>, String> {
        let source = self.text_of(chunk)?;
        let compiler = match &self.compiler {
            Some(compiler) => compiler,
            None => self.compiler.insert(self.pack()?.sandbox().map_err(|fault| fault.message)?),
        };
        compiler
            .lines_with_code(chunk, &source)
            .map_err(|fault| format!("this file does not compile: {}", fault.message))
    }

    /// The protocol's `Source` for a chunk.
    pub fn describe(&mut self, chunk: &str) -> Json {
        let name = chunk.replace("@/", "@turnwright/");
        let on_disk = |(tree, path): (&Tree, &str)| {
            let folder = std::path::absolute(tree.origin().filter(|origin| origin.is_dir())?).ok()?;
            Some(folder.join(Path::new(path).iter().collect::<PathBuf>()))
        };
        if let Some(path) = self.find(chunk).and_then(on_disk) {
            return json!({ "name": name, "path": path.to_string_lossy() });
        }
        if self.numbered.iter().all(|known| known != chunk) {
            self.numbered.push(chunk.into());
        }
        let number = self.numbered.iter().take_while(|&known| known != chunk).count() + 1;
        json!({ "name": name, "sourceReference": number, "origin": "bundled or in a zip" })
    }

    /// What the modder calls a running function.
    pub fn name_of(&self, frame: &Frame) -> String {
        self.program.as_ref().map_or("function", |program| program.name_of(frame)).into()
    }

    fn pack(&self) -> Result<&Pack, String> {
        Ok(&self.program.as_ref().ok_or("no match is being followed yet")?.pack)
    }

    fn find<'c>(&self, chunk: &'c str) -> Option<(&Tree, &'c str)> {
        let (owner, path) = chunk.split_once('/')?;
        Some((self.pack().ok()?.script_trees().find(|entry| entry.0 == owner)?.1, path))
    }
}

/// The script that is read from a canonical path.
fn chunk_at(path: &Path, pack: &Pack) -> Option<String> {
    pack.script_trees().find_map(|(owner, tree)| {
        let inner = path.strip_prefix(dunce::canonicalize(tree.origin()?).ok()?).ok()?;
        let inner = inner.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>()?.join("/");
        (Tree::is_script(&inner) && tree.bytes(&inner).is_some()).then(|| format!("{owner}/{inner}"))
    })
}

/// The script of which a file is an exact copy, such as those that `new` makes of the bundled ones for an editor.
fn chunk_copied_to(path: &Path, pack: &Pack) -> Option<String> {
    pack.script_trees().find_map(|(owner, tree)| {
        let mut namesakes = tree.files().filter(|(inner, _)| Tree::is_script(inner) && path.ends_with(inner));
        let (inner, _) = namesakes.find(|(_, bytes)| std::fs::read(path).is_ok_and(|copy| copy == *bytes))?;
        Some(format!("{owner}/{inner}"))
    })
}
