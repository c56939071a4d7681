//! What the tests share: mods written inline, matches of them, and the program.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Output, Stdio};

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};
use turnwright::ai::Agent;
use turnwright::engine::{Holder, Match, Rejection};
use turnwright::files::{Bundled, Tree};
use turnwright::host::{Player, Start};
use turnwright::mods::{Mod, Pack, Selection};
use turnwright::rules::{PieceId, Problems, Scope, Value};

/// Property tests run the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A mod of these files, with a manifest that depends on `depends`.
pub fn inline_mod(id: &str, depends: &[&str], files: &[(&str, &str)]) -> Mod {
    let manifest = format!("id = {id:?}\nversion = \"1.0.0\"\ndepends = {depends:?}\n");
    let files = [("mod.toml", manifest.as_str())].into_iter().chain(files.iter().copied());
    Mod::new(Tree::in_memory(id, files)).unwrap()
}

/// A mod called `test` whose script is `lua`, with `tw` required on its first line.
pub fn script(depends: &[&str], lua: &str) -> Pack {
    let main = format!("local tw = require(\"@turnwright\") {lua}");
    Pack::of(vec![inline_mod("test", depends, &[("main.lua", &main)])], None).unwrap()
}

pub fn bundled(mods: &[&str]) -> Pack {
    Pack::gather(&Selection { mods: mods.iter().map(|&id| id.into()).collect(), map: None }).unwrap()
}

/// The bundled games, the examples that are games, and those written as a newcomer would.
pub fn every_game() -> Vec<String> {
    let folders = ["examples/mods", "tests/bench/games"].map(|folder| repository(folder).read_dir().unwrap());
    let mut others: Vec<_> = folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    others.extend(["cliffs", "othello", "parlour"].map(|name| repository("tests/fixtures").join(name)));
    others.sort();
    let names = Bundled::mod_ids().into_iter().chain(others.iter().map(|path| path.display().to_string()));
    names.filter(|name| turnwright::mods::find(name).unwrap()[0].is_game()).collect()
}

/// A match of a scenario, or of the default one, with the default AI's memory in every seat.
pub fn try_start(pack: &Pack, scenario: Option<&str>, seed: u64) -> Result<Match, Problems> {
    let loaded = pack.load()?;
    let mut start = Start { scenario: scenario.map(Into::into), seed, ..Start::default() };
    start.seat_by_default(&loaded.rules, Player::Agent("ai".into()), Player::Agent("ai".into()))?;
    let setup = start.setup(&loaded.rules)?;
    Ok(loaded.start(setup)?)
}

#[track_caller]
pub fn start(pack: &Pack, scenario: Option<&str>, seed: u64) -> Match {
    try_start(pack, scenario, seed).unwrap_or_else(|problems| panic!("{problems}"))
}

/// Why a pack does not load or start.
#[track_caller]
pub fn problems(pack: &Pack) -> String {
    try_start(pack, None, 0).err().expect("the mods should not have loaded").to_string()
}

/// The same state in a second VM.
pub fn copy(pack: &Pack, game: &Match) -> Match {
    let loaded = pack.load().unwrap();
    let saved = serde_json::to_string(&game.snapshot()).unwrap();
    loaded.restore(&serde_json::from_str(&saved).unwrap()).unwrap()
}

/// The Lua listings of a page of the docs, as one script.
pub fn lua_of(page: &str) -> String {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    text.split("\n```").filter_map(|listing| listing.strip_prefix("lua")).collect::<Vec<_>>().join("\n")
}

/// Runs the conformance suite, with its twin test, on some random matches.
#[track_caller]
pub fn assert_conforms(pack: &Pack, commands: u64) {
    let played = turnwright::lab::Conformance { seeds: 0..3, commands }.run(pack);
    assert!(played.unwrap_or_else(|problems| panic!("{problems}")) > 0);
}

/// Commands and questions by their text forms.
pub trait Playing {
    fn attempt(&mut self, command: &str) -> Result<Vec<String>, Rejection>;
    /// Plays a command, and returns the text of its events.
    fn give(&mut self, command: &str) -> Vec<String>;
    /// Why a command is rejected. It must leave the match as it was.
    fn rejection(&mut self, command: &str) -> String;
    fn legal(&mut self) -> Vec<String>;
    fn play_out(&mut self, agent: Agent, commands: usize);
    fn field(&mut self, piece: &str, name: &str) -> Value;
    fn health(&mut self, piece: &str) -> i64;
}

impl Playing for Match {
    fn attempt(&mut self, command: &str) -> Result<Vec<String>, Rejection> {
        let command = self.parse(command)?;
        self.play(&command)?;
        Ok(self.events().iter().filter_map(|event| self.word(event, None)).collect())
    }

    #[track_caller]
    fn give(&mut self, command: &str) -> Vec<String> {
        self.attempt(command).unwrap_or_else(|rejection| panic!("`{command}`: {rejection}"))
    }

    #[track_caller]
    fn rejection(&mut self, command: &str) -> String {
        let before = self.hash();
        let rejection = self.attempt(command).expect_err("the command should have been rejected");
        assert_eq!(self.hash(), before, "a rejected command changed the match");
        rejection.to_string()
    }

    fn legal(&mut self) -> Vec<String> {
        let commands: Vec<_> = self.options().unwrap().iter().collect();
        commands.iter().map(|command| self.text(command)).collect()
    }

    fn play_out(&mut self, agent: Agent, commands: usize) {
        for _ in 0..commands {
            if self.outcome().is_some() {
                break;
            }
            let command = agent.decide(self).unwrap_or_else(|fault| panic!("{fault}"));
            self.play(&command).unwrap_or_else(|rejection| panic!("{rejection}"));
        }
    }

    fn field(&mut self, piece: &str, name: &str) -> Value {
        let field = self.rules().fields.find(Scope::Piece, name).unwrap();
        self.get(Holder::Piece(PieceId::parse(piece).unwrap()), field).unwrap()
    }

    fn health(&mut self, piece: &str) -> i64 {
        self.hp(PieceId::parse(piece).unwrap()).unwrap()
    }
}

/// Asserts that a text has each of some parts, and shows it whole if not.
#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}

/// A scratch folder, which is also the home of the programs that run in it.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    /// Makes nonsense of a file but keeps its length and time, so that only reading it again would show.
    pub fn spoil_unnoticed(&self, path: &Path) {
        let before = self.0.path().join(path).metadata().unwrap();
        let mut file = std::fs::File::create(self.0.path().join(path)).unwrap();
        file.write_all(&vec![b'?'; before.len() as usize]).unwrap();
        file.set_modified(before.modified().unwrap()).unwrap();
    }

    /// Copies a folder of the repository to `path`.
    pub fn copy_in(&self, from: &str, path: &str) {
        for (name, bytes) in Tree::read(&repository(from)).unwrap().files() {
            self.write(&format!("{path}/{name}"), bytes);
        }
    }

    /// The program, with arguments that spaces separate.
    pub fn program(&self, arguments: &str) -> Command {
        // Tests that run in an emulator cannot start a program for the same processor without it.
        let emulator = std::env::var("TURNWRIGHT_TEST_EMULATOR").ok();
        let mut words = emulator.as_deref().into_iter().chain([env!("CARGO_BIN_EXE_turnwright")]);
        let mut command = Command::new(words.next().unwrap());
        command.args(words);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("TURNWRIGHT_HOME", self.path("home"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs the program to its end with some input. Returns its status, output and errors.
    pub fn run(&self, arguments: &str, input: &str) -> (i32, String, String) {
        let mut child = self.program(arguments).spawn().unwrap();
        // A program that fails at once does not read its input.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
        (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
    }

    /// Runs the program, which must succeed and print JSON.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Json {
        let (status, output, errors) = self.run(arguments, "");
        assert_eq!(status, 0, "{errors}");
        serde_json::from_str(&output).unwrap()
    }

    /// Starts `turnwright engine`.
    pub fn engine(&self, arguments: &str) -> Engine {
        let errors = self.path(".errors");
        let mut child = self
            .program(&format!("engine {arguments}"))
            .stderr(std::fs::File::create(&errors).unwrap())
            .spawn()
            .unwrap();
        Engine { errors, answers: BufReader::new(child.stdout.take().unwrap()), child }
    }
}

pub struct Engine {
    child: Child,
    errors: PathBuf,
    answers: BufReader<ChildStdout>,
}

impl Engine {
    /// The answer to a line; none if the program has ended.
    pub fn try_send(&mut self, line: &str) -> Option<Json> {
        writeln!(self.child.stdin.as_ref()?, "{line}").ok()?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer).ok()?;
        serde_json::from_str(&answer).ok()
    }

    #[track_caller]
    pub fn send(&mut self, line: &str) -> Json {
        self.try_send(line).unwrap_or_else(|| panic!("the engine did not answer: {:?}", self.exit()))
    }

    /// Waits for the program to end. Returns its status and its errors.
    pub fn exit(&mut self) -> (Option<i32>, String) {
        (self.child.wait().unwrap().code(), std::fs::read_to_string(&self.errors).unwrap())
    }

    /// The most memory that the program has held, where the system tells; else 0.
    pub fn peak_megabytes(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap_or_default();
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<u64>().ok())
            .unwrap_or(0)
            >> 10
    }

    /// Sends a request that must succeed.
    #[track_caller]
    pub fn ask(&mut self, request: Json) -> Json {
        let answer = self.send(&request.to_string());
        assert_eq!(answer["ok"], true, "{request}: {}", answer["error"].as_str().unwrap_or_default());
        answer
    }

    pub fn state(&mut self) -> Json {
        self.ask(json!({ "op": "state" }))
    }

    #[track_caller]
    pub fn give(&mut self, command: &str) -> Json {
        self.ask(json!({ "op": "do", "command": command }))["events"].take()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The start of a PNG file of this size, which is all of a picture that the runtime reads.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &width.to_be_bytes()[..], &height.to_be_bytes(), b"\x08\x06\0\0\0"].concat()
}

/// The same of a JPEG file.
pub fn jpeg(width: u16, height: u16) -> Vec<u8> {
    [b"\xff\xd8\xff\xc0\0\x0b\x08", &height.to_be_bytes()[..], &width.to_be_bytes(), b"\x01\x01\x11\0"].concat()
}
