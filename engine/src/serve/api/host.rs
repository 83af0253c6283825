//! What the host can do: set a table, and look through the runs.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, header};
use axum::response::{Html, IntoResponse};
use serde_json::{Value, json};

use super::Paging;
use crate::serve::frame::{Frame, Story};
use crate::serve::order::{Offer, Order};
use crate::serve::runs::{self, Run};
use crate::serve::{Answer, House, aside};

/// A report is a file that anyone may have written, so it may run nothing and load nothing.
const REPORT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; \
                             sandbox allow-same-origin; frame-ancestors 'self'";

/// A guest is offered none.
pub(super) async fn games(
    State(house): State<Arc<House>>,
    headers: HeaderMap,
) -> Answer<Json<Value>> {
    let is_host = house.guard.is_host(&headers);
    aside(move || {
        let mut games = Vec::new();
        for name in house.games.names().into_iter().filter(|_| is_host) {
            let summary = house.games.open(name)?.describe()?.summary;
            games.push(json!({"name": name, "summary": summary}));
        }
        Ok(Json(json!({"games": games, "is_host": is_host})))
    })
    .await
}

pub(super) async fn offer(
    State(house): State<Arc<House>>,
    Path(spec): Path<String>,
) -> Answer<Json<Offer>> {
    aside(move || Ok(Json(Offer::of(&house.games.open(&spec)?)?))).await
}

pub(super) async fn create_table(
    State(house): State<Arc<House>>,
    Json(order): Json<Order>,
) -> Answer<Json<Value>> {
    let keys = aside(move || house.tables.create(order)).await?;
    Ok(Json(json!({"keys": keys})))
}

pub(super) async fn runs() -> Answer<Json<Vec<Run>>> {
    aside(|| Ok(Json(runs::all()))).await
}

pub(super) async fn run(Path(name): Path<String>) -> Answer<Json<Run>> {
    aside(move || runs::find(&name).map(Json)).await
}

pub(super) async fn report(
    State(house): State<Arc<House>>,
    Path(name): Path<String>,
) -> impl IntoResponse {
    let page = aside(move || Ok(runs::find(&name)?.report(&house.games)?)).await;
    ([(header::CONTENT_SECURITY_POLICY, REPORT_POLICY)], page.map(Html))
}

pub(super) async fn logged_games(
    State(house): State<Arc<House>>,
    Path(name): Path<String>,
    Query(Paging { from }): Query<Paging>,
) -> Answer<Json<Value>> {
    aside(move || runs::find(&name)?.games(&house.games, from).map(Json)).await
}

pub(super) async fn story(
    State(house): State<Arc<House>>,
    Path((name, number)): Path<(String, u64)>,
) -> Answer<Json<Story>> {
    aside(move || runs::find(&name)?.show(&house.games, number, |reel| reel.story()).map(Json))
        .await
}

pub(super) async fn frames(
    State(house): State<Arc<House>>,
    Path((name, number)): Path<(String, u64)>,
    Query(Paging { from }): Query<Paging>,
) -> Answer<Json<Vec<Frame>>> {
    aside(move || runs::find(&name)?.show(&house.games, number, |it| it.frames(from)).map(Json))
        .await
}
