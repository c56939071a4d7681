//! Maps from the Tiled editor.

use std::io::Write;
use std::sync::Arc;

use base64::Engine;
use serde_json::json;
use turnwright::board::Topology;
use turnwright::host::{Host, Player, Reload, Start};
use turnwright::mods::{MapChoice, Pack, Selection};
use turnwright::rules::{Map, Value};

use crate::support::{Folder, Playing, assert_says, inline_mod, problems, start};

/// Tiles 1 to 4 say their terrain each in another way, 5 says nothing, and 6 is a piece.
const TILESET: &str = r#"<tileset name="t" tilewidth="16" tileheight="16" columns="3" margin="1" spacing="2">
 <image source="sheet.png" width="54" height="36"/>
 <tile id="0" type="Plain"/>
 <tile id="1" class="forest"/>
 <tile id="2" type="Tile"><properties><property name="Terrain" value="hill"/></properties></tile>
 <tile id="5" type="archer"/>
 <wangsets><wangset name="w">
  <wangcolor name="Plain"/><wangcolor name="River"/><wangtile tileid="3" wangid="0,2,0,1,0,2,0,2"/>
 </wangset></wangsets>
</tileset>"#;
const SQUARE: &str = r#"orientation="orthogonal" width="2" height="2""#;

fn tmx(attributes: &str, body: &str) -> String {
    let tileset = r#"<tileset firstgid="1" source="tiles/t.tsx"/>"#;
    format!("<map {attributes} tilewidth=\"16\" tileheight=\"16\">\n{tileset}\n{body}\n</map>")
}

fn layer(name: &str, side: usize, tiles: &str) -> String {
    format!(r#"<layer name="{name}" width="{side}" height="{side}"><data encoding="csv">{tiles}</data></layer>"#)
}

/// A plain of 6 by 6 with these objects.
fn field(attributes: &str, objects: &str) -> String {
    let body = format!("{}<objectgroup>{objects}</objectgroup>", layer("ground", 6, &["1"; 36].join(",")));
    tmx(&format!(r#"{attributes} width="6" height="6""#), &body)
}

/// A mod whose scenario `drawn` is played on `map`.
fn pack(map: &str, scenario: &str, files: &[(&str, &str)]) -> Pack {
    let scenarios = format!("[drawn]\nmap = 'maps/a.tmx'\n{scenario}");
    let own = [("scenarios.toml", &*scenarios), ("maps/a.tmx", map), ("maps/tiles/t.tsx", TILESET)];
    Pack::of(vec![inline_mod("test", &["skirmish"], &[&own, files].concat())], None).unwrap()
}

/// The map, and its rows as the letters of a text map.
#[track_caller]
fn load(pack: &Pack) -> (Arc<Map>, String) {
    let rules = pack.load().unwrap_or_else(|problems| panic!("{problems}")).rules;
    let map = rules.map(rules.scenarios.find("drawn").unwrap());
    let letter = |at| map.board.cell(at).map_or('-', |cell| rules.terrains[map.terrain[cell.index()]].letter.unwrap());
    let row = |y| (0..map.board.width() as i32).map(|x| letter((x, y))).collect::<String>();
    (map.clone(), (0..map.board.height() as i32).map(row).collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn rows(map: &str) -> String {
    load(&pack(map, "", &[])).1
}

/// The cells of the region `r`.
fn region(map: &str) -> String {
    let map = load(&pack(map, "", &[])).0;
    let cells = map.tagged.get(&("region".into(), "r".into())).into_iter().flatten();
    cells.map(|&cell| map.board.name(cell)).collect::<Vec<_>>().join(" ")
}

fn packed(ids: &[u32], compression: &str) -> String {
    let bytes: Vec<_> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let (mut out, level) = (Vec::new(), flate2::Compression::fast());
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, level).write_all(&bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, level).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(&bytes[..], &mut out, ruzstd::encoding::CompressionLevel::Fastest),
        _ => out = bytes,
    }
    base64::engine::general_purpose::STANDARD.encode(out)
}

#[test]
fn every_encoding_gives_the_same_terrain_whatever_the_flags() {
    let ids = [1 | 1 << 31, 2 | 1 << 30, 3 | 1 << 29, 4 | 1 << 28];
    let xml = |data: String| rows(&tmx(SQUARE, &format!(r#"<layer width="2" height="2"><data {data}</data></layer>"#)));
    let json = |data, encoding: &str, compression: &str| {
        let layer = json!({
            "type": "tilelayer", "width": 2, "height": 2, "data": data, "encoding": encoding, "compression": compression,
        });
        let map = json!({
            "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{ "firstgid": 1, "source": "tiles/t.tsx" }], "layers": [{ "type": "group", "layers": [layer] }],
        });
        rows(&map.to_string())
    };
    assert_eq!(xml(format!("encoding='csv'>{}", ids.map(|id| id.to_string()).join(","))), "PF HR");
    assert_eq!(xml(format!(">{}", ids.map(|id| format!("<tile gid='{id}'/>")).concat())), "PF HR");
    assert_eq!(xml("encoding='csv'>1,<!-- north -->2&#44;<![CDATA[3,4]]>".into()), "PF HR");
    assert_eq!(json(json!(ids), "csv", ""), "PF HR");
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(&ids, compression);
        assert_eq!(xml(format!("encoding='base64' compression='{compression}'>\n {data}\n")), "PF HR", "{compression}");
        assert_eq!(json(json!(data), "base64", compression), "PF HR", "{compression}");
    }
}

#[test]
fn a_json_tileset_says_terrain_in_the_same_ways() {
    let tileset = json!({
        "type": "tileset", "terrains": [{ "name": "wall" }],
        "tiles": [
            { "id": 0, "type": "plain" }, { "id": 1, "terrain": [0, 0, -1, 0] },
            { "id": 2, "properties": [{ "name": "terrain", "type": "string", "value": "hill" }] },
        ],
        "wangsets": [{ "colors": [{ "name": "river" }], "wangtiles": [{ "tileid": 3, "wangid": [0, 1, 0, 1, 0, 0, 0, 0] }] }],
    });
    let map = tmx(SQUARE, &layer("a", 2, "1,2,3,4")).replace("t.tsx", "t.tsj");
    assert_eq!(load(&pack(&map, "", &[("maps/tiles/t.tsj", &tileset.to_string())])).1, "PW HR");
}

#[test]
fn each_orientation_has_its_topology() {
    let hex = |axis, index| format!("orientation='hexagonal' staggeraxis='{axis}' staggerindex='{index}'");
    let cases = [
        (hex("y", "odd"), Topology::HexOddR),
        (hex("y", "even"), Topology::HexEvenR),
        (hex("x", "odd"), Topology::HexOddQ),
        (hex("x", "even"), Topology::HexEvenQ),
        ("orientation='isometric'".into(), Topology::Square8),
        ("orientation='orthogonal'".into(), Topology::Square8),
    ];
    for (attributes, topology) in cases {
        assert_eq!(load(&pack(&field(&attributes, ""), "topology = 'square8'", &[])).0.board.topology(), topology);
    }
}

#[test]
fn staggered_diamonds_keep_their_neighbours() {
    let staggered = |axis, index| {
        let attributes =
            format!("orientation='staggered' staggeraxis='{axis}' staggerindex='{index}' width='2' height='2'");
        rows(&tmx(&attributes, &layer("a", 2, "1,2,3,4")))
    };
    assert_eq!(staggered("y", "odd"), "-FR PH-");
    assert_eq!(staggered("y", "even"), "-F PR H-");
    assert_eq!(staggered("x", "odd"), "PF- -HR");
    assert_eq!(staggered("x", "even"), "F- PR -H");
}

#[test]
fn an_infinite_map_is_cut_to_its_tiles_and_keeps_its_layout() {
    let body = r#"<layer width="9" height="9"><data encoding="csv">
        <chunk x="-2" y="-2" width="2" height="2">0,0,0,2</chunk><chunk x="0" y="0" width="2" height="2">3,0,0,0</chunk>
        </data></layer><objectgroup><object name="r" x="-8" y="-8"/></objectgroup>"#;
    let square = tmx("orientation='orthogonal' infinite='1'", body);
    assert_eq!((rows(&square), region(&square)), ("F- -H".into(), "0,0".into()));
    assert_eq!(rows(&tmx("orientation='hexagonal' staggeraxis='y' staggerindex='odd' infinite='1'", body)), "-- F- -H");
}

#[test]
fn the_topmost_tile_with_a_terrain_decides() {
    let layers =
        format!("{}<group visible='0'>{}</group>", layer("ground", 2, "1,1,1,0"), layer("Walls", 2, "5,2,0,0"));
    let map = tmx(SQUARE, &layers);
    assert_eq!(rows(&map), "PF P-");
    assert_eq!(load(&pack(&map, "legend = { 'layer:walls' = 'wall', empty = 'river' }", &[])).1, "WF PR");
    assert_eq!(load(&pack(&map, "legend = { 'tile:2' = '-', 'tile:5' = 'hill' }", &[])).1, "H- P-");
    let by_property = "<group visible='0'><properties><property name='terrain' value='wall'/></properties>";
    assert_eq!(rows(&map.replace("<group visible='0'>", by_property)), "WF P-");
}

#[test]
fn tiles_with_no_terrain_are_listed_and_the_printed_legend_works() {
    let folder = Folder::new();
    folder.write("a.tmx", field("orientation='orthogonal'", "").replace(">1,1,1", ">5,5,9"));
    folder.write("tiles/t.tsx", TILESET);
    assert_eq!(folder.json("map info a.tmx --json")["terrain"], json!({ "plain": 33, "tile:5": 2, "tile:9": 1 }));
    assert_eq!(folder.run("map path a.tmx --from 0,0 --to 1,1", "").0, 1);
    let (status, _, errors) = folder.run("play skirmish --text --map a.tmx", "");
    assert_eq!(status, 1);

    let legend = &errors[errors.find("[\"skirmish:battle\".legend]").expect(&errors)..];
    folder.write("mine/mod.toml", "id = 'mine'\nversion = '1.0.0'\ndepends = ['skirmish']");
    folder.write("mine/scenarios.toml", legend);
    assert_says(&folder.run("map info a.tmx --mod mine", "").2, &["expected a terrain"]);
    folder.write("mine/scenarios.toml", legend.replace("\"\"", "\"hill\""));
    assert_eq!(folder.json("map info a.tmx --mod mine --json")["terrain"], json!({ "plain": 33, "hill": 3 }));
    assert_eq!(folder.run("play skirmish --text --map a.tmx --mod mine", "").0, 0);
}

#[test]
fn objects_place_pieces() {
    let seat = |seat| format!("<properties><property name='seat' type='int' value='{seat}'/></properties>");
    let template = format!(
        "<template><tileset firstgid='11' source='t.tsx'/><object gid='16' width='16' height='48'>{}</object></template>",
        seat(1)
    );
    let objects = format!(
        "<object type='Mage' x='20' y='40'>{}<point/></object>
         <object template='tiles/bow.tx' x='48' y='64'/>
         <object template='tiles/bow.tx' x='80' y='96'>{}</object>
         <object x='0' y='0' width='16' height='16'><properties>
           <property name='kind' value='rider'/><property name='Seat' value='2'/><property name='note' value='mine'/>
         </properties></object>",
        seat(1),
        seat(2)
    );
    let pack = pack(&field("orientation='orthogonal'", &objects), "", &[("maps/tiles/bow.tx", &template)]);
    let game = start(&pack, Some("drawn"), 0);
    let on = |name| {
        let piece = game.piece(game.occupants(game.board().parse(name).unwrap()).next().expect(name));
        format!("{} {}", game.rules().kinds.label(piece.kind).short, piece.owner.unwrap().0)
    };
    assert_eq!(["1,2", "3,3", "5,5", "0,0"].map(on), ["mage 1", "archer 1", "archer 2", "rider 2"]);
}

#[test]
fn a_region_has_the_cells_whose_centres_it_covers() {
    let square =
        |object: &str| region(&field("orientation='orthogonal'", &format!("<object name='r' {object}</object>")));
    assert_eq!(square("x='16' y='16' width='32' height='16'>"), "1,1 2,1");
    assert_eq!(square("x='16' y='16' width='32' height='16' rotation='90'>"), "0,1 0,2");
    assert_eq!(square("x='17' y='17' width='2' height='2'>"), "1,1");
    assert_eq!(square("x='4' y='4' width='40' height='40'><ellipse/>"), "1,0 0,1 1,1 2,1 1,2");
    assert_eq!(square("x='0' y='0'><polygon points='0,0 40,0 0,40'/>"), "0,0 1,0 0,1");
    assert_eq!(square("x='8' y='8'><polyline points='0,0 32,0 32,16'/>"), "0,0 1,0 2,0 2,1");

    let point = |attributes, x, y| region(&field(attributes, &format!("<object name='r' x='{x}' y='{y}'/>")));
    let hex = "orientation='hexagonal' hexsidelength='8' staggeraxis='y' staggerindex='odd'";
    assert_eq!([point(hex, 8, 14), point(hex, 15, 14), point(hex, 32, 20)], ["0,0", "0,1", "1,1"]);
    assert_eq!(point("orientation='isometric'", 40, 20), "2,1");
}

#[test]
fn scripts_find_regions_that_overlap() {
    let objects = "<object name='ford' x='0' y='0' width='48' height='16'/>
        <object name='camp' type='goal' x='32' y='0' width='32' height='16'/>
        <object type='start' x='70' y='70'/><object type='start' x='8' y='70'/>";
    let main = r#"require("@turnwright").scenario("drawn", { setup = function(game)
        assert(#game:cells({ region = "ford" }) == 3 and #game:cells({ region = "ford", class = "goal" }) == 1)
        assert(game:cell(2, 0).tags.region == "camp" and game:cell(1, 1).tags.region == nil)
        for seat, camp in game:camps("skirmish:mage", 2, 1) do game:spawn("skirmish:mage", seat, camp[1]) end
    end })"#;
    let mut game =
        start(&pack(&field("orientation='orthogonal'", objects), "", &[("main.lua", main)]), Some("drawn"), 0);
    assert_says(&game.give("move a1 5,4").concat(), &["5,4"]);
    assert_eq!(game.occupants(game.board().parse("0,4").unwrap()).count(), 1);
    assert_eq!(game.rules().map(game.setup().scenario).tags[0].get("region"), &Value::from("ford"));
}

#[test]
fn art_needs_its_images_and_they_are_in_the_hash() {
    let map = tmx(SQUARE, &layer("a", 2, &format!("1,{},{},0", 2_u32 | 1 << 31, 4 | 1 << 29)));
    assert!(load(&pack(&map, "", &[])).0.art.is_none());
    let with_image = |bytes| pack(&map, "", &[("maps/tiles/sheet.png", bytes)]);
    let loaded = load(&with_image("one")).0;
    let art = loaded.art.as_ref().unwrap();
    let sprites: Vec<_> = art.sprites(&art.layers[0], 2).map(|it| (art.tiles[&it.tile].source, it.transform)).collect();
    let expected = [
        ([1, 1, 16, 16], [1.0, 0.0, 0.0, 1.0, 0.0, 0.0]),
        ([19, 1, 16, 16], [-1.0, 0.0, 0.0, 1.0, 32.0, 0.0]),
        ([1, 19, 16, 16], [0.0, 1.0, 1.0, 0.0, 0.0, 16.0]),
    ];
    assert_eq!((&sprites[..], &*art.images[0].bytes), (&expected[..], &b"one"[..]));
    assert_ne!(with_image("one").load().unwrap().rules.hash, with_image("two").load().unwrap().rules.hash);
}

#[test]
fn a_given_map_reloads_with_its_tileset() {
    let folder = Folder::new();
    folder.write("maps/a.tmx", field("orientation='orthogonal'", "").replace("tiles/", "../"));
    folder.write("t.tsx", TILESET);
    let selection = Selection { map: Some(MapChoice::File(folder.path("maps/a.tmx"))), ..Selection::of("skirmish") };
    let mut host = Host::start(selection, Start::default(), Player::Human).unwrap();
    let (wake, woken) = std::sync::mpsc::channel();
    host.watch(move || _ = wake.send(())).unwrap();
    folder.write("t.tsx", TILESET.replace("type=\"Plain\"", "type=\"hill\""));
    woken.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
    let Reload::Applied(changed) = host.reload() else { panic!("{:?}", host.reload_problems()) };
    assert_says(&changed.concat(), &["t.tsx"]);
    let game = host.game();
    assert_eq!(&*game.rules().terrains.label(game.terrain(game.board().parse("3,3").unwrap())).short, "hill");
}

#[test]
fn a_save_holds_a_given_map_with_its_tileset_and_images() {
    let folder = Folder::new();
    folder.write("maps/a.tmx", field("orientation='orthogonal'", ""));
    folder.write("maps/tiles/t.tsx", TILESET);
    folder.write("maps/tiles/sheet.png", b"\x89PNG");
    assert_eq!(folder.json("map info maps/a.tmx --json")["art"], true);
    let mut engine = folder.engine("skirmish --map maps/a.tmx");
    engine.ask(json!({ "op": "save", "path": "a.save" }));
    let before = engine.state();
    drop(engine);
    std::fs::remove_dir_all(folder.path("maps")).unwrap();
    let mut engine = folder.engine("skirmish");
    engine.ask(json!({ "op": "load", "path": "a.save" }));
    assert_eq!(engine.state(), before);
}

#[test]
fn a_zipped_mod_brings_its_tilesets() {
    let folder = Folder::new();
    folder.write("mine/mod.toml", "id = 'mine'\nversion = '1.0.0'\ndepends = ['skirmish']");
    folder.write("mine/scenarios.toml", "['skirmish:battle']\nmap = 'maps/a.tmx'");
    folder.write("mine/maps/a.tmx", field("orientation='orthogonal'", ""));
    folder.write("mine/maps/tiles/t.tsx", TILESET);
    assert_eq!(folder.run("mods pack mine -o mine.zip", "").0, 0);
    std::fs::remove_dir_all(folder.path("mine")).unwrap();
    let view = folder.engine("skirmish --mod mine.zip").ask(json!({ "op": "view", "seat": 1 }));
    assert_eq!(view["view"]["board"]["width"], 6);
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let good = tmx(SQUARE, &layer("a", 2, "1,1,1,1"));
    let data = |data: &str| good.replace("encoding=\"csv\">1,1,1,1", data);
    let object = |object| field("orientation='orthogonal'", object);
    let far = "encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk><chunk x='9000' y='0' width='1' height='1'>1</chunk>";
    let cases = [
        (good.replace("orthogonal", "oblique"), "the orientation `oblique` is not supported"),
        (data("encoding='hex'>00"), "the encoding `hex` is not supported"),
        (data("encoding='base64' compression='lzma'>AAAA"), "the compression `lzma` is not supported"),
        (data("encoding='base64' compression='zlib'>AAAA"), "the tiles are damaged"),
        (
            data(&format!("encoding='base64' compression='zlib'>{}", packed(&[1; 999], "zlib"))),
            "more than 2 by 2 tiles",
        ),
        (data("encoding='csv'>1,1,1"), "there are 3 tiles, not 2 by 2"),
        (data("encoding='csv'>1,x,1,1"), "\"x\" is not a tile's id"),
        (data(far).replace("<map", "<map infinite='1'"), "from 1 to 4096 rows and columns"),
        (tmx(SQUARE, &layer("a", 4096, "").repeat(5)), "at most 67108864 cells"),
        (tmx(SQUARE, &"<group>".repeat(40)), "nested 32 deep"),
        (good.replace("firstgid=\"1\"", "firstgid=\"2\""), "the tile 1 is in no tileset"),
        (good.replace("t.tsx", "u.tsx"), "there is no tileset `maps/tiles/u.tsx`"),
        (good.replace("tiles/", "../../"), "leads outside the mod"),
        (good.replace("</map>", ""), "the file ends before this is closed"),
        (good.replace("</layer>", ""), "not well-formed XML"),
        (TILESET.into(), "expected a Tiled map, but this file holds a `tileset`"),
        (r#"{"orientation": "orthogonal", "layers": [{}, 1]}"#.into(), "not as Tiled writes it"),
        (object("<object type='maeg'><properties><property name='seat' value='1'/></properties></object>"), "`maeg`"),
        (object("<object type='mage' x='-9' y='0'/>"), "this piece is off the board"),
        (
            object("<object><properties><property name='kind' value='maeg'/></properties></object>"),
            "did you mean `mage`",
        ),
        (object("<object name='r' width='1e9' height='1e9'/>"), "cover too many cells"),
    ];
    for (map, cause) in cases {
        assert_says(&problems(&pack(&map, "", &[])), &["maps/a.tmx:", cause]);
    }
}

fn warnings(pack: &Pack) -> String {
    pack.load().unwrap_or_else(|problems| panic!("{problems}")).warnings.to_string()
}

fn object(attributes: &str, properties: &str) -> String {
    format!("<object {attributes}><properties>{properties}</properties></object>")
}

/// The top two rows of a plain with these objects, under this legend.
fn top_rows(objects: &str, legend: &str) -> String {
    let map = field("orientation='orthogonal'", objects).replace("<objectgroup>", "<objectgroup name='Blocks'>");
    load(&pack(&map, &format!("legend = {{ {legend} }}"), &[])).1[..13].into()
}

#[test]
fn json_from_before_tiled_1_2_means_the_same() {
    let tileset = json!({
        "firstgid": 1, "properties": { "author": "me" }, "terrains": [{ "name": "wall", "tile": 1 }],
        "tiles": { "0": { "type": "plain" }, "1": { "terrain": [0, 0, 0, -1] }, "2": { "probability": 0.5 } },
        "tileproperties": { "2": { "terrain": "hill" } }, "tilepropertytypes": { "2": { "terrain": "string" } },
        "wangsets": [{
            "edgecolors": [{ "name": "forest" }], "cornercolors": [{ "name": "river" }],
            "wangtiles": [{ "tileid": 3, "wangid": [0, 1, 0, 1, 0, 1, 1, 1] }],
        }],
    });
    let ford =
        json!({ "name": "r", "x": 16, "y": 0, "properties": { "depth": "3" }, "propertytypes": { "depth": "string" } });
    let map = json!({
        "version": 1, "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
        "properties": {}, "tilesets": [tileset],
        "layers": [
            { "type": "tilelayer", "width": 2, "height": 2, "data": [1, 2, 3, 4] },
            { "type": "objectgroup", "objects": [ford] },
        ],
    });
    let (map, rows) = load(&pack(&map.to_string(), "", &[]));
    assert_eq!((&*rows, map.tags[1].get("depth")), ("PW HR", &Value::Int(3)));

    let old_wang = TILESET.replace("wangcolor", "wangcornercolor").replace("0,2,0,1,0,2,0,2", "0x20201020");
    assert_eq!(load(&pack(&tmx(SQUARE, &layer("a", 2, "4,4,4,4")), "", &[("maps/tiles/t.tsx", &old_wang)])).1, "RR RR");
}

#[test]
fn objects_give_terrain_through_the_legend_or_their_property() {
    let block = "x='16' y='0' width='32' height='16'";
    let solid = object(&format!("type='solid' {block}"), "<property name='collides' type='bool' value='true'/>");
    assert_eq!(top_rows(&solid, ""), "PPPPPP PPPPPP");
    for legend in ["solid = 'wall'", "'layer:blocks' = 'wall'", "'property:collides' = 'wall'", "'sol*' = 'wall'"] {
        assert_eq!(top_rows(&solid, legend), "PWWPPP PPPPPP", "{legend}");
    }
    assert_eq!(top_rows(&solid, "solid = '-', 'layer:blocks' = 'wall'"), "P--PPP PPPPPP");
    assert_eq!(top_rows(&solid, "solid = false, 'layer:blocks' = 'wall'"), "PPPPPP PPPPPP");
    assert_eq!(top_rows(&solid, "'*' = 'wall'"), "PPPPPP PPPPPP");
    assert_eq!(top_rows(&object(block, "<property name='terrain' value='hill'/>"), ""), "PHHPPP PPPPPP");
    let fence = "<object x='8' y='8'><polyline points='0,0 16,0 16,16'/></object>";
    let others =
        object("type='mage' x='70' y='8'", "<property name='seat' value='1'/>") + "<object type='start' x='90' y='8'/>";
    assert_eq!(top_rows(&format!("{fence}{others}"), "'layer:blocks' = 'wall'"), "WWPPPP PWPPPP");
}

#[test]
fn a_collision_shape_over_the_centre_of_a_tile_is_a_key() {
    let shaped = |id, height| {
        format!("<tile id='{id}' type='plain'><objectgroup><object width='16' height='{height}'/></objectgroup></tile>")
    };
    let tileset = format!("<tileset tilewidth='16' tileheight='16'>{}{}</tileset>", shaped(0, 16), shaped(1, 3));
    let map = tmx(SQUARE, &layer("a", 2, "1,2,2,1"));
    assert_eq!(load(&pack(&map, "legend = { collision = 'wall' }", &[("maps/tiles/t.tsx", &tileset)])).1, "WP PW");
}

#[test]
fn what_a_map_or_its_legend_says_to_no_effect_is_reported() {
    let with = |objects: &str, scenario| warnings(&pack(&field("orientation='orthogonal'", objects), scenario, &[]));
    assert_eq!(with("<object type='solid'/>", "legend = { solid = 'wall', wesnoth = { Gg = 'hill' } }"), "");
    assert_says(
        &with("<object type='solid'/>", "legend = { soild = 'wall' }"),
        &["scenarios.toml:3", "`soild` matches nothing", "`solid`"],
    );
    assert_says(&with("<object type='wall'/>", ""), &["the class `wall` do not change", "wall = \"wall\""]);
    assert_says(&with(&object("", "<property name='terrain' value='hil'/>"), ""), &["`hil`", "did you mean `hill`"]);
    assert_says(&with("<object type='wolf'/>", ""), &["a.tmx:3", "this wolf has no seat"]);
    assert_eq!(with(&object("type='wolf'", "<property name='seat' type='int' value='0'/>"), ""), "");
    let strong = object("type='wolf'", "<property name='seat' value='1'/><property name='attack' value='99'/>");
    assert_says(&with(&strong, ""), &["`attack` is not a variable"]);
}

#[test]
fn an_object_with_a_kind_of_its_own_is_a_region() {
    let folder = Folder::new();
    let kind = |attributes, kind| object(attributes, &format!("<property name='kind' value='{kind}'/>"));
    let objects =
        [kind("type='house' x='16' width='32' height='16'", "inn"), kind("", "3"), kind("name='Styx'", "rides")];
    folder.write("a.tmx", field("orientation='orthogonal'", &objects.concat()));
    folder.write("tiles/t.tsx", TILESET);
    let info = folder.json("map info a.tmx --json");
    assert_eq!(info["tags"], json!({ "class": { "house": 2 }, "kind": { "inn": 2, "3": 1, "rides": 1 } }));
    assert_eq!(info["pieces"], json!([]));
    let (_, text, errors) = folder.run("map info a.tmx", "");
    assert_says(&text, &["kind = \"inn\", cells: 2"]);
    assert_says(&errors, &["warning: there is no piece `rides`, so this object is a region", "`rider`"]);
}

#[test]
fn lists_and_classes_are_lists_and_tables() {
    let xml = "<property name='loot' type='list'><item value='gold'/><item type='int' value='2'/></property>
        <property name='door' type='class'><properties><property name='shut' type='bool' value='true'/></properties></property>";
    let as_json = json!({
        "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16,
        "layers": [{ "type": "objectgroup", "objects": [{ "properties": [
            { "name": "loot", "type": "list", "value": [{ "type": "string", "value": "gold" }, { "type": "int", "value": 2 }] },
            { "name": "door", "type": "class", "value": { "shut": true } },
        ] }] }],
    });
    for map in [field("orientation='orthogonal'", &object("", xml)), as_json.to_string()] {
        let tags = load(&pack(&map, "", &[])).0.tags[0].clone();
        assert_eq!(tags.get("loot"), &[Value::from("gold"), Value::Int(2)].into_iter().collect::<Value>());
        assert_eq!(tags.get("door").get("shut"), &Value::Bool(true));
    }
    let folder = Folder::new();
    let wolf =
        "<property name='seat' value='1'/><property name='statuses' type='list'><item value='poisoned'/></property>";
    folder.write("a.tmx", field("orientation='orthogonal'", &object("type='wolf'", wolf)));
    folder.write("tiles/t.tsx", TILESET);
    assert_eq!(folder.json("map info a.tmx --json")["pieces"][0]["statuses"], json!(["poisoned"]));
}

#[test]
fn a_class_has_the_defaults_of_its_project() {
    let member = |name, value: serde_json::Value| json!({ "name": name, "value": value });
    let class = |name, members: &[_]| json!({ "name": name, "type": "class", "members": members });
    let lock = json!({ "name": "lock", "type": "class", "propertyType": "Lock", "value": { "level": 2 } });
    let classes = json!([
        class("Guard", &[member("kind", json!("wolf")), member("seat", json!(2))]),
        class("Plain", &[member("terrain", json!("forest"))]),
        class("Chest", &[lock]),
        class("Lock", &[member("level", json!(1)), member("key", json!("iron")), member("shut", json!(true))]),
    ]);
    let open = "<property name='lock' type='class' propertytype='Lock'><properties><property name='shut' value='false'/></properties></property>";
    let objects = object("type='Chest'", open)
        + "<object type='Guard' x='20'/>"
        + &object("type='Guard' x='40'", "<property name='seat' value='1'/>");
    let map = field("orientation='orthogonal'", &objects);
    let project = json!({ "folders": ["."], "propertyTypes": classes }).to_string();

    let (loaded, rows) = load(&pack(&map, "", &[("game.tiled-project", &project)]));
    let lock = loaded.tags[0].get("lock");
    assert_eq!(
        [lock.get("level"), lock.get("key"), lock.get("shut")],
        [&Value::Int(2), &"iron".into(), &Value::Bool(false)]
    );
    assert!(rows.starts_with("FFFFFF"), "{rows}");

    let old = "<objecttypes><objecttype name='Guard'><property name='kind' default='wolf'/><property name='seat' default='2'/></objecttype></objecttypes>";
    let forms: [&[(&str, &str)]; 4] = [
        &[("game.tiled-project", &project)],
        &[("maps/propertytypes.json", &classes.to_string()), ("far.tiled-project", "not read")],
        &[("maps/objecttypes.xml", old)],
        &[("old.tiled-project", r#"{"objectTypesFile": "types/mine.xml"}"#), ("types/mine.xml", old)],
    ];
    for files in forms {
        let folder = Folder::new();
        [("maps/a.tmx", &*map), ("maps/tiles/t.tsx", TILESET)]
            .iter()
            .chain(files)
            .for_each(|(path, text)| folder.write(path, text));
        let pieces = folder.json("map info maps/a.tmx --json")["pieces"].take();
        assert_eq!(
            [&pieces[0]["kind"], &pieces[0]["seat"], &pieces[1]["seat"]],
            [&json!("wolf"), &json!(2), &json!(1)],
            "{files:?}"
        );
    }

    let circle =
        json!([class("Chest", &[json!({ "name": "inner", "propertyType": "Chest", "value": {} })])]).to_string();
    assert_says(&problems(&pack(&map, "", &[("propertytypes.json", &circle)])), &["hold each other in a circle"]);
}
