//! What the host can do: set a table, and look through the runs.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, header};
use axum::response::{Html, IntoResponse};
use serde_json::{Value, json};

use super::Paging;
use crate::serve::frame::{Frame, Story};
use crate::serve::listing::ListedTable;
use crate::serve::order::{Offer, Order};
use crate::serve::runs::{self, ListedRun};
use crate::serve::{Answer, AppState, Refusal, aside};

/// A report is a file that anyone may have written, so it may run nothing and load nothing.
const REPORT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; \
                             sandbox allow-same-origin; frame-ancestors 'self'";

/// A guest is offered none.
pub(super) async fn games(
    State(state): State<Arc<AppState>>,
    headers: HeaderMap,
) -> Answer<Json<Value>> {
    let is_host = state.guard.is_host(&headers);
    aside(move || {
        let mut games = Vec::new();
        for name in state.games.names().into_iter().filter(|_| is_host) {
            let summary = state.games.open(name)?.describe()?.summary;
            games.push(json!({"name": name, "summary": summary}));
        }
        Ok(Json(json!({"games": games, "is_host": is_host})))
    })
    .await
}

pub(super) async fn offer(
    State(state): State<Arc<AppState>>,
    Path(spec): Path<String>,
) -> Answer<Json<Offer>> {
    aside(move || Ok(Json(Offer::of(&state.games.open(&spec)?)?))).await
}

pub(super) async fn create_table(
    State(state): State<Arc<AppState>>,
    Json(order): Json<Order>,
) -> Answer<Json<Value>> {
    let keys = aside(move || state.tables.create(order)).await?;
    Ok(Json(json!({"keys": keys})))
}

pub(super) async fn tables(State(state): State<Arc<AppState>>) -> Answer<Json<Vec<ListedTable>>> {
    aside(move || Ok(Json(ListedTable::all(&state.games)))).await
}

pub(super) async fn delete_table(
    State(state): State<Arc<AppState>>,
    Path(id): Path<String>,
) -> Answer<Json<()>> {
    let id =
        u64::from_str_radix(&id, 16).map_err(|_| Refusal::not_found("there is no such table"))?;
    aside(move || state.tables.delete(id).map(Json)).await
}

pub(super) async fn runs() -> Answer<Json<Vec<ListedRun>>> {
    aside(|| Ok(Json(runs::all()))).await
}

pub(super) async fn run(Path(name): Path<String>) -> Answer<Json<ListedRun>> {
    aside(move || runs::find(&name).map(Json)).await
}

pub(super) async fn report(
    State(state): State<Arc<AppState>>,
    Path(name): Path<String>,
) -> impl IntoResponse {
    let page = aside(move || Ok(runs::find(&name)?.report(&state.games)?)).await;
    ([(header::CONTENT_SECURITY_POLICY, REPORT_POLICY)], page.map(Html))
}

pub(super) async fn logged_games(
    State(state): State<Arc<AppState>>,
    Path(name): Path<String>,
    Query(Paging { from }): Query<Paging>,
) -> Answer<Json<Value>> {
    aside(move || runs::find(&name)?.games(&state.games, from).map(Json)).await
}

pub(super) async fn story(
    State(state): State<Arc<AppState>>,
    Path((name, number)): Path<(String, u64)>,
) -> Answer<Json<Story>> {
    aside(move || {
        runs::find(&name)?.show(&state.games, number, |playback| playback.story()).map(Json)
    })
    .await
}

pub(super) async fn frames(
    State(state): State<Arc<AppState>>,
    Path((name, number)): Path<(String, u64)>,
    Query(Paging { from }): Query<Paging>,
) -> Answer<Json<Vec<Frame>>> {
    aside(move || runs::find(&name)?.show(&state.games, number, |it| it.frames(from)).map(Json))
        .await
}
