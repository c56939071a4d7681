//! Art and sounds in the formats that browsers play.

use turnwright::files::Tree;

use crate::support::{Folder, assert_says, jpeg, png};

/// The add-on `m`, with units that have these ids and with these files.
fn add_on(units: &[&str], files: &[(&str, Vec<u8>)]) -> Folder {
    let folder = Folder::new();
    folder.write("m/mod.toml", "id = 'm'\nversion = '1.0.0'\ndepends = ['skirmish']");
    folder
        .write("m/units.toml", units.iter().map(|id| format!("[{id}]\nlike = 'skirmish:mage'\n")).collect::<String>());
    files.iter().for_each(|(path, bytes)| folder.write(&format!("m/{path}"), bytes));
    folder
}

#[test]
fn they_count_and_are_packed_whatever_the_case_of_their_names() {
    let files = [
        ("art/photo.jpg", jpeg(64, 64)),
        ("art/web.webp", b"RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\x3f\0\0\x3f\0\0".to_vec()),
        ("art/Capital.PNG", png(64, 64)),
        ("art/capital.psd", Vec::new()),
        ("art/renamed.png", jpeg(64, 64)),
        ("sounds/hit.mp3", b"ID3".to_vec()),
        ("presentation.toml", b"events.damaged.sound = 'hit'".to_vec()),
    ];
    let folder = add_on(&["photo", "web", "capital", "renamed"], &files);
    assert_eq!(folder.run("check m --games 0", "").2, "");
    assert_says(&folder.run("mods pack m -o m.zip", "").1, &["Left out: m/art/capital.psd"]);
    let packed = Tree::read_zip(&folder.path("m.zip")).unwrap();
    for (path, bytes) in files.iter().filter(|file| !file.0.ends_with(".psd")) {
        assert_eq!(packed.bytes(&format!("m/{path}")), Some(&bytes[..]), "{path}");
    }
}

#[test]
fn check_names_those_that_will_not_show() {
    let files = [
        ("art/strip.png", png(128, 32)),
        ("art/twin.jpg", jpeg(64, 64)),
        ("art/twin.png", png(64, 64)),
        ("art/broken.png", b"8BPS".to_vec()),
        ("art/old.tga", Vec::new()),
        ("images/stray.png", png(64, 64)),
        ("sounds/theme.mid", Vec::new()),
        ("presentation.toml", b"events.damaged.sound = 'thud'\nevents.died.sound = 'groan'".to_vec()),
    ];
    let said = add_on(&["strip", "twin", "stray"], &files).run("check m --games 0", "").2;
    let expected = [
        "strip.png is 128 by 32 pixels, like a sheet of frames",
        "twin.jpg is not used, because art/twin.png",
        "broken.png is damaged",
        "old.tga is not a type of file that is used",
        "move it to art/stray.png",
        "theme.mid is not a type",
        "no `thud`",
        "no `groan`",
    ];
    assert_says(&said, &expected);
}

#[test]
fn stock_art_serves_by_its_name_or_by_presentation() {
    let check = |toml: &str| {
        let files = [("art/own.png", png(64, 64)), ("presentation.toml", toml.into())];
        add_on(&["own", "dragon", "imp"], &files).run("check m --games 0", "").2
    };
    assert_says(&check(""), &["no art for these pieces: `imp`\n"]);
    assert_eq!(check("kinds.imp = { art = 'goblin', projectile = 'fire' }"), "");
    let said = check("kinds.imp.art = 'gobiln'\nterrain.moon.art = 'sand'\nevents.died.art = 'skull'");
    assert_says(&said, &["did you mean `goblin`", "`moon` is none of the terrain", "an event has no `art`"]);
}

#[test]
fn check_measures_a_sheet() {
    let check = |keys: &str| {
        let toml = format!("kinds.imp.sheet = {{ art = 'imp', {keys} }}");
        let files = [("art/imp.png", png(128, 64)), ("presentation.toml", toml.into())];
        add_on(&["imp"], &files).run("check m --games 0", "").2
    };
    assert_eq!(check("size = 32, idle = 2, strike = 4, lands = 3"), "");
    for (keys, complaint) in [
        ("size = 48, idle = 1", "128 by 64 pixels, which frames of 48 do not fill"),
        ("size = 0, idle = 1", "frames of 0 do not fill"),
        ("size = 32, idle = 0", "`idle` needs at least one frame"),
        ("size = 32, idle = 4, walk = 5", "`walk` has 5 frames, and a row of `imp` holds 4"),
        ("size = 32, idle = 4, walk = 4, strike = 4", "needs 3 rows, and `imp` has 2"),
        ("size = 32, idle = 4, strike = 2, lands = 3", "`lands` is 3, and `strike` has 2 frames"),
    ] {
        assert_says(&check(keys), &[complaint, "presentation.toml:1"]);
    }
}

#[test]
fn the_manual_lists_the_stock_art() {
    let manual = include_str!("../../docs/client.md");
    for (path, _) in turnwright::files::Bundled::scripts().unwrap().folder("art/").files() {
        assert_says(manual, &[&format!("`{}`", path.trim_end_matches(".svg"))]);
    }
}
