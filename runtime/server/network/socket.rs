//! One WebSocket: carries requests to the dispatcher and its messages back, within limits.

#![expect(clippy::disallowed_methods, reason = "limits the rate of requests, and silence")]

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket, close_code};
use tokio::sync::Semaphore;

use crate::server::dispatcher::Message;
use crate::server::protocol::{Envelope, Push, Request};

pub(super) const MOST_REQUEST_BYTES: usize = 8 << 10;
/// A request of the workshop can hold a whole map.
const MOST_WORKSHOP_BYTES: usize = 8 << 20;
/// A file, and the line before it.
pub(super) const MOST_UPLOAD_BYTES: usize = (64 << 20) + MOST_REQUEST_BYTES;
pub(super) const MOST_LANGUAGES: usize = 16;
/// A page may send a request this often, and this many at once.
const REQUEST_EVERY: Duration = Duration::from_millis(5);
const BURST: u32 = 400;
/// A page that leaves this many messages unread is dropped, and catches up when it reconnects.
const MOST_UNREAD: usize = 256;
const HEARTBEAT_EVERY: Duration = Duration::from_secs(5);
/// A page that answers no ping for so long has gone, though nothing may ever say so.
const LONGEST_SILENCE: Duration = Duration::from_secs(20);

pub(super) async fn serve(
    mut link: WebSocket,
    guest_key: Option<String>,
    languages: Vec<String>,
    dispatcher: mpsc::Sender<Message>,
) {
    static VISITS: AtomicU64 = AtomicU64::new(0);
    let connection = VISITS.fetch_add(1, Ordering::Relaxed);
    let (outbox, mut outgoing) = tokio::sync::mpsc::channel(MOST_UNREAD);
    let outbox = Box::new(move |text| outbox.try_send(text).is_ok());
    _ = dispatcher.send(Message::Arrived { connection, guest_key, languages, outbox });
    // The next request is read when the dispatcher has taken up the last, so that no page can bury it.
    let turn = Arc::new(Semaphore::new(1));
    let (mut paid_until, mut last_heard) = (Instant::now(), Instant::now());
    let mut heartbeat = tokio::time::interval(HEARTBEAT_EVERY);
    heartbeat.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    heartbeat.reset();
    let complaint = loop {
        let incoming = async { (turn.clone().acquire_owned().await, link.recv().await) };
        let (permit, frame) = tokio::select! {
            text = outgoing.recv() => match text {
                Some(text) => if send(&mut link, Frame::text(text)).await { continue } else { break None },
                None => break None,
            },
            _ = heartbeat.tick() => {
                // While the dispatcher has its request, the page is not being listened to.
                if turn.available_permits() == 0 {
                    last_heard = Instant::now();
                }
                // A browser answers a ping even for a tab that sleeps, but does not show it to the page.
                let is_alive = last_heard.elapsed() < LONGEST_SILENCE
                    && send(&mut link, Frame::Ping(Vec::new().into())).await
                    && send(&mut link, Frame::text(Push::Heartbeat.to_text())).await;
                if is_alive { continue } else { break None }
            },
            received = incoming => match received {
                (Ok(permit), Some(Ok(frame))) => (permit, frame),
                _ => break None,
            },
        };
        last_heard = Instant::now();
        paid_until = paid_until.max(Instant::now()) + REQUEST_EVERY;
        if paid_until > Instant::now() + REQUEST_EVERY * BURST {
            break Some("too many requests");
        }
        let envelope = match frame {
            Frame::Text(text) => match read(&text) {
                Some(envelope) => envelope,
                None => break Some("the request is too long"),
            },
            Frame::Binary(upload) => Envelope::read_upload(&upload),
            Frame::Ping(_) | Frame::Pong(_) => continue,
            Frame::Close(_) => break None,
        };
        _ = dispatcher.send(Message::Asked { connection, envelope, permit: Box::new(permit) });
    };
    _ = dispatcher.send(Message::Left { connection });
    let reason = complaint.map(|reason| CloseFrame { code: close_code::POLICY, reason: reason.into() });
    send(&mut link, Frame::Close(reason)).await;
}

/// None if it is too long. Only the host's socket lets in a long one at all.
fn read(text: &str) -> Option<Envelope> {
    let envelope = (text.len() <= MOST_WORKSHOP_BYTES).then(|| Envelope::read(text))?;
    (text.len() <= MOST_REQUEST_BYTES || matches!(envelope.request, Ok(Request::Workshop { .. }))).then_some(envelope)
}

/// False if the page has gone, or takes nothing in.
async fn send(link: &mut WebSocket, frame: Frame) -> bool {
    matches!(tokio::time::timeout(LONGEST_SILENCE, link.send(frame)).await, Ok(Ok(())))
}
