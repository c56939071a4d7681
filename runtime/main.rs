//! The `turnwright` program.

fn main() -> std::process::ExitCode {
    turnwright::cli::main()
}
