//! Saves going in and out of the lobby as files.

use serde_json::{Value as Json, json};

use crate::served::{Page, Server};
use crate::support::{assert_says, repository};

fn download(page: &mut Page, name: &Json) -> String {
    page.request(&json!({ "op": "download_save", "name": name }))["ok"].as_str().unwrap().into()
}

#[test]
fn an_upload_takes_the_place_of_no_other_save() {
    let server = Server::start("tic_tac_toe --seats human,human");
    let mut host = server.host();
    let texts = ["mark 0,0", "mark 1,1"].map(|command| {
        host.play(command);
        let name = host.request(&json!({ "op": "save" }))["ok"].take();
        download(&mut host, &name)
    });
    let as_mailed = format!("\u{feff}{}", texts[0].replace('\n', "\r\n"));
    for (name, text, kept_as, commands) in [
        ("mine.save", &texts[0], "mine.save", 1),
        ("mine.save", &texts[1], "mine-2.save", 2),
        ("mine.save", &texts[1], "mine-2.save", 2),
        ("mailed.save.txt", &as_mailed, "mailed.save", 1),
        ("../../out.save", &texts[1], "uploaded.save", 2),
    ] {
        assert_eq!(host.upload(name, text.as_bytes())["ok"]["save"], kept_as);
        assert_eq!(&download(&mut host, &json!(kept_as)), text);
        host.request(&json!({ "op": "load", "name": kept_as }));
        assert_eq!(host.state()["length"], commands);
    }
    let outside = host.request(&json!({ "op": "download_save", "name": "../saves/mine.save" }));
    assert_eq!(outside["error"], "that save is no longer there");
}

#[test]
fn a_file_that_is_no_whole_save_is_refused_by_name() {
    let server = Server::start("");
    let mut host = server.host();
    let mut olds = repository("tests/fixtures/saves/format-1").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let old =
        std::fs::read_to_string(olds.find(|path| path.extension().is_some_and(|it| it == "save")).unwrap()).unwrap();
    for (bytes, cause) in [
        (String::new(), "old.save is not a Turnwright save"),
        (old.replacen("\"seed\"", "\"sead\"", 1), "old.save is damaged at line"),
        (old.lines().next().unwrap().into(), "old.save is damaged: it ends before the match's start"),
    ] {
        assert_says(host.upload("old.save", bytes.as_bytes())["error"].as_str().unwrap(), &[cause]);
    }
    assert_eq!(host.saves()["saves"], json!([]));
    assert_eq!(host.upload("old.save", old.as_bytes())["ok"]["save"], "old.save");
}
