//! The program's way to a page: HTTP and WebSockets, on a thread of their own that knows nothing of the game.

mod access;
mod http;
mod socket;

use std::io;
use std::net::TcpListener;
use std::sync::{Arc, mpsc};

use super::dispatcher::{Dispatcher, Message, Settings};
use crate::files::Bundled;
use crate::host::Host;
use crate::rules::{Fault, Seat};
use access::Access;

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
        let settings =
            Settings { links: access.links.clone(), rewind, usual: vec![Bundled::default_game()], errands: None };
        Ok(Self { listener, dispatcher: Dispatcher::new(settings, sender), access, inbox })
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
    pub fn run(mut self) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        self.listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(self.listener) })?;
        let routes = http::routes(self.access, self.dispatcher.assets.clone(), self.dispatcher.sender.clone());
        // Messages are small and a player waits for each, so none is held back to fill a packet.
        let listener = axum::serve::ListenerExt::tap_io(listener, |stream| _ = stream.set_nodelay(true));
        std::thread::Builder::new().spawn(move || runtime.block_on(axum::serve(listener, routes).into_future()))?;
        self.inbox.iter().for_each(|message| self.dispatcher.take(message));
        Ok(())
    }
}
