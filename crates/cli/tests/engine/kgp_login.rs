//! KGP's token and its WebSocket transport, against servers on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use tungstenite::{Message, WebSocket};

use crate::client::{TIMEOUT, command, fits};

const TOKEN_VARIABLE: &str = "PLYFORGE_KGP_TOKEN";

/// Starts an engine and accepts its connection. In `address`, `{}` stands for our host and port.
fn accept(address: &str, prepare: impl FnOnce(&mut Command) -> &mut Command) -> (Child, TcpStream) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = address.replace("{}", &listener.local_addr().unwrap().to_string());
    let mut engine = command(&format!("kalah --time 2h --connect {address}"));
    let engine = prepare(&mut engine).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let (stream, _) = listener.accept().unwrap();
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    (engine.unwrap(), stream)
}

/// The exit status, and all that was printed.
fn exit(engine: Child) -> (Option<i32>, String) {
    let output = engine.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn skip_to(socket: &mut WebSocket<impl Read + Write>, pattern: &str) {
    let pattern = format!("{pattern}\r\n");
    while !fits(&pattern, socket.read().unwrap().to_text().unwrap()) {}
}

/// Has a move made, and pings both ways while a search runs.
fn play(stream: impl Read + Write) -> WebSocket<impl Read + Write> {
    let Ok(mut socket) = tungstenite::accept(stream) else { panic!("the handshake failed") };
    socket.send("2 kgp 1 0 1\r\n".into()).unwrap();
    skip_to(&mut socket, "mode freeplay");
    socket.send("4 ok\r\n6 state <2,3,3,0,1,1,1>".into()).unwrap();
    skip_to(&mut socket, "@6 move 2");
    skip_to(&mut socket, "@6 yield");
    socket.send(format!("8 state <12,0,0{}>", ",12".repeat(24)).into()).unwrap();
    skip_to(&mut socket, "@8 move *");
    socket.send(Message::Ping("there?".into())).unwrap();
    while !socket.read().unwrap().is_pong() {}
    socket.send("10 ping".into()).unwrap();
    skip_to(&mut socket, "@10 pong");
    socket.send("12@8 stop".into()).unwrap();
    socket
}

#[test]
fn a_token_is_sent_before_the_mode_and_never_printed() {
    let folder = tempfile::tempdir().unwrap();
    let (file, token) = (folder.path().join("token"), r#"open "sesame" \o/"#);
    std::fs::write(&file, format!("\u{feff}{token}\r\n\r\n")).unwrap();
    for is_in_file in [false, true] {
        let (engine, mut stream) = accept("{}", |engine| match is_in_file {
            true => engine.env(TOKEN_VARIABLE, "another").arg("--token-file").arg(&file),
            false => engine.env(TOKEN_VARIABLE, token),
        });
        stream.write_all(b"kgp 1 0 1\r\n").unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let line = lines.take_while(|line| line != "mode freeplay").last().unwrap();
        let quoted = r#""open \"sesame\" \\o/""#;
        assert_eq!(line, format!("set auth:token {quoted}"));
        write!(stream, "error {quoted} is weak\r\ngoodbye\r\n").unwrap();
        let (status, text) = exit(engine);
        assert!(
            status == Some(0) && text.contains("is weak") && !text.contains("sesame"),
            "{text}"
        );
    }
}

#[test]
fn a_bad_token_is_refused_before_connecting() {
    let folder = tempfile::tempdir().unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let connect = format!("kalah --connect {}", listener.local_addr().unwrap());
    let (long, file) = ("sesame".repeat(1000), folder.path().join("token"));
    for (token, cause) in [(" \n", "empty"), ("sesame\ngoodbye", "line"), (&long, "4096 bytes")] {
        std::fs::write(&file, token).unwrap();
        for output in [
            command(&connect).env(TOKEN_VARIABLE, token).output().unwrap(),
            command(&connect).arg("--token-file").arg(&file).output().unwrap(),
        ] {
            let text = String::from_utf8(output.stderr).unwrap();
            assert_eq!(output.status.code(), Some(2), "{text}");
            assert!(text.contains(cause) && !text.contains("sesame"), "{text}");
        }
    }
}

#[test]
fn a_websocket_carries_a_game_and_may_end_in_any_way() {
    for ending in ["goodbye", "close", "drop"] {
        let (engine, stream) = accept("ws://{}/socket", |engine| engine);
        let mut socket = Some(play(stream));
        match ending {
            "goodbye" => socket.as_mut().unwrap().send("goodbye".into()).unwrap(),
            "close" => socket.as_mut().unwrap().close(None).unwrap(),
            _ => drop(socket.take()),
        }
        assert_eq!(exit(engine), (Some(0), "positions answered: 2\n".into()), "{ending}");
    }
}

#[test]
fn a_message_over_the_limit_ends_the_connection() {
    let (engine, stream) = accept("ws://{}/socket", |engine| engine);
    let mut socket = play(stream);
    // The engine may leave before all of it is written.
    let _ = socket.send("x".repeat(2 << 20).into());
    let (status, text) = exit(engine);
    assert!(status == Some(1) && text.contains("too long"), "{text}");
}

#[test]
fn a_refused_handshake_is_an_error_that_does_not_repeat_the_url() {
    let (engine, mut stream) = accept("ws://{}/absent?key=sesame", |engine| engine);
    let request = BufReader::new(&stream).lines().map(Result::unwrap);
    let request: Vec<String> = request.take_while(|line| !line.is_empty()).collect();
    assert_eq!(request[0], "GET /absent?key=sesame HTTP/1.1");
    stream.write_all(b"HTTP/1.1 404 Not Found\r\n\r\n").unwrap();
    let (status, text) = exit(engine);
    assert!(status == Some(1) && text.contains("404") && !text.contains("sesame"), "{text}");
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[test]
fn wss_needs_a_certificate_that_the_system_trusts() {
    use std::sync::Arc;

    use rustls::pki_types::pem::PemObject;
    use rustls::pki_types::{CertificateDer, PrivateKeyDer};
    use rustls::{ServerConfig, ServerConnection, StreamOwned};

    // Self-signed for 127.0.0.1, and used nowhere but here.
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engine/certificate/loopback.pem");
    let key = PrivateKeyDer::try_from(&include_bytes!("certificate/loopback-key.der")[..]).unwrap();
    let config = ServerConfig::builder_with_provider(Arc::new(rustls_graviola::default_provider()))
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![CertificateDer::from_pem_file(path).unwrap()], key);
    let config = Arc::new(config.unwrap());
    let encrypt =
        |stream| StreamOwned::new(ServerConnection::new(Arc::clone(&config)).unwrap(), stream);

    let (engine, stream) = accept("wss://{}/socket", |engine| engine.env("SSL_CERT_FILE", path));
    drop(play(encrypt(stream)));
    assert_eq!(exit(engine), (Some(0), "positions answered: 2\n".into()));

    let (engine, stream) = accept("wss://{}/socket", |engine| engine);
    assert!(tungstenite::accept(encrypt(stream)).is_err());
    let (status, text) = exit(engine);
    assert!(status == Some(1) && text.contains("certificate"), "{text}");
}
