//! The HTTP server: the page's files, the WebSocket, and records that are too large for that.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use plyforge::Engine;
use plyforge_page::Page;
use plyforge_session::GameFolder;
use tokio::sync::Semaphore;

use crate::connection;
use crate::guard::{self, Guard};
use crate::host::Host;
use crate::pool::{BlockingPool, StopOnDrop};

const MAX_TABS: usize = 128;
/// `web/page/socket.js` has this figure too.
const MAX_MESSAGE_BYTES: usize = 1 << 20;
/// `web/page/records.js` has this figure too.
const MAX_UPLOAD_MB: usize = 64;
const UPLOADS_AT_ONCE: usize = 2;
const UPLOAD_TIME: Duration = Duration::from_secs(60);
const MEDIA_TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

struct Shared {
    host: Arc<Host>,
    tabs: Arc<Semaphore>,
    /// Taken before a body is read, so that it bounds the memory too.
    uploads: Semaphore,
    readers: BlockingPool,
}

/// The server of the board, which has its port but does not answer yet.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    guard: Guard,
}

impl Server {
    /// Takes a port; any free one if it is 0.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        Ok(Self { listener, address, guard: Guard::new(address)? })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The address to open on this machine. Off loopback it holds the access token.
    pub fn url(&self) -> String {
        let mut address = self.address;
        match address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        match self.guard.token() {
            Some(token) => format!("http://{address}/?token={token}"),
            None => format!("http://{address}/"),
        }
    }

    /// Answers until the process ends. Games are saved in the user's data folder.
    pub fn run(self) -> io::Result<()> {
        let shared = Shared {
            host: Arc::new(Host::new(GameFolder::from_env())),
            tabs: Arc::new(Semaphore::new(MAX_TABS)),
            uploads: Semaphore::new(UPLOADS_AT_ONCE),
            readers: BlockingPool::new(UPLOADS_AT_ONCE),
        };
        let router = Router::new()
            .route("/socket", get(socket))
            .fallback(get(file).post(upload))
            .layer(middleware::from_fn_with_state(Arc::new(self.guard), guard::protect))
            .with_state(Arc::new(shared));
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().thread_stack_size(Engine::STACK_BYTES).build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Small messages must not wait to be joined by more.
            axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router).await
        })
    }
}

async fn file(uri: Uri) -> Response {
    let wanted = uri.path().strip_prefix('/').filter(|it| !it.is_empty()).unwrap_or("index.html");
    let media = MEDIA_TYPES.into_iter().find(|(ending, _)| wanted.ends_with(ending));
    // Only a name from the list is opened, never the request's own text.
    let file = Page::iter().find(|name| name == wanted).and_then(|name| Page::get(&name));
    match media.zip(file) {
        Some(((_, media), file)) => ([(header::CONTENT_TYPE, media)], file.data).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page.").into_response(),
    }
}

async fn socket(State(shared): State<Arc<Shared>>, upgrade: WebSocketUpgrade) -> Response {
    let Ok(permit) = shared.tabs.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "too many tabs are open").into_response();
    };
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(async move |socket| {
        connection::serve(shared.host.clone(), socket).await;
        drop(permit);
    })
}

async fn upload(State(shared): State<Arc<Shared>>, uri: Uri, body: Body) -> Response {
    let _permit = shared.uploads.acquire().await;
    let read = axum::body::to_bytes(body, MAX_UPLOAD_MB << 20);
    let bytes = match tokio::time::timeout(UPLOAD_TIME, read).await {
        Ok(Ok(bytes)) => bytes,
        Ok(Err(_)) => {
            let refusal = format!("a file may have up to {MAX_UPLOAD_MB} MB");
            return (StatusCode::PAYLOAD_TOO_LARGE, refusal).into_response();
        }
        Err(_) => return (StatusCode::REQUEST_TIMEOUT, "the file did not arrive").into_response(),
    };
    let stop_on_drop = StopOnDrop::default();
    let stop = stop_on_drop.0.clone();
    let dispatcher = shared.host.dispatcher();
    let answer = move || {
        let name = uri.path().trim_start_matches('/');
        dispatcher.upload(name, uri.query().unwrap_or_default(), &bytes, &stop)
    };
    match shared.readers.run(answer).await {
        Ok(json) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        Err(refusal) => (StatusCode::UNPROCESSABLE_ENTITY, refusal).into_response(),
    }
}
