//! The engine's side of each protocol: any session ends without a failure.

use std::io::{self, Cursor, Write};
use std::net::{Shutdown, TcpListener};
use std::sync::LazyLock;
use std::thread;

use plyforge::{EngineKind, EngineOptions, Limits};
use plyforge_protocols::Protocol;
use plyforge_protocols::serve::{self, KgpLogin, KgpMode, ServeConfig};

/// The commands of a protocol, up to their arguments.
fn heads(protocol: Protocol) -> &'static str {
    match protocol {
        Protocol::Ugi => {
            "go |go depth |go p1time |go p1time 9 movestogo |query |position startpos moves |\
             position fen |setoption name |setoption name game value |setoption name level value |\
             setoption name multipv value "
        }
        Protocol::Gomocup => {
            "start |rectstart |start 9|begin|turn |turn 1,|play |takeback |board |yxboard |done|\
             swap2board 1,1 |yxnbest |yxshowforbid|yxblock |yxblockpath 1,1 |yxforbid add |\
             info |info rule |info time_left |\
             info timeout_match |info max_memory |info show_detail "
        }
        Protocol::Nboard => {
            "go|hint |ping |analyze|move |move f5/|set depth |set game |set game (;|\
             set game (;BO[8 |set game (;TI["
        }
        Protocol::Gtp => {
            "play |play b |play w |genmove b|genmove w|undo|boardsize |komi |set_game |\
             time_settings |time_settings 1 |time_left b |final_score"
        }
        Protocol::Kgp => {
            "state |state <1,0,0,|2 state <2,1,1,1,|problem |problem <1,0,0,|\
             problem <2,0,0,3,0,1,7> |set |set time:clock |error |@"
        }
    }
}

/// The first byte of each line picks a command, or none, and the rest follows it.
fn script(protocol: Protocol, data: &[u8]) -> Vec<u8> {
    let heads: Vec<&str> = heads(protocol).split('|').chain([""]).collect();
    let lines = data.split(|&byte| byte == b'\n').filter_map(<[u8]>::split_first);
    let lines = lines.map(|(&choice, rest)| {
        [heads[usize::from(choice) % heads.len()].as_bytes(), rest, b"\n"].concat()
    });
    // A large table is the client's right, but the fuzzer would take it for a leak.
    let sizes_table = |line: &[u8]| line.windows(4).any(|it| it.eq_ignore_ascii_case(b"hash"));
    lines.filter(|line| !sizes_table(line)).flatten().collect()
}

/// The cheapest engine, since it is the parsers that are tried.
fn config(game: &str) -> ServeConfig {
    let mut options = EngineOptions::default();
    options.kind = EngineKind::Classic;
    (options.threads, options.hash_mb, options.seed, options.tables) = (1, Some(1), Some(0), None);
    let limits = Limits::default().with_nodes(1);
    ServeConfig { game: game.parse().expect("the game is valid"), options, limits }
}

/// Answers the commands that `data` stands for.
pub fn answer(protocol: Protocol, game: &str, data: &[u8]) {
    let input = Cursor::new(script(protocol, data));
    serve::answer(protocol, config(game), input, io::sink()).expect("bad lines end no session");
}

/// Answers a KGP server of our own, on loopback, that sends the commands that `data` stands for.
pub fn answer_server(data: &[u8]) {
    static LISTENER: LazyLock<TcpListener> =
        LazyLock::new(|| TcpListener::bind("127.0.0.1:0").expect("a port is free"));
    let Some((&choice, data)) = data.split_first() else { return };
    let mode = [KgpMode::Freeplay, KgpMode::Verify][usize::from(choice % 2)];
    let greeting = format!("kgp 1 {} 0\n", choice / 2 % 2);
    let address = LISTENER.local_addr().expect("it is bound").to_string();
    let served = thread::scope(|scope| {
        scope.spawn(|| {
            let (mut stream, _) = LISTENER.accept()?;
            stream.write_all(&[greeting.into_bytes(), script(Protocol::Kgp, data)].concat())?;
            stream.shutdown(Shutdown::Write)?;
            io::copy(&mut stream, &mut io::sink())
        });
        serve::connect(
            KgpLogin { address: &address, mode, token: None },
            config("kalah"),
            &mut |_| {},
        )
    });
    // In `verify` a bad line is a failure.
    assert!(served.is_ok() || mode == KgpMode::Verify, "{served:?}");
}
