//! `turnwright export`, with a few bytes for a player. tests/browser/site.spec.js plays the real one.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use turnwright::files::Tree;

use crate::support::{Folder, assert_says};

fn with_player(version: &str) -> Folder {
    let folder = Folder::new();
    for name in ["player.js", "player.wasm.zlib", "THIRD-PARTY.txt"] {
        folder.write(&format!("built/{name}"), name);
    }
    folder.write("built/version.txt", format!("{version}\n"));
    folder
}

fn ready() -> Folder {
    with_player(env!("CARGO_PKG_VERSION"))
}

/// The status, and what was said on standard error.
fn export(folder: &Folder, arguments: &str) -> (i32, String) {
    let (status, _, errors) = folder.run(&format!("export --player built {arguments}"), "");
    (status, errors)
}

/// The files of a site's zip, without the name of its inner folder.
fn unzipped(folder: &Folder, name: &str) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(std::fs::read(folder.path(name)).unwrap())).unwrap();
    let indices = 0..zip.len();
    let file = |index| {
        let (mut entry, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        let path = entry.name().unwrap();
        let inner = path.split_once('/').map(|parts| parts.1);
        assert_eq!(inner.is_none(), path == "index.html", "only the page lies at the root");
        (inner.unwrap_or(&path).to_owned(), bytes)
    };
    indices.map(file).collect()
}

fn names_in(folder: &Folder, path: &str) -> Vec<String> {
    let entries = folder.path(path).read_dir().unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_site_holds_the_chosen_mods_and_their_dependencies_and_no_path() {
    let folder = ready();
    folder.copy_in("tests/fixtures/frost", "frost");
    folder.write("strip.txt", "1 4\nPPPP");
    let arguments = "./frost --map strip.txt --option army=archer, --seats human,hard";
    assert_eq!(export(&folder, &format!("{arguments} -o one.zip")), (0, String::new()));
    let files = unzipped(&folder, "one.zip");
    let mods = Tree::unzip("game.zip", &files["game.zip"]).unwrap();
    let manifests: Vec<_> = mods.files().map(|file| file.0).filter(|path| path.ends_with("mod.toml")).collect();
    assert_eq!(manifests, ["frost/mod.toml", "skirmish/mod.toml"]);
    let first: serde_json::Value = serde_json::from_slice(&files["match.json"]).unwrap();
    let expected = serde_json::json!({
        "mods": ["skirmish", "frost"],
        "map": [{ "name": "strip.txt", "text": "1 4\nPPPP" }],
        "scenario": null,
        "players": ["human", "hard"],
        "seed": null,
        "options": [{ "name": "army", "value": "archer," }],
    });
    assert_eq!(first, expected);
    assert!(!String::from_utf8_lossy(&files["index.html"]).contains("=\"/"), "an address is not relative");

    export(&folder, &format!("{arguments} -o two.zip"));
    assert!(std::fs::read(folder.path("one.zip")).unwrap() == std::fs::read(folder.path("two.zip")).unwrap());
}

#[test]
fn a_mods_name_stays_text() {
    let folder = ready();
    let texts = "name = '</title><script>'\ndescription = '\"><img src=\"/x\">'";
    folder.write("odd/mod.toml", format!("id = 'odd'\nversion = '1.0.0'\ndepends = ['tic_tac_toe']\n{texts}"));
    export(&folder, "./odd -o site");
    assert_says(
        &folder.read("site/index.html"),
        &["<title>&lt;/title&gt;&lt;script&gt;</title>", "content=\"&quot;&gt;&lt;img src=&quot;/x&quot;&gt;\">"],
    );
}

#[test]
fn exporting_again_replaces_the_site_and_nothing_else() {
    let folder = ready();
    folder.write("site/CNAME", "games.example.org");
    folder.write("site/turnwright-notes/a.txt", "mine");
    export(&folder, "tic_tac_toe -o site");
    let before = names_in(&folder, "site");
    assert_eq!(export(&folder, "connect_four -o site").0, 0);
    let after = names_in(&folder, "site");
    let kept: Vec<_> = after.iter().filter(|name| before.contains(name)).collect();
    assert_eq!(kept, ["CNAME", "index.html", "turnwright-notes"]);
    assert_eq!(after.len(), 4);

    folder.write("blog/index.html", "<h1>Mine</h1>");
    let (status, errors) = export(&folder, "tic_tac_toe -o blog");
    assert_says(&errors, &["index.html is there already, and is not an exported game"]);
    assert_eq!(
        (status, names_in(&folder, "blog").len(), folder.read("blog/index.html")),
        (1, 1, "<h1>Mine</h1>".into())
    );
}

#[test]
fn a_zip_replaces_an_earlier_site_and_no_pack() {
    let folder = ready();
    export(&folder, "tic_tac_toe -o site.zip");
    assert_eq!(export(&folder, "connect_four -o site.zip").0, 0);
    assert_says(&String::from_utf8_lossy(&unzipped(&folder, "site.zip")["index.html"]), &["\"connect_four\""]);

    folder.run("mods pack tic_tac_toe -o pack.zip", "");
    assert_says(
        &export(&folder, "pack.zip -o pack.zip").1,
        &["pack.zip is there already, and is not an exported game"],
    );
    assert!(Tree::read_zip(&folder.path("pack.zip")).unwrap().bytes("tic_tac_toe/mod.toml").is_some());
}

#[test]
fn a_site_in_its_mods_folder_is_no_part_of_the_mod() {
    let folder = ready();
    folder.copy_in("tests/fixtures/frost", "frost");
    export(&folder, "./frost -o frost/docs");
    let first = names_in(&folder, "frost/docs");
    assert_eq!(export(&folder, "./frost -o frost/docs"), (0, String::new()));
    assert_eq!(names_in(&folder, "frost/docs"), first);
}

#[test]
fn what_could_not_be_played_is_not_written() {
    let folder = ready();
    folder.write("bad/mod.toml", "id = 'bad'\nversion = '1.0.0'\ndepends = ['tic_tac_toe']");
    folder.write("bad/main.lua", "local = 1");
    for (arguments, status, words) in [
        ("./bad", 1, "main.lua:1"),
        ("skirmish --scenario batle", 1, "battle"),
        ("skirmish --seats human,hart", 1, "hard"),
        ("skirmish --seats human,guest", 2, "no server that a guest could join"),
    ] {
        let refusal = export(&folder, &format!("{arguments} -o site.zip"));
        assert_says(&refusal.1, &[words]);
        assert_eq!((refusal.0, folder.path("site.zip").exists()), (status, false));
    }
}

#[test]
fn a_missing_or_old_player_is_explained() {
    let how = ["release archive", ".ci/player"];
    let (status, errors) = export(&Folder::new(), "tic_tac_toe -o site.zip");
    assert_says(&errors, &[&["there is no WebAssembly player in built"], &how[..]].concat());
    assert_eq!(status, 1);
    assert_says(
        &export(&with_player("0.0.9"), "tic_tac_toe -o site.zip").1,
        &[&["of version 0.0.9"], &how[..]].concat(),
    );

    let folder = ready();
    std::fs::create_dir(folder.path("home")).unwrap();
    std::fs::rename(folder.path("built"), folder.path("home/player")).unwrap();
    assert_eq!(folder.run("export tic_tac_toe -o site.zip", "").0, 0);
    assert_eq!(unzipped(&folder, "site.zip")["player.js"], b"player.js");
}
