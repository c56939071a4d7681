//! Elevation, edges and owners, as text maps, graphs and Tiled give them.

use serde_json::{Value as Json, json};

use crate::support::{Folder, assert_says};

fn with_game(declarations: &str) -> Folder {
    let folder = Folder::new();
    folder.write("m/mod.toml", "id = 'm'\nversion = '1.0.0'");
    folder.write(
        "m/main.lua",
        format!("local tw = require('@turnwright') tw.game({{ order = 'sides', rounds = 5 }}) {declarations}"),
    );
    folder
}

fn hills() -> Folder {
    with_game(
        "tw.terrain('grass', { cost = 1, letter = 'G', sight = 1 }) tw.movement('foot', { climb = 1 })
        tw.edge('wall', { cost = 'impassable' }) tw.edge('portal')",
    )
}

fn board(folder: &Folder, file: &str) -> (Json, Vec<String>, Json) {
    let mut view = folder.engine(&format!("./m --map {file}")).ask(json!({ "op": "view", "seat": 1 }))["view"].take();
    let word = |edge: &Json| {
        let [kind, from, to] = ["kind", "from", "to"].map(|key| edge[key].as_str().unwrap());
        format!("{kind} {from}{}{to}", if edge["one_way"] == true { ">" } else { "|" })
    };
    let edges = view["board"]["edges"].as_array().unwrap().iter().map(word).collect();
    (view["board"]["elevation"].take(), edges, view["owners"].take())
}

/// Three columns and two rows of tiles 16 pixels square, the second of which is two levels high.
fn tiled(objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2"><tile id="0" type="grass"/>
        <tile id="1" type="grass"><properties><property name="elevation" type="int" value="2"/></properties></tile></tileset>
        <layer name="ground" width="3" height="2"><data encoding="csv">1,1,2,1,1,1</data></layer>
        <objectgroup name="things">{objects}</objectgroup></map>"#
    )
}

fn object(attributes: &str, properties: &[(&str, &str)], shape: &str) -> String {
    let properties = properties.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<object {attributes}><properties>{}</properties>{shape}</object>", properties.collect::<String>())
}

#[test]
fn text_and_tiled_give_the_same_board() {
    let folder = hills();
    folder.write("a.txt", "2 3\nGGG\nGGG\nElevation:\n002\n0 . 1\nedge Wall 0,0 1, 0\nedge wall 0,1 1,1\nedge portal 0,0>2,1\nowner 2 2,1\n");
    let objects = [
        object(r#"x="16" y="0""#, &[("edge", "wall")], r#"<polyline points="0,0 0,32"/>"#),
        object(
            r#"x="8" y="8""#,
            &[("edge", "portal"), ("link", "true"), ("one_way", "true")],
            r#"<polyline points="0,0 32,16"/>"#,
        ),
        object(r#"x="32" y="16" width="16" height="16""#, &[("elevation", "1"), ("owner", "2")], ""),
    ];
    folder.write("a.tmx", tiled(&objects.concat()));
    let edges = ["m:wall 0,0|1,0", "m:portal 0,0>2,1", "m:wall 0,1|1,1"].map(String::from).into();
    let expected = (json!([0, 0, 2, 0, 0, 1]), edges, json!({ "2,1": 2 }));
    for file in ["a.txt", "a.tmx"] {
        assert_eq!(board(&folder, file), expected, "{file}");
        let path = folder.json(&format!("map path {file} --game ./m --class foot --from 0,1 --to 2,0 --json"));
        assert_eq!(path["path"], json!([[0, 1], [0, 0], [2, 1], [2, 0]]), "{file}");
    }
}

#[test]
fn a_rectangle_walls_its_cells_in_and_a_one_way_line_counts_from_its_left() {
    let folder = hills();
    folder.write("a.tmx", tiled(&object(r#"x="0" y="0" width="32" height="16""#, &[("edge", "wall")], "")));
    assert_eq!(board(&folder, "a.tmx").1, ["m:wall 0,0|0,1", "m:wall 1,0|2,0", "m:wall 1,0|1,1"]);
    let eastward =
        object(r#"x="0" y="16""#, &[("edge", "wall"), ("one_way", "true")], r#"<polyline points="0,0 16,0"/>"#);
    folder.write("a.tmx", tiled(&eastward));
    assert_eq!(board(&folder, "a.tmx").1, ["m:wall 0,0>0,1"]);
}

#[test]
fn in_a_game_with_no_use_for_them_tileds_properties_stay_tags() {
    let folder = with_game("tw.terrain('grass', { cost = 1 })");
    let region = object(
        r#"x="0" y="0" width="16" height="16""#,
        &[("elevation", "high"), ("owner", "1"), ("edge", "rough")],
        "",
    );
    folder.write("a.tmx", tiled(&region));
    assert_eq!(board(&folder, "a.tmx"), (json!([]), vec![], json!({})));
}

#[test]
fn a_graph_has_heights_and_doors() {
    let folder = hills();
    let graph = json!({ "positions": [{ "id": "a" }, { "id": "b", "elevation": 2, "owner": 1 }], "links": [["b", "a", "wall", "one_way"]] });
    folder.write("a.json", graph.to_string());
    assert_eq!(board(&folder, "a.json"), (json!([0, 2]), vec!["m:wall b>a".into()], json!({ "b": 1 })));
}

#[test]
fn a_mistake_in_a_text_map_has_its_line_and_cause() {
    let folder = hills();
    for (lines, parts) in [
        ("elevation\n0 0", ["a.txt:4", "2 elevations"]),
        ("elevation\n0 x 0", ["a.txt:4", "\"x\""]),
        ("elevation", ["a.txt:3", "1 rows"]),
        ("edge wal 0,0 1,0", ["a.txt:3", "`wall`"]),
        ("edge wall 0,0 5,0", ["a.txt:3", "no cell 5,0"]),
        ("edge wall 0,0 0,0", ["a.txt:3", "different cells"]),
        ("owner 9 0,0", ["a.txt:3", "0 to 8"]),
        ("owner 1 0,0\negde wall 0,0 1,0", ["a.txt:4", "`edge`"]),
    ] {
        folder.write("a.txt", format!("1 3\nGGG\n{lines}\n"));
        let (status, _, errors) = folder.run("map info a.txt --game ./m", "");
        assert_eq!(status, 1, "{lines}");
        assert_says(&errors, &parts);
    }
}
