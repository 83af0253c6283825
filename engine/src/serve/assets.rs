//! The page's files, embedded so that the binary needs nothing beside it.

use axum::http::{Uri, header};
use axum::response::IntoResponse;

use super::{Answer, Refusal};

macro_rules! embed {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed! {
    "api.js" "dom.js" "games/alchemize.css" "games/alchemize.js" "games/cards.css"
    "games/coyote.css" "games/coyote.js" "games/dominoes.css" "games/dominoes.js" "games/index.js"
    "games/plain.js" "games/poker.js" "games/rps.css" "games/rps.js" "games/werewolf.css"
    "games/werewolf.js" "icon.svg" "index.html" "main.js" "memory.js" "parts/bars.js"
    "parts/deal.js" "parts/hint.js" "parts/icons.js" "parts/invitations.js" "parts/log.js"
    "parts/notice.js" "parts/pace.js" "parts/players.js" "parts/results.js" "parts/rules.js"
    "parts/seating.js" "parts/stage.js" "parts/story.js" "screens/home.js" "screens/replay.js"
    "screens/runs.js" "screens/setup.js" "screens/table.js" "styles/base.css" "styles/coach.css"
    "styles/controls.css" "styles/lobby.css" "styles/table.css"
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
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], *text))
}
