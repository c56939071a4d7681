//! The browser client's server: a thin transport over a [`Session`](crate::session::Session).
//!
//! A match cannot leave its thread, so one thread, the dispatcher, owns it and takes messages from
//! a channel. Another runs HTTP and the WebSockets, and knows nothing of the game. Agents and
//! forecasts think on workers, each with a copy of the match.

mod access;
mod connection;
mod dispatcher;
mod http;
mod lobby;
mod media;
mod media_lint;
mod protocol;
mod save_list;
mod saves;
mod sheet;
mod socket;
mod table;
mod tiles;
mod worker;
mod workshop;

pub use media_lint::check_media;

use std::io;
use std::net::TcpListener;
use std::sync::{Arc, mpsc};

use crate::host::{Host, Player};
use crate::rules::{Diagnostic, Fault, Seat};
use access::Access;
use dispatcher::{Dispatcher, Message};

/// The port that is tried first when none is asked for.
const USUAL_PORT: u16 = 7420;

/// A server that has its port, and has not begun to answer.
pub struct Server {
    listener: TcpListener,
    access: Arc<Access>,
    dispatcher: Dispatcher,
    inbox: mpsc::Receiver<Message>,
}

impl Server {
    /// Listens on loopback, or on `listen`, where the host too needs a key. With no port given it
    /// takes the usual one, or any that is free. `public` is the origin at which a proxy
    /// passes guests on. `rewind` lets matches be undone past dice.
    ///
    /// # Errors
    /// If the address cannot be listened on.
    pub fn bind(listen: Option<&str>, port: Option<u16>, public: Option<&str>, rewind: bool) -> io::Result<Self> {
        let address = listen.unwrap_or("127.0.0.1");
        let listener = match port {
            Some(port) => TcpListener::bind((address, port)),
            None => TcpListener::bind((address, USUAL_PORT)).or_else(|_| TcpListener::bind((address, 0))),
        };
        let listener =
            listener.map_err(|error| io::Error::new(error.kind(), format!("cannot listen on {address}: {error}")))?;
        let access = Arc::new(Access::new(listener.local_addr()?, listen, public)?);
        let (sender, inbox) = mpsc::channel();
        Ok(Self { listener, dispatcher: Dispatcher::new(access.clone(), sender, rewind), access, inbox })
    }

    /// The address that the host opens.
    pub fn address(&self) -> String {
        self.access.host_link()
    }

    /// Opens a match, so that the page opens on it and not on the lobby.
    ///
    /// # Errors
    /// If the system gives no random numbers for the guests' links.
    pub fn open(&mut self, host: Host, guests: &[Seat]) -> Result<(), Fault> {
        self.dispatcher.open(host, guests)
    }

    /// Serves until the program ends.
    ///
    /// # Errors
    /// If the network thread cannot start.
    pub fn run(self) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        self.listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(self.listener) })?;
        let routes = http::routes(self.access, self.dispatcher.assets.clone(), self.dispatcher.sender.clone());
        // Messages are small and a player waits for each, so none is held back to fill a packet.
        let listener = axum::serve::ListenerExt::tap_io(listener, |stream| _ = stream.set_nodelay(true));
        std::thread::Builder::new().spawn(move || runtime.block_on(axum::serve(listener, routes).into_future()))?;
        self.dispatcher.run(&self.inbox);
        Ok(())
    }
}

/// Makes people of the players named `guest`, who join by a link, and returns their seats.
///
/// # Errors
/// If that leaves no seat for the host, who would then see what the guests hide from each other.
pub fn seat_guests(players: &mut [Player]) -> Result<Vec<Seat>, Fault> {
    let (has_seat, guest) = (players.contains(&Player::Human), Player::Agent("guest".into()));
    let mut seats = Vec::new();
    for (number, player) in (1..=u8::MAX).zip(players).filter(|seated| *seated.1 == guest) {
        *player = Player::Human;
        seats.push(Seat(number));
    }
    if has_seat || seats.is_empty() {
        Ok(seats)
    } else {
        Err(Diagnostic::new("a match with guests needs a seat for the host"))
    }
}
