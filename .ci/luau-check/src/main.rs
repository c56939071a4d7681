//! Runs Luau's own type checker, in strict mode: `luau-check DEFINITIONS FILE…`.

use std::fs::read_to_string;
use std::process::ExitCode;

use luau_analyze::Checker;

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let mut paths = std::env::args().skip(1);
    let definitions = paths.next().ok_or("give the definitions, then the files to check")?;
    let mut checker = Checker::new()?;
    checker.add_definitions(&read_to_string(&definitions)?)?;
    let mut clean = true;
    for path in paths.filter(|path| *path != definitions) {
        // The checker sees one file at a time, so it cannot follow `require`.
        let result = checker.check(&read_to_string(&path)?.replace("require(\"@", "(require :: any)(\"@"))?;
        for problem in result.errors() {
            eprintln!("{path}:{}: {}", problem.line + 1, problem.message);
        }
        clean &= result.is_ok() && !result.timed_out;
    }
    Ok(if clean { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
