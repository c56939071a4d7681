//! Each kind of text file, in the forms in which editors and spreadsheets save it.

use serde_json::Value as Json;

use crate::support::{Folder, assert_says};

/// One text as it may be saved. None of these changes what any of our formats means.
fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("BOM", format!("\u{feff}{text}").into()),
        ("UTF-16 LE", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", windows.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("trailing spaces", text.replace('\n', "  \n").into()),
        ("blank lines", format!("\n{}", text.replace('\n', "\n\n")).into()),
        ("no last newline", text.trim_end().into()),
    ]
}

const PLACE: &str = "我的 maps";

fn json(folder: &Folder, command: &str, path: &str) -> Json {
    let output = folder.program(command).arg(path).output().unwrap();
    assert!(output.status.success(), "{path}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Saves all the files in each form in turn, under a path with a space and Chinese in it.
fn assert_alike(files: &[(&str, &str)], read: impl Fn(&Folder) -> Json) -> Json {
    let folder = Folder::new();
    files.iter().for_each(|(name, text)| folder.write(&format!("{PLACE}/{name}"), text));
    let clean = read(&folder);
    for (index, (form, _)) in forms("").into_iter().enumerate() {
        files.iter().for_each(|(name, text)| folder.write(&format!("{PLACE}/{name}"), &forms(text)[index].1));
        assert_eq!(read(&folder), clean, "{form}");
    }
    clean
}

const TSX: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset name="地形" tilewidth="8" tileheight="8">
 <tile id="0" type="plain"/>
 <tile id="1" type="forest"/>
</tileset>
"#;
const TMX: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source="地 形.tsx"/>
 <layer name="ground" width="2" height="2">
  <data encoding="csv">
1,1,
1,2
</data>
 </layer>
</map>
"#;
const TMJ: &str = r#"{
"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
"tilesets": [{ "firstgid": 1, "source": "地 形.tsx" }],
"layers": [{ "type": "tilelayer", "name": "ground", "width": 2, "height": 2, "data": [1, 1,
  1, 2] }]
}
"#;
const GRAPH: &str =
    "{\n// 四个\n\"positions\": [{\"id\": 1}, {\"id\": 2},\n{\"id\": 3}, {\"id\": 4, \"terrain\": \"forest\"}]\n}\n";

#[test]
fn a_map_is_the_same_in_every_form() {
    let maps = [
        ("地 图.txt", "2 2\nPP\nPF\n"),
        ("wesnoth.map", "Gg, Gg, Gg, Gg\nGg, 1 Kh, Gg, Gg\nGg, Gg, Gs^Fp, Gg\nGg, Gg, Gg, Gg\n"),
        ("grid.map", "type octile\nheight 2\nwidth 2\nmap\n..\n.T\n"),
        ("a.tmx", TMX),
        ("a.tmj", TMJ),
        ("graph.json", GRAPH),
    ];
    for map in maps {
        let read = |folder: &Folder| json(folder, "map info --json", &format!("{PLACE}/{}", map.0));
        assert_eq!(assert_alike(&[map, ("地 形.tsx", TSX)], read)["terrain"]["plain"], 3, "{}", map.0);
    }
}

#[test]
fn a_mod_plays_the_same_in_every_form() {
    let files = [
        ("mod.toml", "id = \"duel\"\nname = \"决斗\"\nversion = \"1.0.0\"\n"),
        ("game.toml", "order = \"sides\"\nrounds = 2\nmap = \"field.txt\"\n"),
        ("field.txt", "1 3\nGGG\n"),
        ("terrain.csv", "id,letter,cost\ngrass,G,1\n"),
        ("units.csv", "id,name,max_hp,move\nscout,斥候,7,2\n"),
        (
            "main.lua",
            "-- 侦察\nlocal tw = require(\"@turnwright\")\ntw.on(\"start\", function(game)\n\tgame:spawn(\"scout\", 1, game:cell(0, 0))\nend)\n",
        ),
    ];
    let read = |folder: &Folder| json(folder, "simulate --json --games 2 --seats random,random", PLACE)["hash"].take();
    assert!(assert_alike(&files, read).is_string());
}

#[test]
fn a_legacy_encoding_is_named_as_the_cause() {
    let folder = Folder::new();
    let utf16_with_no_mark = "1 1\nP\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [b"1 1\n# caf\xe9\nP\n".to_vec(), b"1 1\n# \xb5\xd8\xcd\xbc\nP\n".to_vec(), utf16_with_no_mark] {
        folder.write("old.txt", bytes);
        let (status, _, errors) = folder.run("map info old.txt", "");
        assert_eq!(status, 1);
        assert_says(&errors, &["old.txt:", "legacy encoding", "save it as UTF-8"]);
    }
}
