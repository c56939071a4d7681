//! The routes: the page, the mods' art and sounds, and the socket.

use std::sync::{Arc, mpsc};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, Request, State, WebSocketUpgrade};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::access::Access;
use super::socket;
use crate::server::client_files::client_file;
use crate::server::dispatcher::Message;
use crate::server::media::Assets;

/// Nothing inline runs, and nothing is fetched from elsewhere.
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    media-src 'self'; connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A mod's SVG, or a report of the lab, is inert even if it is opened as a page.
const ASSET_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";

#[derive(Clone)]
struct Shared {
    access: Arc<Access>,
    assets: Assets,
    dispatcher: mpsc::Sender<Message>,
}

pub(super) fn routes(access: Arc<Access>, assets: Assets, dispatcher: mpsc::Sender<Message>) -> Router {
    let shared = Shared { access, assets, dispatcher };
    Router::new()
        .route("/socket", get(upgrade))
        .route("/asset/{name}", get(asset))
        .fallback(get(page))
        .layer(from_fn_with_state(shared.clone(), guard))
        .with_state(shared)
}

async fn guard(State(shared): State<Shared>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    // A browser always names the origin of a socket, so only a program can leave it out.
    let own_page = text(header::ORIGIN).is_none_or(|origin| shared.access.is_own_origin(origin, host));
    if !shared.access.answers_to(host) || !own_page {
        return (StatusCode::FORBIDDEN, "Open the address that the server printed.").into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, PAGE_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn upgrade(State(shared): State<Shared>, uri: Uri, upgrade: WebSocketUpgrade) -> Response {
    let query = uri.query().unwrap_or_default();
    let (key, languages) = query.split_once("&languages=").unwrap_or((query, ""));
    let languages = languages.split(',').take(socket::MOST_LANGUAGES).map(str::to_owned).collect();
    let guest_key = (!shared.access.is_host(key)).then(|| key.to_owned());
    let most = if guest_key.is_some() { socket::MOST_REQUEST_BYTES } else { socket::MOST_UPLOAD_BYTES };
    upgrade
        .max_message_size(most)
        .max_frame_size(most)
        .on_upgrade(|link| socket::serve(link, guest_key, languages, shared.dispatcher))
}

async fn asset(State(shared): State<Shared>, Path(name): Path<String>) -> Response {
    let Some(bytes) = shared.assets.get(&name) else { return StatusCode::NOT_FOUND.into_response() };
    let headers = [
        (header::CONTENT_TYPE, media_type(&name)),
        (header::CONTENT_SECURITY_POLICY, ASSET_POLICY),
        // The name is a hash of the contents.
        (header::CACHE_CONTROL, "max-age=31536000, immutable"),
    ];
    (headers, Bytes::from_owner(bytes)).into_response()
}

async fn page(uri: Uri) -> Response {
    let path = Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    let Some(bytes) = client_file(path) else { return StatusCode::NOT_FOUND.into_response() };
    ([(header::CONTENT_TYPE, media_type(path))], bytes).into_response()
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        _ => crate::files::media_type(path).unwrap_or("application/octet-stream"),
    }
}
