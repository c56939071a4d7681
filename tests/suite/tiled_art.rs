//! The pictures of Tiled's maps. `tmxrasterizer` draws tiles, objects and orientations in these places too.

use std::sync::Arc;

use base64::Engine;
use serde_json::json;
use turnwright::mods::{CustomMap, Pack};
use turnwright::rules::Map;

use crate::support::{Folder, assert_says, inline_mod, jpeg, png};

const SQUARE: &str = "orientation='orthogonal' tilewidth='16' tileheight='16'";
const SHEET: &str = "tilewidth='16' tileheight='16'><image source='t.png'/>";

/// A map of 2 by 2 with the tiles 1, 2, 1, 1, and then more layers. `tileset` starts within its tag.
fn tmx(attributes: &str, tileset: &str, more: &str) -> String {
    let terrain = "<properties><property name='terrain' value='plain'/></properties>";
    let ground = format!("<layer name='g' width='2' height='2'>{terrain}<data encoding='csv'>1,2,1,1</data></layer>");
    format!("<map width='2' height='2' {attributes}><tileset firstgid='1' {tileset}</tileset>{ground}{more}</map>")
}

fn load(map: &str, images: &[(&str, Vec<u8>)]) -> Arc<Map> {
    let files = [("a.tmx", map.as_bytes())].into_iter().chain(images.iter().map(|(name, bytes)| (*name, &bytes[..])));
    let pack = Pack::of(vec![inline_mod("test", &["skirmish"], &[])], Some(CustomMap::in_memory("a.tmx", files)));
    let rules = pack.unwrap().load().unwrap_or_else(|problems| panic!("{problems}")).rules;
    rules.map(rules.game.scenario).clone()
}

/// The transforms of one layer's sprites, in the order in which they are drawn.
fn transforms(map: &Map, layer: usize) -> Vec<[f64; 6]> {
    let art = map.art.as_ref().unwrap();
    let rounded = |number: f64| (number * 1000.0).round() / 1000.0;
    art.sprites(&art.layers[layer], map.board.width()).map(|sprite| sprite.transform.map(rounded)).collect()
}

fn corners(map: &Map, layer: usize) -> Vec<[f64; 2]> {
    transforms(map, layer).into_iter().map(|[.., x, y]| [x, y]).collect()
}

#[test]
fn an_image_tells_its_own_type_and_size() {
    let embedded = format!(
        "<image format='png'><data encoding='base64'>{}</data></image>",
        base64::engine::general_purpose::STANDARD.encode(png(32, 16))
    );
    let cases = [
        ("<image source='t.jpg'/>", "t.jpg", jpeg(32, 16), "image/jpeg"),
        ("<image source='t.png'/>", "t.png", jpeg(32, 16), "image/jpeg"),
        ("<image source='t.png' width='16' height='32'/>", "t.png", png(32, 16), "image/png"),
        ("<image source='t.svg'/>", "t.svg", b"<svg width='32px' height='16'/>".to_vec(), "image/svg+xml"),
        (&embedded, "unused.png", Vec::new(), "image/png"),
    ];
    for (image, name, bytes, media_type) in cases {
        let map = load(&tmx(SQUARE, &format!("tilewidth='16' tileheight='16'>{image}"), ""), &[(name, bytes)]);
        let art = map.art.as_ref().expect(image);
        assert_eq!((art.images[0].media_type, art.tiles[&2].source), (media_type, [16, 0, 16, 16]), "{image}");
    }
}

#[test]
fn tiles_are_drawn_in_the_maps_order_and_at_their_tilesets_size() {
    let image = [("t.png", png(128, 32))];
    let backwards = load(&tmx(&format!("{SQUARE} renderorder='left-up'"), SHEET, ""), &image);
    assert_eq!(corners(&backwards, 0), [[16.0, 16.0], [0.0, 16.0], [16.0, 0.0], [0.0, 0.0]]);
    let large = |attributes: &str| {
        let tileset = format!("{attributes} tilewidth='64' tileheight='32'><image source='t.png'/>");
        transforms(&load(&tmx(SQUARE, &tileset, ""), &image), 0)[1]
    };
    assert_eq!(large(""), [1.0, 0.0, 0.0, 1.0, 16.0, -16.0]);
    assert_eq!(large("tilerendersize='grid'"), [0.25, 0.0, 0.0, 0.5, 16.0, 0.0]);
    assert_eq!(large("tilerendersize='grid' fillmode='preserve-aspect-fit'"), [0.25, 0.0, 0.0, 0.25, 16.0, 4.0]);
}

#[test]
fn tile_objects_and_image_layers_are_drawn_but_pieces_are_not() {
    let more = "<objectgroup offsetx='1'>
         <object gid='1' x='8' y='30' width='32' height='16'/><object gid='2' x='4' y='16' rotation='90'/>
         <object gid='1' y='16' visible='0'/><object gid='1' type='wolf' y='16'/>
        </objectgroup><imagelayer offsetx='3' offsety='5'><image source='t.png'/></imagelayer>";
    let map = load(&tmx(SQUARE, SHEET, more), &[("t.png", png(32, 16))]);
    assert_eq!(transforms(&map, 1), [[0.0, 1.0, -1.0, 0.0, 21.0, 16.0], [2.0, 0.0, 0.0, 1.0, 9.0, 14.0]]);
    assert_eq!(corners(&map, 2), [[3.0, 5.0]]);
}

#[test]
fn isometric_tiles_lie_on_diamonds_from_back_to_front() {
    let (tileset, image) = ("tilewidth='32' tileheight='32'><image source='t.png'/>", [("t.png", png(64, 32))]);
    let tree = "<objectgroup><object gid='1' x='32' y='16'/></objectgroup>";
    let map = load(&tmx("orientation='isometric' tilewidth='32' tileheight='16'", tileset, tree), &image);
    assert_eq!(corners(&map, 0), [[16.0, -16.0], [0.0, -8.0], [32.0, -8.0], [16.0, 0.0]]);
    assert_eq!(corners(&map, 1), [[32.0, -8.0]]);
    let tiling = map.art.as_ref().unwrap().tiling;
    assert_eq!([(1, 0), (0, 1)].map(|cell| tiling.position(tiling.centre(cell))), [(1, 0), (0, 1)]);
    let staggered = "orientation='staggered' staggeraxis='y' staggerindex='odd' tilewidth='32' tileheight='16'";
    assert_eq!(
        corners(&load(&tmx(staggered, tileset, ""), &image), 0),
        [[0.0, -16.0], [32.0, -16.0], [16.0, -8.0], [48.0, -8.0]]
    );
}

#[test]
fn a_transparent_colour_is_taken_out_of_the_picture() {
    let folder = Folder::new();
    let map = tmx(SQUARE, &SHEET.replace("source", "trans='ff0001' source"), "");
    assert_eq!(load(&map, &[("t.png", png(32, 16))]).art.as_ref().unwrap().images[0].transparent, Some([255, 0, 1]));
    folder.write("a.tmx", map);
    folder.write("t.png", png(32, 16));
    assert_eq!(folder.run("map render a.tmx -o a.svg", "").0, 0);
    assert_says(
        &folder.read("a.svg"),
        &["<g filter=\"url(#k0)\">", "1 1 0\"/><feFuncG type=\"discrete\" tableValues=\"0 1 1"],
    );
}

#[test]
fn what_is_not_drawn_is_named() {
    let folder = Folder::new();
    let tileset = format!("{SHEET}<tile id='0'><animation><frame tileid='1' duration='90'/></animation></tile>");
    let more = "<group name='far' parallaxx='0.5'><imagelayer><image source='t.png'/></imagelayer></group>
        <imagelayer><image source='sky.png'/></imagelayer><imagelayer visible='0'><image source='sketch.png'/></imagelayer>
        <objectgroup><object><text>Here be dragons</text></object></objectgroup>";
    folder.write("a.tmx", tmx(SQUARE, &tileset, more).replace("name='g'", "name='g' tintcolor='#ff0000'"));
    folder.write("t.png", png(32, 16));
    let info = folder.json("map info a.tmx --json");
    let expected = json!([
        "animations are not drawn: a tile shows its first frame",
        "text objects are not drawn",
        "the image `sky.png` is missing, or is not a type that browsers show",
        "the parallax of the layer `far` is not drawn",
        "the tint of the layer `g` is not drawn",
    ]);
    assert_eq!((&info["art"], &info["not_drawn"]), (&json!(true), &expected));
    assert_says(&folder.run("map render a.tmx -o a.svg", "").2, &["a.tmx:2", "sky.png"]);
    folder.write("t.png", png(16, 16));
    let info = folder.json("map info a.tmx --json");
    assert_eq!(info["art"], false);
    assert_says(&info["not_drawn"].to_string(), &["the tile 1 of this tileset lies outside its image"]);
}
