//! From a file to bytecode, with syntax errors in plain words.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use mlua::chunk::Compiler;

use super::freezing::WEAK;
use super::rewrite::{Findings, mentions_api, rewrite};
use super::stdlib::portable_functions;
use crate::rules::{Diagnostic, Fault, Source};

const LARGEST_SCRIPT: usize = 256 << 10;

/// How a script is to be compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// As it is written.
    Trusted,
    /// Rewritten to keep no state and see no addresses.
    Sandboxed,
    /// The same, and counting how often each line runs.
    Counted,
    /// Sandboxed, and with the names of its locals, for a debugger.
    Observed,
}

/// Bytecode, and what was seen in the source on the way.
pub struct Compiled {
    /// Luau trusts bytecode, so only this file can make any.
    bytecode: Vec<u8>,
    pub findings: Findings,
}

impl Compiled {
    pub fn bytecode(&self) -> &[u8] {
        &self.bytecode
    }
}

type Compilation = (Arc<Source>, Mode, Arc<Compiled>);

/// The last compilation of each file, by its name. Every thread of a simulation and every reload
/// loads all scripts again, and parsing them is most of what that would cost.
static COMPILED: Mutex<BTreeMap<String, Compilation>> = Mutex::new(BTreeMap::new());

pub fn compile(source: &Arc<Source>, mode: Mode) -> Result<Arc<Compiled>, Fault> {
    let cache = || COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((.., compiled)) = cache().get(&source.name).filter(|known| known.0 == *source && known.1 == mode) {
        return Ok(compiled.clone());
    }
    let compiled = Arc::new(compile_afresh(source, mode)?);
    cache().insert(source.name.clone(), (source.clone(), mode, compiled.clone()));
    Ok(compiled)
}

/// Whether a script seems to call `tw.NAME`, whatever it calls `tw`. Of one that does not compile, only the text
/// is searched.
pub fn seems_to_declare(source: &Arc<Source>, name: &str) -> bool {
    source.text.contains(&format!(".{name}"))
        && (source.text.len() > LARGEST_SCRIPT || check_syntax(source).is_err() || mentions_api(&source.text, name))
}

/// Luau alone says whether a script is valid. `rewrite` relies on that, and on its limit to nesting.
fn check_syntax(source: &Arc<Source>) -> Result<(), Fault> {
    to_bytecode(source, &source.text, &Compiler::new().set_optimization_level(0)).map(drop)
}

fn compile_afresh(source: &Arc<Source>, mode: Mode) -> Result<Compiled, Fault> {
    if source.text.len() > LARGEST_SCRIPT {
        let message =
            format!("a script has at most {} KB, and this has {}", LARGEST_SCRIPT >> 10, source.text.len() >> 10);
        return Err(Diagnostic::new(message)
            .at(&source.span(0..0))
            .help("split it, and `require` the parts".to_owned()));
    }
    if mode == Mode::Trusted {
        let findings = Findings::default();
        return Ok(Compiled { bytecode: to_bytecode(source, &source.text, &compiler(source, &findings))?, findings });
    }
    check_syntax(source)?;
    let (text, findings) = rewrite(source)?;
    let mut compiler = compiler(source, &findings);
    if mode == Mode::Counted {
        compiler = compiler.set_coverage_level(1);
    } else if mode == Mode::Observed {
        compiler = compiler.set_debug_level(2);
    }
    Ok(Compiled { bytecode: to_bytecode(source, &text, &compiler)?, findings })
}

/// A compiler that does not put Luau's own version of a function in line where the sandbox's is needed.
fn compiler(source: &Source, findings: &Findings) -> Compiler {
    // Luau does not disable `math.log` in a file that assigns a global called `log`.
    let libraries = portable_functions().filter(|(_, name)| findings.assigned.contains_key(*name));
    let replaced = ["pcall", "xpcall", "rawget", "next", "pairs"]
        .into_iter()
        .chain(source.text.contains(WEAK).then_some("setmetatable"))
        .chain(libraries.map(|(library, _)| library));
    Compiler::new()
        // Level 2 inlines functions, and an error could then not name each caller.
        .set_optimization_level(1)
        .set_mutable_globals(replaced)
        .set_disabled_builtins(portable_functions().map(|(library, name)| format!("{library}.{name}")))
}

fn to_bytecode(source: &Arc<Source>, text: &str, compiler: &Compiler) -> Result<Vec<u8>, Fault> {
    compiler.compile(text).map_err(|error| {
        let text = if let mlua::Error::SyntaxError { message, .. } = error { message } else { error.to_string() };
        let placed = text
            .trim_start_matches(':')
            .split_once(": ")
            .and_then(|(line, message)| Some((line.parse().ok()?, message)));
        let (line, message) = placed.unwrap_or((1, &text));
        let span = source.line(line);
        Diagnostic::new(message).help(later_lua(&source.text[span.bytes.clone()]).map(str::to_owned)).at(&span)
    })
}

/// What to write in place of syntax that Luau lacks, if the line has any.
fn later_lua(line: &str) -> Option<&'static str> {
    const ADVICE: [(&[&str], &str); 7] = [
        (&["goto "], "Luau has no `goto`; use `continue`, `break` or a function"),
        (&["<const>", "<close>"], "Luau has no attributes on locals; write `local name = …`"),
        (&["<<"], "Luau has no `<<`; write `bit32.lshift(a, b)`"),
        (&[">>"], "Luau has no `>>`; write `bit32.rshift(a, b)`"),
        (&["!="], "write `~=` for \"is not equal\""),
        (&["&&", "||"], "write `and` and `or`"),
        (&[" & ", " | ", " ~ "], "Luau has no bitwise operators; write `bit32.band`, `bit32.bor` or `bit32.bxor`"),
    ];
    let label = line.starts_with("::").then_some(ADVICE[0].1);
    label.or_else(|| {
        ADVICE.iter().find(|(signs, _)| signs.iter().any(|sign| line.contains(sign))).map(|advice| advice.1)
    })
}
