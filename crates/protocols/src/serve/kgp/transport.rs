//! Connecting to a KGP server by TCP or by WebSocket.

use std::fmt;
use std::io::{self, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::str::FromStr;
use std::time::Duration;

use tungstenite::http::Uri;

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use super::tls::encrypt;
use super::websocket::{self, Duplex};

/// For connecting, and for each step of a handshake.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// `HOST:PORT`, or a `ws://` or `wss://` URL.
pub struct KgpAddress {
    host: String,
    port: u16,
    url: Option<Uri>,
    is_encrypted: bool,
}

impl FromStr for KgpAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // The text is not repeated, since a URL may hold a password.
        const MALFORMED: &str = "the address is not HOST:PORT, ws://HOST/PATH or wss://HOST/PATH";
        if !text.contains("://") {
            let (host, port) =
                text.rsplit_once(':').filter(|it| !it.0.is_empty()).ok_or(MALFORMED)?;
            let port = port.parse().map_err(|_| MALFORMED)?;
            return Ok(Self { host: host.to_owned(), port, url: None, is_encrypted: false });
        }
        let url: Uri = text.parse().map_err(|_| MALFORMED)?;
        let (is_encrypted, usual_port) = match url.scheme_str() {
            Some("ws") => (false, 80),
            Some("wss") => (true, 443),
            _ => return Err(MALFORMED),
        };
        let host = url.host().filter(|it| !it.is_empty()).ok_or(MALFORMED)?.to_owned();
        // `Uri` takes a port that is no number, or too large, for none.
        let has_port = url.authority().is_some_and(|it| !it.as_str().ends_with(&host));
        let port = if has_port { url.port_u16().ok_or(MALFORMED)? } else { usual_port };
        Ok(Self { host, port, url: Some(url), is_encrypted })
    }
}

impl fmt::Display for KgpAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.host.escape_debug(), self.port)
    }
}

/// An open connection, which carries lines.
pub struct KgpConnection {
    pub input: Box<dyn Read + Send>,
    pub output: Box<dyn Write>,
    /// Shutting this down ends a read.
    pub socket: TcpStream,
    /// Whether it is encrypted, or stays on this machine.
    pub is_private: bool,
}

impl KgpAddress {
    pub fn connect(&self) -> io::Result<KgpConnection> {
        let host = self.host.trim_matches(['[', ']']);
        let mut socket = Err(io::Error::other("the name has no address"));
        for address in (host, self.port).to_socket_addrs()? {
            socket = socket.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT));
        }
        let socket = socket?;
        socket.set_nodelay(true)?;
        let is_private = self.is_encrypted || socket.peer_addr()?.ip().is_loopback();
        let Some(url) = &self.url else {
            let (input, output) = (Box::new(socket.try_clone()?), Box::new(socket.try_clone()?));
            return Ok(KgpConnection { input, output, socket, is_private });
        };
        socket.set_read_timeout(Some(CONNECT_TIMEOUT))?;
        let stream: Box<dyn Duplex> = match socket.try_clone()? {
            stream if self.is_encrypted => encrypt(host, stream)?,
            stream => Box::new(stream),
        };
        let (input, output) = websocket::open(url, stream, socket.try_clone()?)?;
        socket.set_read_timeout(None)?;
        Ok(KgpConnection { input: Box::new(input), output: Box::new(output), socket, is_private })
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn encrypt(_: &str, _: TcpStream) -> io::Result<Box<dyn Duplex>> {
    Err(io::Error::other("wss needs an x86-64 or 64-bit ARM processor"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_a_host_and_a_port() {
        for (text, expected) in [
            ("localhost:2671", Some("localhost:2671")),
            ("[::1]:2671", Some("[::1]:2671")),
            ("ws://localhost/socket", Some("localhost:80")),
            ("wss://localhost/socket", Some("localhost:443")),
            ("ws://me:secret@[::1]:8080/socket?key=secret", Some("[::1]:8080")),
            ("ws://localhost:99999/socket", None),
            ("http://localhost/socket", None),
            ("localhost", None),
        ] {
            let address = text.parse::<KgpAddress>().ok().map(|it| it.to_string());
            assert_eq!(address.as_deref(), expected, "{text}");
        }
    }
}
