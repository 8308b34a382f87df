//! Access control.
//!
//! Another web site can reach this server by DNS rebinding, which the `Host` check stops, or by a
//! cross-origin request, which the `Origin` check stops. Off loopback, other machines can reach it
//! too, so every request must also carry a random token: in its query, or in the cookie that the
//! first such request sets.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{Query, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use subtle::ConstantTimeEq;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";
const HEADERS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    // Keeps the token out of referrers. `no-referrer` would also blank `Origin` in some browsers.
    ("referrer-policy", "strict-origin"),
    ("cache-control", "private, no-cache"),
];
const TOKEN_BYTES: usize = 24;
const TOKEN_NEEDED: &str =
    "Open the whole address that `plyforge serve` printed. Its token changes at each start.";

/// Decides which requests are answered.
pub struct Guard {
    listening: SocketAddr,
    token: Option<String>,
}

impl Guard {
    /// The guard of a server that is bound to `listening`.
    pub fn new(listening: SocketAddr) -> io::Result<Self> {
        let mut token = None;
        if !listening.ip().is_loopback() {
            let mut bytes = [0; TOKEN_BYTES];
            getrandom::fill(&mut bytes)?;
            token = Some(data_encoding::HEXLOWER.encode(&bytes));
        }
        Ok(Self { listening, token })
    }

    pub fn token(&self) -> Option<&str> {
        self.token.as_deref()
    }

    /// Accepts a request, perhaps with a cookie to set, or says why not.
    fn admit(&self, request: &Request) -> Result<Option<String>, &'static str> {
        #[derive(Deserialize)]
        struct TokenQuery {
            token: String,
        }
        check_site(self.listening.ip(), request.method(), request.headers())?;
        let Some(token) = &self.token else { return Ok(None) };
        let is_token = |given: &str| bool::from(given.as_bytes().ct_eq(token.as_bytes()));
        // Browsers share cookies between ports, so two servers on one machine need two names.
        let prefix = format!("plyforge-{}=", self.listening.port());
        if Query::<TokenQuery>::try_from_uri(request.uri()).is_ok_and(|it| is_token(&it.token)) {
            return Ok(Some(format!("{prefix}{token}; Path=/; HttpOnly; SameSite=Lax")));
        }
        let lines = request.headers().get_all(header::COOKIE).iter();
        let lines: Vec<_> = lines.map(|it| String::from_utf8_lossy(it.as_bytes())).collect();
        let cookies = lines.iter().flat_map(|line| line.split(';'));
        let has_token = cookies.filter_map(|it| it.trim().strip_prefix(&prefix)).any(is_token);
        if has_token { Ok(None) } else { Err(TOKEN_NEEDED) }
    }
}

/// The middleware in front of every route.
pub async fn protect(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.admit(&request) {
        Ok(None) => next.run(request).await,
        Ok(Some(cookie)) => {
            ([(header::SET_COOKIE, cookie)], next.run(request).await).into_response()
        }
        Err(refusal) => (StatusCode::FORBIDDEN, refusal).into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn check_site(listening: IpAddr, method: &Method, headers: &HeaderMap) -> Result<(), &'static str> {
    let host = headers.get(header::HOST).and_then(|it| it.to_str().ok());
    let Some(host) = host.filter(|host| is_own(listening, host)) else {
        return Err("Plyforge answers only at `localhost` and at its own IP address");
    };
    let only_reads = method.is_safe() && !headers.contains_key(header::UPGRADE);
    match headers.get(header::ORIGIN) {
        None if only_reads => Ok(()),
        Some(origin) if *origin == format!("http://{host}") => Ok(()),
        _ => Err("Plyforge answers only its own page"),
    }
}

/// The port is left free, so that a tunnel may change it.
fn is_own(listening: IpAddr, host: &str) -> bool {
    let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else {
        return false;
    };
    match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.is_loopback() || address == listening || listening.is_unspecified(),
        Err(_) => authority.host().eq_ignore_ascii_case("localhost"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_localhost_and_the_servers_own_addresses_are_hosts() {
        for (listening, host, expected) in [
            ("127.0.0.1", "localhost:7595", true),
            ("127.0.0.1", "127.0.0.1:80", true),
            ("::1", "[::1]:7595", true),
            ("127.0.0.1", "localhost.example:7595", false),
            ("127.0.0.1", "other.example@localhost", false),
            ("127.0.0.1", "192.0.2.7:7595", false),
            ("127.0.0.1", "", false),
            ("192.0.2.7", "192.0.2.7:7595", true),
            ("0.0.0.0", "192.0.2.7:7595", true),
            ("0.0.0.0", "other.example:7595", false),
        ] {
            assert_eq!(is_own(listening.parse().unwrap(), host), expected, "{host}");
        }
    }
}
