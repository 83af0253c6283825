//! Accepting connections, up to a limit.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::Interest;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

use super::{Refusal, limits};

/// Connections past the limit that are kept just long enough to be told so. Any more are dropped.
const TURNED_AWAY: usize = 32;
const TIME_TO_BE_TURNED_AWAY: Duration = Duration::from_secs(2);
const HEAD_BYTES: usize = 64 << 10;

pub(super) async fn accept(listener: std::net::TcpListener, router: Router) -> io::Result<()> {
    let listener = TcpListener::from_std(listener)?;
    let places = Arc::new(Semaphore::new(limits::CONNECTIONS));
    let doorstep = Arc::new(Semaphore::new(TURNED_AWAY));
    let full = Router::new().fallback(async || {
        let most = limits::CONNECTIONS;
        Refusal::busy(format!("Parlor has {most} connections, which is its limit: try again soon"))
    });
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely there are no file handles left, until a connection closes.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).max_buf_size(HEAD_BYTES);
        let (permit, router) = if let Ok(permit) = places.clone().try_acquire_owned() {
            http.header_read_timeout(limits::REQUEST_TIME);
            (permit, router.clone())
        } else if let Ok(permit) = doorstep.clone().try_acquire_owned() {
            http.header_read_timeout(TIME_TO_BE_TURNED_AWAY).keep_alive(false);
            (permit, full.clone())
        } else {
            continue;
        };
        // Failing that, answers are only a little slower.
        let _ = stream.set_nodelay(true);
        let Ok((stream, watched)) = twice(stream) else { continue };
        let serving = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router));
        tokio::spawn(async move {
            // A broken connection concerns only its client, which will connect again.
            tokio::select! {
                biased;
                _ = serving => {}
                () = hang_up(&watched) => {}
            }
            drop(permit);
        });
    }
}

fn twice(stream: TcpStream) -> io::Result<(TcpStream, TcpStream)> {
    let stream = stream.into_std()?;
    Ok((TcpStream::from_std(stream.try_clone()?)?, TcpStream::from_std(stream)?))
}

/// Waits until the client has gone. hyper misses that while it holds bytes that follow a request.
async fn hang_up(stream: &TcpStream) {
    while stream.ready(Interest::READABLE).await.is_ok_and(|ready| !ready.is_read_closed()) {
        // The bytes are hyper's to read. This only waits for the next event.
        let _ =
            stream.try_io(Interest::READABLE, || Err::<(), _>(io::ErrorKind::WouldBlock.into()));
    }
}
