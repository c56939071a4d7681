//! Errors for globals and library functions that do not exist, with what to write instead. A
//! running script and `check` get the same.

use super::loading::push_prelude;
use super::rewrite::Findings;
use super::stack::{Stack, Type};
use crate::rules::{Diagnostic, Fault, Source, Span, did_you_mean};

const ADVICE: [(&[&str], &str); 15] = [
    (&["os"], "mods have no clock; `game.round` tells the time"),
    (&["io", "dofile", "loadfile"], "mods have no files; `require` reads a mod's own Lua, TOML and CSV"),
    (
        &["coroutine"],
        "a match cannot be saved inside a coroutine; wait with `game:choose`, `game:after` or `game:schedule`",
    ),
    (
        &["_G", "_ENV", "module", "package"],
        "each file has its own globals; share things by returning them to `require`",
    ),
    (&["game"], "`game` is the first argument of every hook"),
    (&["tw"], "start the file with `local tw = require(\"@turnwright\")`"),
    (
        &["buffer", "collectgarbage", "debug", "gcinfo", "getfenv", "load", "loadstring", "newproxy", "setfenv"],
        "the sandbox leaves it out",
    ),
    (&["bit"], "Luau's library of bit operations is `bit32`"),
    (&["math.tointeger"], "Luau has one type of number; write `math.floor(x)`, or test `x % 1 == 0`"),
    (&["math.type"], "Luau has one type of number; write `type(x) == \"number\"`, and `x % 1 == 0` for a whole one"),
    (&["math.maxinteger", "math.mininteger"], "write `math.huge`, or `2 ^ 53 - 1` for the largest whole number"),
    (&["math.mod"], "write `a % b`, or `math.fmod(a, b)`"),
    (&["string.gfind"], "write `string.gmatch`"),
    (&["table.setn"], "remove this call; `#items` is the length of an array"),
    (&["table.copy"], "write `table.clone`"),
];

fn advice(name: &str) -> Option<String> {
    ADVICE.iter().find(|entry| entry.0.contains(&name)).map(|entry| entry.1.to_owned())
}

/// The error for a global that a file reads and does not have. `files` may include that one.
pub fn global<'a>(stack: Stack, name: &str, reader: &Source, files: impl Iterator<Item = &'a Findings>) -> Fault {
    let (own, others): (Vec<_>, Vec<_>) =
        files.flat_map(|file| file.assigned.values()).partition(|span| span.source.name == reader.name);
    let assigns = |span: &&&Span| span.text() == name;
    let not_yet = own.iter().find(assigns).map(|span| {
        format!("line {} assigns it, but it has no value yet; declare it above with `local {name}`", span.line())
    });
    let elsewhere = || others.iter().find(assigns).map(|span| shared_by_require(name, span, reader));
    let nearest = || {
        let known = names_in(stack, None).into_iter().flatten().chain(own.iter().map(|span| span.text().to_owned()));
        did_you_mean(name, known).filter(|help| help.starts_with("did"))
    };
    let help = not_yet.or_else(|| advice(name)).or_else(elsewhere).or_else(nearest);
    Diagnostic::new(format!("there is no global `{name}`")).help(help)
}

fn shared_by_require(name: &str, assigned: &Span, reader: &Source) -> String {
    let [(folder, file), (own_folder, _)] =
        [&*assigned.source, reader].map(|source| source.name.rsplit_once('/').unwrap_or_default());
    let stem = file.rsplit_once('.').map_or(file, |parts| parts.0);
    let path = if folder == own_folder { format!("\"./{stem}\"") } else { "…".to_owned() };
    format!(
        "{assigned} assigns it, but each file has its own globals.\n\
         End that file with `return {name}`, and here write `local {name} = require({path})`."
    )
}

/// The error for a `library.name` that a file mentions, if the library has no such name.
pub fn member(stack: Stack, mention: &Span, file: &Findings) -> Option<Fault> {
    let (library, name) = mention.text().split_once('.')?;
    let known = names_in(stack, Some(library)).filter(|_| !file.assigned.contains_key(library))?;
    // What follows the dot may start with spaces or a comment.
    let name = name.rsplit(|character: char| !character.is_ascii_alphanumeric() && character != '_').next()?;
    known.iter().all(|known| known != name).then(|| {
        let help = advice(&format!("{library}.{name}")).or_else(|| did_you_mean(name, &known));
        Diagnostic::new(format!("there is no `{library}.{name}`")).at(mention).help(help)
    })
}

/// The names in one of the libraries that every script has or, given none, all its globals.
pub fn names_in(stack: Stack, library: Option<&str>) -> Option<Vec<String>> {
    push_prelude(stack, "globals");
    library.inspect(|library| stack.replace_with_field(library));
    let names = (stack.type_of(-1) == Type::Table).then(|| stack.text_keys(stack.top()));
    stack.pop(1);
    names.map(|names| names.into_iter().filter(|name| !name.starts_with("__")).map(str::to_owned).collect())
}
