//! Games in the browser: an HTTP server for the page in `engine/page`.
//!
//! A [`table::Table`] is a match that waits for clicks. What a seat is sent comes only from its
//! view and from what the game narrates for it, by way of [`playback::Playback`].

mod agents;
mod api;
mod assets;
mod coach;
mod connections;
mod frame;
mod guard;
mod keys;
mod limits;
mod listing;
mod order;
mod playback;
mod progress;
mod refusal;
mod runs;
mod table;
mod table_file;
mod tables;

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::num::NonZero;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::job::Job;
use crate::registry::Registry;
use guard::Guard;
use refusal::{Answer, Refusal};
use tables::Tables;

/// Where to listen, and how to deal.
pub(crate) struct Settings {
    pub host: String,
    pub port: u16,
    /// Makes the deals repeat. Without it, nobody can predict them.
    pub seed: Option<u64>,
    /// How many agents may think at once.
    pub threads: Option<usize>,
}

/// A server that has its port, and has yet to answer.
pub(crate) struct Server {
    listener: TcpListener,
    address: SocketAddr,
    state: Arc<AppState>,
}

/// What all requests share.
struct AppState {
    games: Registry,
    guard: Guard,
    tables: Tables,
    coach: coach::Coach,
}

impl Server {
    pub fn bind(games: &Registry, settings: &Settings) -> Result<Self> {
        let Settings { host, port, .. } = settings;
        let cannot_listen = |cause| {
            Error::usage(format!(
                "cannot listen on {host}, port {port}: {cause}; choose another --port (0 picks a free one), or a --host of this computer"
            ))
        };
        let listener = TcpListener::bind((host.as_str(), *port)).map_err(cannot_listen)?;
        listener.set_nonblocking(true).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let state = AppState {
            games: games.clone(),
            guard: Guard::new(host, address.ip())?,
            tables: Tables::new(games, settings.seed, settings.threads.unwrap_or_else(cores)),
            coach: coach::Coach::new(),
        };
        Ok(Self { listener, address, state: Arc::new(state) })
    }

    /// Whether other devices can reach it.
    pub fn is_shared(&self) -> bool {
        self.state.guard.is_shared
    }

    /// The address for the host to open.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(network_address());
        }
        format!("http://{address}/#/host/{}", self.state.guard.host_key)
    }

    /// Answers requests until the process ends.
    pub fn run(self) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(limits::STACK_BYTES)
            .build();
        runtime
            .and_then(|it| it.block_on(connections::accept(self.listener, api::router(self.state))))
            .map_err(|cause| Error::failure(format!("cannot serve: {cause}")))
    }
}

/// This computer's likeliest address on the local network. Home routers hand out `192.168.*`, while
/// containers and VPNs tend to take the other private ranges.
fn network_address() -> IpAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) if !address.is_loopback() => Some(address),
        _ => None,
    });
    let likeliest = addresses.min_by_key(|it| (!it.is_private(), it.octets()[0] != 192));
    likeliest.unwrap_or(std::net::Ipv4Addr::LOCALHOST).into()
}

/// Does `work` on a thread of its own, so that other requests go on.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> Answer<T> + Send + 'static) -> Answer<T> {
    let panicked = |_| Refusal::from(Error::failure("the game crashed: see Parlor's terminal"));
    // Rules that are written in Python tell their faults to the job.
    tokio::task::spawn_blocking(|| Job::new().enter(|| Ok(work()))?).await.map_err(panicked)?
}
