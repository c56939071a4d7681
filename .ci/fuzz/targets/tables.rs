//! Any text, as a data file of each format.
#![no_main]

use turnwright::formats::read_data;
use turnwright::rules::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for name in ["units.csv", "units.tsv", "units.toml"] {
        if let Some(Err(fault)) = read_data(&Source::new(name, None, text)) {
            fault.render(false);
        }
    }
});
