//! What the holder of a seat's link can do.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, Path, Query, State};
use axum::http::{HeaderMap, header, request::Parts};
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::Value;
use tokio::time::{Instant, timeout_at};

use super::Paging;
use crate::serve::coach::{self, ReviewedMove};
use crate::serve::frame::{Frame, Sitting, Story};
use crate::serve::keys::SeatKey;
use crate::serve::playback::Viewer;
use crate::serve::tables::Place;
use crate::serve::{Answer, AppState, Refusal, aside, limits};

#[derive(Deserialize)]
pub(super) struct Move {
    /// The frame in which it was chosen. A second click names a frame that has passed.
    frame: usize,
    action: String,
}

impl FromRequestParts<Arc<AppState>> for Place {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &Arc<AppState>) -> Answer<Self> {
        let key = Path::<String>::from_request_parts(parts, state).await;
        let (Path(key), state) = (key.map_err(Refusal::not_found)?, state.clone());
        aside(move || state.tables.find(&key)).await
    }
}

pub(super) async fn sit(
    State(state): State<Arc<AppState>>,
    Place { table, seat }: Place,
) -> Answer<Json<Sitting>> {
    aside(move || {
        if table.unhalt() {
            state.tables.let_agents_move(table.clone());
        }
        table.show(Viewer::Seated(seat), |playback| playback.sitting()).map(Json)
    })
    .await
}

/// Waits until there are frames to send, or for as long as a connection can be trusted to last.
pub(super) async fn follow(
    Place { table, seat }: Place,
    Query(Paging { from }): Query<Paging>,
) -> Answer<Json<Vec<Frame>>> {
    let (mut news, deadline) = (table.subscribe(), Instant::now() + limits::WAIT_FOR_NEWS);
    loop {
        let table = table.clone();
        let frames = aside(move || table.show(Viewer::Seated(seat), |it| it.frames(from))).await?;
        if !frames.is_empty() || timeout_at(deadline, news.changed()).await.is_err() {
            return Ok(Json(frames));
        }
    }
}

pub(super) async fn play(
    State(state): State<Arc<AppState>>,
    Place { table, seat }: Place,
    Json(Move { frame, action }): Json<Move>,
) -> Answer<Json<()>> {
    // One piece of work, so that the agents answer even if the connection is lost meanwhile.
    aside(move || {
        table.play(seat, frame, &action)?;
        state.tables.let_agents_move(table);
        Ok(Json(()))
    })
    .await
}

pub(super) async fn rematch(
    State(state): State<Arc<AppState>>,
    place: Place,
    headers: HeaderMap,
) -> Answer<Json<Option<SeatKey>>> {
    aside(move || state.tables.rematch(&place, state.guard.is_host(&headers)).map(Json)).await
}

pub(super) async fn hint(State(state): State<Arc<AppState>>, place: Place) -> Answer<Json<Value>> {
    state.coach.consult(move || coach::hint(&place)).await.map(Json)
}

pub(super) async fn review(
    State(state): State<Arc<AppState>>,
    place: Place,
) -> Answer<Json<Vec<ReviewedMove>>> {
    state.coach.consult(move || coach::review(&place)).await.map(Json)
}

pub(super) async fn story(Place { table, seat }: Place) -> Answer<Json<Story>> {
    aside(move || table.show(Viewer::AllSeeing(Some(seat)), |playback| playback.story()).map(Json))
        .await
}

pub(super) async fn replay(
    Place { table, seat }: Place,
    Query(Paging { from }): Query<Paging>,
) -> Answer<Json<Vec<Frame>>> {
    let viewer = Viewer::AllSeeing(Some(seat));
    aside(move || table.show(viewer, |playback| playback.frames(from)).map(Json)).await
}

pub(super) async fn transcript(place: Place) -> Answer<impl IntoResponse> {
    let text = aside(move || Ok(place.table.finished()?.transcript(&place.table.game)?)).await?;
    Ok(([(header::CONTENT_DISPOSITION, "attachment; filename=\"transcript.txt\"")], text))
}
