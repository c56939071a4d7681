//! Scripts compute the same bits on every processor. `.ci/arm64` runs these where the C++ compiler
//! would otherwise fuse a multiplication and an addition.

use serde_json::json;

use crate::support::{Folder, script};

/// Luau's `%`. Rust never fuses, so this is the oracle.
fn remainder(a: f64, b: f64) -> f64 {
    a - (a / b).floor() * b
}

#[test]
fn a_remainder_is_rounded_twice_wherever_luau_works_it_out() {
    for (a, b) in [(123_456_789.0 * 1_103_515_245.0 + 12_345.0, 1_000_000_007.0), (5.5, 0.1), (1e22, 7.0_f64)] {
        let expected = remainder(a, b);
        assert_ne!(expected, (-f64::floor(a / b)).mul_add(b, a), "fusing would not show in {a} % {b}");
        // Luau interprets a file that has no loop, and makes native code of its functions.
        let ways = [
            ("compiler", format!("{a:?} % {b:?}")),
            ("interpreter", "a % b".into()),
            ("interpreter, by a constant", format!("a % {b:?}")),
            ("interpreter, of a text", format!("'{a:?}' % b")),
            ("native code", "(function(x, y) return x % y end)(a, b)".into()),
            ("code generator", format!("(function(x) x = {a:?} return x % {b:?} end)()")),
        ];
        let checks = ways.map(|(way, lua)| format!("assert({lua} == {expected:?}, 'wrong in the {way}')\n"));
        let lua = format!("local a, b = tonumber('{a:?}'), tonumber('{b:?}')\n{}", checks.concat());
        script(&["tic_tac_toe"], &lua).load().unwrap_or_else(|problems| panic!("{problems}"));
    }
}

/// The digests are those of x86-64, on which the first saves were made. Each is of one kind of arithmetic.
#[test]
fn every_kind_of_arithmetic_gives_the_same_bits() {
    let folder = Folder::new();
    folder.copy_in("tests/fixtures/arithmetic", "arithmetic");
    let mut engine = folder.engine("./arithmetic");
    while engine.state()["over"] == false {
        let command = engine.ask(json!({ "op": "suggest", "agent": "ai" }))["command"].take();
        engine.give(command.as_str().unwrap());
    }
    let expected = json!({
        "bits": 335_712_722,
        "blending": 420_625_965,
        "constants": 162_040_906,
        "curves": 291_167_868,
        "indirect_calls": 564_384_674,
        "late_constants": 833_722_067,
        "noise": 915_612_655,
        "operators": 815_354_090,
        "remainders": 552_898_365,
        "remainders_of_text": 37_176_168,
        "rounding": 5_611_480,
        "seed": 623_294_190,
        "text": 85_930_295,
        "vectors": 896_029_570,
    });
    assert_eq!(engine.ask(json!({ "op": "view", "seat": 1 }))["view"]["holders"]["match"]["fields"], expected);
}
