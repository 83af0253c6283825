//! What the holder of a seat's link can do.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, Path, Query, State};
use axum::http::{HeaderMap, header, request::Parts};
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout};

use super::Paging;
use crate::serve::coach;
use crate::serve::frame::{Frame, News, Sitting, Story};
use crate::serve::keys::SeatKey;
use crate::serve::listing::ListedTable;
use crate::serve::order::Change;
use crate::serve::playback::Viewer;
use crate::serve::tables::Place;
use crate::serve::{Answer, AppState, Refusal, aside, limits};

#[derive(Deserialize)]
pub(super) struct Move {
    /// The frame in which it was chosen. A second click names a frame that has passed.
    frame: usize,
    /// `None` from one who is asked only so that the true mover stays hidden.
    action: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Known {
    /// The number of the first frame that the page lacks.
    from: usize,
    /// The status that it has. Without this, only frames count as news.
    seen: Option<String>,
}

impl FromRequestParts<Arc<AppState>> for Place {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &Arc<AppState>) -> Answer<Self> {
        let key = Path::<String>::from_request_parts(parts, state).await;
        let (Path(key), state) = (key.map_err(Refusal::not_found)?, state.clone());
        aside(move || state.tables.find(&key)).await
    }
}

/// Whose seat it is. This shows nothing of the game, and does not count as being there.
pub(super) async fn invitation(Place { table, seat }: Place) -> Answer<Json<ListedTable>> {
    aside(move || {
        let is_over = table.look(|progress| progress.is_over());
        Ok(Json(ListedTable::new(table.id, &table.header, seat, is_over)))
    })
    .await
}

/// The links that the host hands out. A guest gets none.
pub(super) async fn links(
    State(state): State<Arc<AppState>>,
    place: Place,
    headers: HeaderMap,
) -> Json<Value> {
    Json(json!(state.guard.is_host(&headers).then(|| place.table.keys())))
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

/// Waits until there is news, or for as long as a connection can be trusted to last.
pub(super) async fn follow(
    State(state): State<Arc<AppState>>,
    place: Place,
    Query(Known { from, seen }): Query<Known>,
) -> Answer<Json<News>> {
    let (mut moves, deadline) = (place.table.subscribe(), Instant::now() + limits::WAIT_FOR_NEWS);
    loop {
        let (state, place) = (state.clone(), place.clone());
        let news = aside(move || news(&state, &place, from)).await?;
        let is_new = !news.frames.is_empty() || seen.as_ref().is_some_and(|it| *it != news.seen);
        if is_new || Instant::now() >= deadline {
            return Ok(Json(news));
        }
        let _ = timeout(limits::TICK, moves.changed()).await;
    }
}

fn news(state: &AppState, place: &Place, from: usize) -> Answer<News> {
    let Place { table, seat } = place;
    let (frames, mut status) = table.visit(*seat, |playback| playback.frames(from))?;
    let time_left = table.look(|progress| progress.time_left());
    if status.is_over {
        status.rematch = state.tables.latest_rematch(place);
    } else if time_left.is_some_and(|left| left.is_zero()) {
        state.tables.let_agents_move(table.clone());
    }
    let status = (frames.len() < limits::FRAMES_AN_ANSWER).then_some(status);
    let seen = format!("{:x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(&status));
    Ok(News { frames, status, seen, seconds_left: time_left.map(|left| left.as_secs_f64()) })
}

pub(super) async fn play(
    State(state): State<Arc<AppState>>,
    Place { table, seat }: Place,
    Json(Move { frame, action }): Json<Move>,
) -> Answer<Json<()>> {
    // One piece of work, so that the agents answer even if the connection is lost meanwhile.
    aside(move || {
        table.answer(seat, frame, action.as_deref())?;
        state.tables.let_agents_move(table);
        Ok(Json(()))
    })
    .await
}

pub(super) async fn arrange(
    State(state): State<Arc<AppState>>,
    Place { table, seat }: Place,
    headers: HeaderMap,
    Json(change): Json<Change>,
) -> Answer<Json<()>> {
    if !state.guard.is_host(&headers) && !matches!(change, Change::TakeBack(own) if own == seat) {
        return Err(Refusal::forbidden("only the host can do this"));
    }
    aside(move || {
        table.arrange(change)?;
        state.tables.let_agents_move(table);
        Ok(Json(()))
    })
    .await
}

pub(super) async fn rematch(
    State(state): State<Arc<AppState>>,
    place: Place,
) -> Answer<Json<Option<SeatKey>>> {
    aside(move || {
        state.tables.rematch(&place.table)?;
        Ok(Json(state.tables.latest_rematch(&place)))
    })
    .await
}

pub(super) async fn hint(State(state): State<Arc<AppState>>, place: Place) -> Answer<Json<Value>> {
    state.coach.consult(move || coach::hint(&place)).await.map(Json)
}

pub(super) async fn review(
    State(state): State<Arc<AppState>>,
    place: Place,
) -> Answer<Json<Value>> {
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
