//! `turnwright perft`, on counts that can be worked out by hand.

use turnwright::lab::{DEEPEST_PERFT, perft};

use crate::support::{Folder, Playing, assert_says, bundled, start};

#[test]
fn prints_the_count_alone() {
    let folder = Folder::new();
    for (arguments, count) in [("tic_tac_toe 0", 1), ("tic_tac_toe 3", 9 * 8 * 7), ("breakthrough 2", 22 * 22)] {
        assert_eq!(folder.run(&format!("perft {arguments}"), ""), (0, format!("{count}\n"), String::new()));
    }
    assert_eq!(folder.run("perft tic_tac_toe 65", "").0, 2);
}

#[test]
fn a_finished_match_adds_nothing_deeper_and_the_match_is_unchanged() {
    let mut game = start(&bundled(&["tic_tac_toe"]), None, 0);
    for cell in ["0,0", "0,1", "1,0", "1,1"] {
        game.give(&format!("mark {cell}"));
    }
    let before = game.hash();
    // One of the five marks wins at once.
    assert_eq!([1, 2].map(|depth| perft(&mut game, depth).unwrap()), [5, 4 * 4]);
    assert_eq!(game.hash(), before);
    assert_says(&perft(&mut game, DEEPEST_PERFT + 1).unwrap_err().to_string(), &["at most 64"]);
}
