//! Who may ask: the checks that every request passes, and the difference between host and guest.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use super::keys::Secret;
use super::{Answer, AppState, Refusal, limits};
use crate::base::error::Result;

/// The page loads nothing but its own files, runs no inline script, and cannot be framed.
const PAGE_POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) struct Guard {
    /// What was given as `--host`.
    name: String,
    /// Whether other devices can connect.
    pub is_shared: bool,
    /// Needed on loopback too, where every user of this computer can connect.
    pub host_key: Secret,
}

impl Guard {
    pub fn new(name: &str, address: IpAddr) -> Result<Self> {
        let host_key = Secret::of_host()?;
        Ok(Self { name: name.to_owned(), is_shared: !address.is_loopback(), host_key })
    }

    /// The key comes in a header, since a browser would send a cookie to every port of this computer.
    pub fn is_host(&self, headers: &HeaderMap) -> bool {
        let given = headers.get(header::AUTHORIZATION).and_then(|it| it.to_str().ok());
        self.is_key(given.and_then(|it| it.strip_prefix("Bearer ")))
    }

    fn is_key(&self, given: Option<&str>) -> bool {
        given.and_then(Secret::parse) == Some(self.host_key)
    }

    /// Another site's page must not reach us through the user's browser, either directly or by
    /// pointing its own name at this computer.
    fn check_site(&self, headers: &HeaderMap) -> Answer<()> {
        let host = headers.get(header::HOST).and_then(|it| it.to_str().ok()).unwrap_or_default();
        if !host.parse().is_ok_and(|it: Authority| self.answers_to(it.host())) {
            return Err(Refusal::forbidden(
                "Parlor does not answer to this host name: use the address that it printed",
            ));
        }
        let is_foreign = |origin: &HeaderValue| *origin != format!("http://{host}");
        if headers.get(header::ORIGIN).is_some_and(is_foreign) {
            return Err(Refusal::forbidden("requests from other sites' pages are refused"));
        }
        Ok(())
    }

    fn answers_to(&self, name: &str) -> bool {
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || self.is_shared,
            Err(_) => ["localhost", &self.name].iter().any(|own| own.eq_ignore_ascii_case(name)),
        }
    }
}

/// Refuses other sites, and bodies that are too large or too slow.
pub(super) async fn admit(
    State(state): State<Arc<AppState>>,
    request: Request,
    next: Next,
) -> Answer<Response> {
    state.guard.check_site(request.headers())?;
    let (head, body) = request.into_parts();
    let too_slow = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request came too slowly");
    let too_large = |_| {
        let message = format!("a request may hold at most {} bytes", limits::BODY_BYTES);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    let reading = axum::body::to_bytes(body, limits::BODY_BYTES);
    let bytes = tokio::time::timeout(limits::REQUEST_TIME, reading).await.map_err(too_slow)?;
    Ok(next.run(Request::from_parts(head, bytes.map_err(too_large)?.into())).await)
}

pub(super) async fn host_only(
    State(state): State<Arc<AppState>>,
    request: Request,
    next: Next,
) -> Answer<Response> {
    // A report is loaded by a frame, which can send no header.
    let in_query = request.uri().query().and_then(|query| query.strip_prefix("key="));
    if !state.guard.is_host(request.headers()) && !state.guard.is_key(in_query) {
        return Err(Refusal::forbidden(
            "only the host can do this. If that is you, open the address that Parlor printed",
        ));
    }
    Ok(next.run(request).await)
}

/// Adds the headers that tell a browser to be strict, unless the response has its own.
pub(super) async fn harden(mut response: Response) -> Response {
    let strictness = [
        (header::CONTENT_SECURITY_POLICY, PAGE_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in strictness {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
