//! `plyforge serve`: the board in the browser.

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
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
    /// The IP address to listen on. Off loopback, visitors need the token that is printed
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: IpAddr,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let server = bind(args.host, args.port.map_or(PORTS, |port| port..=port))?;
    let url = server.url();
    output::line(&format!("Plyforge is at {url} (Ctrl-C stops it)"))?;
    if args.host.is_unspecified() {
        output::aside("On another device, open that address with this machine's IP address in it.");
    }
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
        let host = std::net::Ipv4Addr::LOCALHOST.into();
        let Ok(first) = bind(host, 0..=0) else { panic!("no port is free") };
        let port = first.address().port();
        let Err(Failure::Running(refusal)) = bind(host, port..=port) else { panic!() };
        assert!(refusal.starts_with(&format!("port {port} is in use")), "{refusal}");
        assert!(bind(host, port..=u16::MAX).is_ok_and(|next| next.address().port() > port));
    }
}
