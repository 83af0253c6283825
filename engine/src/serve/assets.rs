//! The page's files, embedded so that the binary needs nothing beside it, and the games' own.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::{Uri, header};
use axum::response::IntoResponse;

use super::{Answer, AppState, Refusal};

const STYLE: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! embed {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed! {
    "api.js" "dom.js" "icon.svg" "index.html" "main.js" "memory.js" "pages.js" "parts/bars.js"
    "parts/betting.js" "parts/company.js" "parts/deal.js" "parts/feed.js" "parts/hint.js" "parts/icons.js" "parts/invitations.js"
    "parts/log.js" "parts/notice.js" "parts/pace.js" "parts/plain.js" "parts/players.js"
    "parts/results.js" "parts/rules.js" "parts/seating.js" "parts/stage.js" "parts/story.js"
    "screens/home.js" "screens/join.js" "screens/replay.js" "screens/runs.js" "screens/setup.js" "screens/table.js"
    "styles/base.css" "styles/cards.css" "styles/coach.css" "styles/controls.css" "styles/lobby.css"
    "styles/table.css"
};

pub(super) async fn serve(uri: Uri) -> Answer<impl IntoResponse> {
    let wanted = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let file = FILES.iter().find(|(name, _)| *name == wanted);
    let (name, text) = file.ok_or_else(|| Refusal::not_found("there is no such page"))?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => STYLE,
        Some("svg") => "image/svg+xml",
        _ => SCRIPT,
    };
    Ok(([(header::CONTENT_TYPE, kind)], *text))
}

/// The names of the games that have a page.
pub(super) async fn pages(State(state): State<Arc<AppState>>) -> Json<Vec<String>> {
    Json(state.games.pages().map(|(name, _)| name.to_owned()).collect())
}

pub(super) async fn script(
    State(state): State<Arc<AppState>>,
    Path(game): Path<String>,
) -> Answer<impl IntoResponse> {
    let found = state.games.pages().find(|(name, _)| *name == game);
    let (_, page) = found.ok_or_else(|| Refusal::not_found("there is no such page"))?;
    Ok(([(header::CONTENT_TYPE, SCRIPT)], page.script))
}

/// Every game's style in one sheet, since the list of games shows all their emblems.
pub(super) async fn styles(State(state): State<Arc<AppState>>) -> impl IntoResponse {
    let styles: Vec<_> = state.games.pages().map(|(_, page)| page.style).collect();
    ([(header::CONTENT_TYPE, STYLE)], styles.join("\n"))
}
