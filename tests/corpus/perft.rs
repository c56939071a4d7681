//! The example games allow exactly the command sequences that another program counted.

use turnwright::engine::Setup;
use turnwright::lab::perft;
use turnwright::mods::{Pack, Selection};

use crate::support;

#[test]
#[ignore = "needs the corpus"]
fn sequence_counts_match() {
    for path in support::files("perft.csv", &[".csv"]) {
        let rows = csv::Reader::from_path(path).unwrap().into_deserialize();
        let rows: Vec<(String, u32, u64)> = rows.collect::<Result<_, _>>().unwrap();
        println!("perft: trying {} rows", rows.len());
        assert!(!rows.is_empty());
        for (game, depth, expected) in rows {
            let loaded = Pack::gather(&Selection::of(&game)).unwrap().load().unwrap();
            let setup = Setup::new(&loaded.rules, loaded.rules.game.scenario, 0);
            assert_eq!(perft(&mut loaded.start(setup).unwrap(), depth).unwrap(), expected, "{game} at depth {depth}");
        }
    }
}
