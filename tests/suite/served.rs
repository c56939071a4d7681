//! A running `turnwright play`, and the socket of one of its pages.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value as Json, json};
use tungstenite::{Message, WebSocket};

use crate::support::Folder;

pub struct Server {
    pub child: Child,
    /// The host's link, and the address and port in it.
    pub link: String,
    pub address: String,
    pub folder: Folder,
}

impl Server {
    pub fn start(arguments: &str) -> Self {
        Self::start_in(Folder::new(), arguments)
    }

    pub fn start_in(folder: Folder, arguments: &str) -> Self {
        let mut child = folder.program(&format!("play --no-open --port 0 {arguments}")).spawn().unwrap();
        let Some(Ok(link)) = BufReader::new(child.stdout.take().unwrap()).lines().next() else {
            panic!("no address: {}", String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr));
        };
        Self { child, address: link.split('/').nth(2).unwrap().into(), link, folder }
    }

    pub fn get(&self, path: &str, headers: &str) -> String {
        let (mut stream, mut response) = (TcpStream::connect(&self.address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    pub fn open(&self, link: &str) -> Page {
        let url = format!("ws://{}/socket?{}", self.address, link.split_once('#').map_or("", |parts| parts.1));
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        Page { socket: tungstenite::client(url, stream).unwrap().0, heard: Vec::new() }
    }

    pub fn host(&self) -> Page {
        self.open(&self.link)
    }

    /// The host, and the guest of seat 2.
    pub fn pair(&self) -> (Page, Page) {
        let mut host = self.host();
        let guest = self.open(host.state()["seats"][1]["link"].as_str().unwrap());
        (host, guest)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub struct Page {
    pub socket: WebSocket<TcpStream>,
    pub heard: Vec<Json>,
}

impl Page {
    /// The next message of a type; none if the server closes the socket first.
    pub fn next(&mut self, sort: &str) -> Option<Json> {
        loop {
            let text = match self.socket.read().ok()? {
                Message::Text(text) if sort == "heartbeat" || text != r#"{"type":"heartbeat"}"# => text,
                Message::Text(_) | Message::Ping(_) => continue,
                _ => return None,
            };
            self.heard.push(serde_json::from_str(&text).unwrap());
            if let Some(message) = self.heard.last().filter(|message| message["type"] == sort) {
                return Some(message.clone());
            }
        }
    }

    pub fn request(&mut self, request: &Json) -> Json {
        self.socket.send(Message::text(request.to_string())).unwrap();
        self.next("reply").unwrap()
    }

    pub fn upload(&mut self, name: &str, bytes: &[u8]) -> Json {
        let request = format!("{}\n", json!({ "op": "upload", "name": name }));
        self.socket.send(Message::binary([request.as_bytes(), bytes].concat())).unwrap();
        self.next("reply").unwrap()
    }

    /// The latest state. A reply comes after all that was sent before its request.
    pub fn state(&mut self) -> Json {
        self.request(&json!({ "op": "shown", "state": 0 }));
        self.heard.iter().rfind(|message| message["type"] == "state").unwrap().clone()
    }

    pub fn ask(&mut self, ask: Json) -> Json {
        let state = self.state()["number"].take();
        self.request(&json!({ "op": "at", "state": state, "ask": ask }))
    }

    pub fn saves(&mut self) -> Json {
        self.request(&json!({ "op": "saves", "search": "", "count": 9 }))["ok"].take()
    }

    pub fn play(&mut self, command: &str) -> Json {
        self.ask(json!({ "play": { "command": command } }))["error"].take()
    }
}
