//! The player's one entry point, which `runtime/web/site/program.js` calls.

fn main() {}

#[unsafe(no_mangle)]
extern "C" fn obey() {
    turnwright::site::obey();
}
