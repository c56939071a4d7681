//! The tutorials, followed as they are written.
//!
//! A listing that starts with a comment naming a file is that file, or goes at its end. In a `console`
//! listing, `$` starts a command and a prompt its input; the other lines must be in its output, with `…` for anything.

use crate::support::{Folder, repository};

fn follow(page: &str) -> usize {
    let (folder, mut commands) = (Folder::new(), 0);
    let text = std::fs::read_to_string(repository(page)).unwrap();
    for listing in text.split("\n```").skip(1).step_by(2) {
        let (language, body) = listing.split_once('\n').unwrap();
        if language == "console" {
            commands +=
                format!("\n{body}").split("\n$ turnwright ").skip(1).map(|session| run(&folder, session)).count();
            continue;
        }
        let (comment, contents) = body.split_once('\n').unwrap();
        let name = comment.trim_start_matches(['-', '#', ' ']);
        match name.strip_suffix(", at the end") {
            Some(name) => folder.write(name, format!("{}\n{contents}\n", folder.read(name))),
            None => folder.write(name, format!("{contents}\n")),
        }
    }
    commands
}

fn run(folder: &Folder, session: &str) {
    let mut lines = session.lines();
    let arguments = lines.next().unwrap();
    let (typed, expected): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("seat "));
    let input: String = typed.iter().flat_map(|line| [line.split_once("> ").unwrap().1, "\n"]).collect();
    let (status, output, errors) = folder.run(arguments, &input);
    let output = output + &errors;
    assert_eq!(status, i32::from(session.contains("\nerror")), "{arguments}\n{output}");
    for line in expected {
        let pattern = wildmatch::WildMatch::new(&format!("*{}*", line.trim().replace('…', "*")));
        assert!(output.lines().any(|line| pattern.matches(line)), "`{arguments}` does not print {line:?}:\n{output}");
    }
}

#[test]
fn the_first_mod() {
    assert!(follow("docs/tutorial.md") > 8);
}

#[test]
fn a_new_game() {
    assert!(follow("docs/tutorial-game.md") > 4);
}

#[test]
fn the_workbench() {
    assert!(follow("docs/workbench.md") > 2);
}
