//! Keeping other web sites out.
//!
//! A site can reach this server in two ways. It can point a name of its own at it, which `Host`
//! gives away, or send requests across origins, which `Origin` does.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";
const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

/// `listening` is the address that the server is bound to.
pub async fn screen(State(listening): State<IpAddr>, request: Request, next: Next) -> Response {
    let mut response = match check(listening, request.method(), request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => (StatusCode::FORBIDDEN, refusal).into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn check(listening: IpAddr, method: &Method, headers: &HeaderMap) -> Result<(), &'static str> {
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
