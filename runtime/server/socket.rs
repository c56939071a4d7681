//! One WebSocket: carries requests to the dispatcher and its messages back, within limits.

#![expect(clippy::disallowed_methods, reason = "limits the rate of requests")]

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket, close_code};
use tokio::sync::Semaphore;

use super::dispatcher::Message;
use super::protocol::{Envelope, Request};

pub(super) const MOST_REQUEST_BYTES: usize = 8 << 10;
pub(super) const MOST_PACK_BYTES: usize = 64 << 20;
pub(super) const MOST_LANGUAGES: usize = 16;
/// A page may send a request this often, and this many at once.
const REQUEST_EVERY: Duration = Duration::from_millis(5);
const BURST: u32 = 400;
/// A page that leaves this many messages unread is dropped, and catches up when it reconnects.
const MOST_UNREAD: usize = 256;

pub(super) async fn serve(
    mut link: WebSocket,
    guest_key: Option<String>,
    languages: Vec<String>,
    dispatcher: mpsc::Sender<Message>,
) {
    static VISITS: AtomicU64 = AtomicU64::new(0);
    let connection = VISITS.fetch_add(1, Ordering::Relaxed);
    let (outbox, mut outgoing) = tokio::sync::mpsc::channel(MOST_UNREAD);
    _ = dispatcher.send(Message::Arrived { connection, guest_key, languages, outbox });
    // The next request is read when the dispatcher has taken up the last, so that no page can bury it.
    let turn = Arc::new(Semaphore::new(1));
    let mut paid_until = Instant::now();
    let complaint = loop {
        let incoming = async { (turn.clone().acquire_owned().await, link.recv().await) };
        let (permit, frame) = tokio::select! {
            text = outgoing.recv() => match text {
                Some(text) => if link.send(Frame::text(text)).await.is_ok() { continue } else { break None },
                None => break None,
            },
            received = incoming => match received {
                (Ok(permit), Some(Ok(frame))) => (permit, frame),
                _ => break None,
            },
        };
        paid_until = paid_until.max(Instant::now()) + REQUEST_EVERY;
        if paid_until > Instant::now() + REQUEST_EVERY * BURST {
            break Some("too many requests");
        }
        let envelope = match frame {
            Frame::Text(text) if text.len() > MOST_REQUEST_BYTES => break Some("the request is too long"),
            Frame::Text(text) => Envelope::read(&text),
            Frame::Binary(zip) => Envelope { id: 0, request: Ok(Request::Install(zip.into())) },
            Frame::Ping(_) | Frame::Pong(_) => continue,
            Frame::Close(_) => break None,
        };
        _ = dispatcher.send(Message::Asked { connection, envelope, permit });
    };
    _ = dispatcher.send(Message::Left { connection });
    let reason = complaint.map(|reason| CloseFrame { code: close_code::POLICY, reason: reason.into() });
    _ = link.send(Frame::Close(reason)).await;
}
