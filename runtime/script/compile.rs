//! From a file to bytecode, with syntax errors in plain words.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use mlua::chunk::Compiler;

use super::rewrite::{Findings, rewrite};
use super::sandbox::REPLACED_MATH;
use crate::rules::{Diagnostic, Fault, Source};

const LARGEST_SCRIPT: usize = 256 << 10;
/// Both parsers recurse once for each level of nesting, and `full_moon`'s frames are large.
const PARSER_STACK: usize = 256 << 20;

/// How a script is to be compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// As it is written.
    Trusted,
    /// Rewritten to keep no state and see no addresses.
    Sandboxed,
    /// The same, and counting how often each line runs.
    Counted,
}

/// Bytecode, and what was seen in the source on the way.
pub struct Compiled {
    pub bytecode: Vec<u8>,
    pub findings: Findings,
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

fn compile_afresh(source: &Arc<Source>, mode: Mode) -> Result<Compiled, Fault> {
    if source.text.len() > LARGEST_SCRIPT {
        let message =
            format!("a script has at most {} KB, and this has {}", LARGEST_SCRIPT >> 10, source.text.len() >> 10);
        return Err(Diagnostic::new(message)
            .at(&source.span(0..0))
            .help("split it, and `require` the parts".to_owned()));
    }
    let work = || {
        let compiler = Compiler::new().set_optimization_level(2);
        if mode == Mode::Trusted {
            return Ok(Compiled {
                bytecode: to_bytecode(source, &source.text, compiler)?,
                findings: Findings::default(),
            });
        }
        // Luau goes first: it has the better messages, and it limits nesting.
        to_bytecode(source, &source.text, Compiler::new().set_optimization_level(0))?;
        let (text, findings) = rewrite(source)?;
        let compiler =
            if mode == Mode::Counted { compiler.set_optimization_level(1).set_coverage_level(1) } else { compiler };
        Ok(Compiled { bytecode: to_bytecode(source, &text, compiler)?, findings })
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(PARSER_STACK).spawn_scoped(scope, work);
        let finished = thread.map_err(|error| Diagnostic::new(format!("cannot start the compiler: {error}")))?.join();
        finished.unwrap_or_else(|_| Err(Diagnostic::new("this script cannot be parsed").at(&source.span(0..0))))
    })
}

fn to_bytecode(source: &Arc<Source>, text: &str, compiler: Compiler) -> Result<Vec<u8>, Fault> {
    // The compiler would otherwise put Luau's own versions of these in line.
    let compiler = compiler
        .set_mutable_globals(["pcall", "xpcall", "rawget", "next", "pairs"])
        .set_disabled_builtins(REPLACED_MATH.iter().map(|native| format!("math.{}", native.name)));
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
