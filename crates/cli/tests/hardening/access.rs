//! The access token of a server that listens off loopback. Every request goes through loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::SocketAddr;

use crate::server::connect;
use crate::trial::{Arguments, Process, Trial, trials};

const UPGRADE: &str = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
const RECORD: &str = r#"{"format":1,"game":"reversi","moves":["f5"]}"#;
/// Each route, with its status for a request that is admitted.
const ROUTES: [(&str, &str, u16); 6] = [
    ("GET", "/", 200),
    ("GET", "/main.js", 200),
    ("GET", "/missing", 404),
    ("GET", "/socket", 101),
    ("POST", "/import", 200),
    ("POST", "/export", 200),
];

/// The server, its address, and what follows the address's `/`.
fn serve(trial: &Trial<'_>, host: &str) -> (Process, SocketAddr, String) {
    let arguments = Arguments::new(&format!("serve --port=0 --no-open --host={host}"));
    let mut process = trial.start(&arguments, b"");
    let (address, query) = process.wait_for(|process| {
        let printed = process.printed("stdout");
        let (address, query) =
            printed.split_once("http://")?.1.split_once(' ')?.0.split_once('/')?;
        Some((address.parse::<SocketAddr>().unwrap(), query.to_owned()))
    });
    assert!(address.ip().is_loopback());
    (process, address, query)
}

/// The status and the header lines of the response.
fn send(address: SocketAddr, method: &str, target: &str, headers: &str) -> (u16, Vec<String>) {
    let upgrade = if target.starts_with("/socket") { UPGRADE } else { "" };
    let body = if method == "POST" { RECORD } else { "" };
    let length = body.len();
    let head = format!("{method} {target} HTTP/1.1\r\n{headers}{upgrade}Content-Length: {length}");
    let mut stream = connect(address);
    stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
    let lines = BufReader::new(stream).lines().map(Result::unwrap);
    let lines: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    (lines[0].split(' ').nth(1).unwrap().parse().unwrap(), lines)
}

#[test]
fn off_loopback_every_route_needs_the_token() {
    trials(1, |trial| {
        let (_process, address, query) = serve(trial, "0.0.0.0");
        let token = query.strip_prefix("?token=").expect("the address has a token");
        let site =
            |host: &str, origin: &str| format!("Host: {host}\r\nOrigin: http://{origin}\r\n");
        let host = address.to_string();
        let own = site(&host, &host);
        let cookie = |token: &str| format!("Cookie: a=é; plyforge-{}={token}\r\n", address.port());
        let wrong = ["", &token[1..], &token[..47], &format!("{token}0"), &"0".repeat(48)];
        for (method, path, admitted) in ROUTES {
            let ask = |query: &str, headers: &str| {
                let (status, lines) = send(address, method, &format!("{path}{query}"), headers);
                assert!(status != 403 || !lines.concat().contains(token), "{lines:?}");
                status
            };
            assert_eq!(ask("", &own), 403, "{path}");
            assert_eq!(ask(&query, &own), admitted, "{path}");
            assert_eq!(ask("", &(own.clone() + &cookie(token))), admitted, "{path}");
            for token in wrong {
                let headers = own.clone() + &cookie(token);
                assert_eq!(ask(&format!("?token={token}"), &headers), 403, "{path} {token}");
            }
            // A browser adds the cookie to the requests of other sites too.
            for foreign in [site(&host, "other.example"), site("other.example", "other.example")] {
                assert_eq!(ask(&query, &(foreign + &cookie(token))), 403, "{path}");
            }
        }
    });
}

#[test]
fn each_start_off_loopback_has_a_new_token_and_loopback_has_none() {
    trials(1, |trial| {
        let [first, second, local] =
            ["0.0.0.0", "0.0.0.0", "127.0.0.1"].map(|host| serve(trial, host).2);
        assert_ne!(first, second);
        assert_eq!((first.len(), &*local), ("?token=".len() + 48, ""));
    });
}
