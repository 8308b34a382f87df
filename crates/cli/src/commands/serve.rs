//! `plyforge serve`: the board in the browser.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::ops::RangeInclusive;

use plyforge_server::Server;

use crate::failure::Failure;
use crate::output;

/// The first of these that is free is taken, unless a port is named.
const PORTS: RangeInclusive<u16> = 7595..=7614;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  plyforge serve
  plyforge serve --port 8000 --no-open
  plyforge serve --host 0.0.0.0      also for a phone on the same network")]
pub struct Args {
    /// The port; 0 is any free one [default: 7595, or the next that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The IP address to listen on. Whoever can reach it can play, and delete saved games
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: IpAddr,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let server = bind(args.host, args.port.map_or(PORTS, |port| port..=port))?;
    let mut address = server.address();
    if !address.ip().is_loopback() {
        output::warn(&format!(
            "whoever can reach {address} can use the board, and read and delete the saved games"
        ));
    }
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    let url = format!("http://{address}/");
    output::line(&format!("Plyforge is at {url} (Ctrl-C stops it)"))?;
    if !args.no_open {
        // Some openers return only when the browser is closed.
        std::thread::spawn(move || {
            if open::that(&url).is_err() {
                output::aside(&format!("No browser could be opened; visit {url} in one."));
            }
        });
    }
    server.run().map_err(|error| Failure::Running(format!("the server has stopped: {error}")))
}

fn bind(host: IpAddr, ports: RangeInclusive<u16>) -> Result<Server, Failure> {
    for address in ports.clone().map(|port| SocketAddr::new(host, port)) {
        match Server::bind(address) {
            Ok(server) => return Ok(server),
            Err(error) if error.kind() == ErrorKind::AddrInUse => {}
            Err(error) => {
                return Err(Failure::Running(format!("cannot listen on {address}: {error}")));
            }
        }
    }
    let busy = match ports.into_inner() {
        (first, last) if first == last => format!("port {first} is"),
        (first, last) => format!("ports {first} to {last} are"),
    };
    Err(Failure::Running(format!("{busy} in use; name another with --port, or 0 for any")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_busy_port_is_passed_over_or_named() {
        let host = Ipv4Addr::LOCALHOST.into();
        let Ok(first) = bind(host, 0..=0) else { panic!("no port is free") };
        let port = first.address().port();
        let Err(Failure::Running(refusal)) = bind(host, port..=port) else { panic!() };
        assert!(refusal.starts_with(&format!("port {port} is in use")), "{refusal}");
        assert!(bind(host, port..=u16::MAX).is_ok_and(|next| next.address().port() > port));
    }
}
