//! The routes. They are the page's own, and may change with it.

mod host;
mod seat;

use std::sync::Arc;

use axum::Router;
use axum::middleware::{from_fn_with_state, map_response};
use axum::routing::{delete, get, post};
use serde::Deserialize;

use super::{AppState, assets, guard};

/// The query of a request for part of a long list.
#[derive(Deserialize)]
struct Paging {
    from: usize,
}

pub(super) fn router(state: Arc<AppState>) -> Router {
    let for_the_host = Router::new()
        .route("/api/games/{spec}", get(host::offer))
        .route("/api/tables", get(host::tables).post(host::create_table))
        .route("/api/tables/{id}", delete(host::delete_table))
        .route("/api/runs", get(host::runs))
        .route("/api/runs/{run}", get(host::run))
        .route("/api/runs/{run}/report", get(host::report))
        .route("/api/runs/{run}/games", get(host::logged_games))
        .route("/api/runs/{run}/games/{number}", get(host::story))
        .route("/api/runs/{run}/games/{number}/frames", get(host::frames))
        .route_layer(from_fn_with_state(state.clone(), guard::host_only));
    Router::new()
        .route("/api/games", get(host::games))
        .route("/api/seats/{key}", get(seat::sit))
        .route("/api/seats/{key}/invitation", get(seat::invitation))
        .route("/api/seats/{key}/links", get(seat::links))
        .route("/api/seats/{key}/arrangement", post(seat::arrange))
        .route("/api/seats/{key}/frames", get(seat::follow))
        .route("/api/seats/{key}/moves", post(seat::play))
        .route("/api/seats/{key}/rematch", post(seat::rematch))
        .route("/api/seats/{key}/hint", get(seat::hint))
        .route("/api/seats/{key}/replay", get(seat::story))
        .route("/api/seats/{key}/replay/frames", get(seat::replay))
        .route("/api/seats/{key}/review", get(seat::review))
        .route("/api/seats/{key}/transcript", get(seat::transcript))
        .route("/api/pages", get(assets::pages))
        .route("/games/{game}", get(assets::script))
        .route("/styles/games.css", get(assets::styles))
        .merge(for_the_host)
        .fallback(assets::serve)
        .layer(from_fn_with_state(state.clone(), guard::admit))
        .layer(map_response(guard::harden))
        .with_state(state)
}
