//! A WebSocket as a reader and a writer of lines, for two threads.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use plyforge_input::MAX_LINE_BYTES;
use tungstenite::error::ProtocolError;
use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

/// A TCP stream, with or without TLS.
pub trait Duplex: Read + Write + Send {}

impl<T: Read + Write + Send> Duplex for T {}

type SharedSocket = Arc<Mutex<WebSocket<Box<dyn Duplex>>>>;

/// Makes the handshake over `stream`. `tcp` is another handle on the socket below it.
pub fn open(
    url: &Uri,
    stream: Box<dyn Duplex>,
    tcp: TcpStream,
) -> io::Result<(MessageReader, MessageWriter)> {
    let limit = Some(MAX_LINE_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let (socket, _) =
        tungstenite::client::client_with_config(url, stream, Some(config)).map_err(|error| {
            match error {
                HandshakeError::Interrupted(_) => ErrorKind::TimedOut.into(),
                HandshakeError::Failure(error) => io::Error::other(error),
            }
        })?;
    let socket = Arc::new(Mutex::new(socket));
    Ok((
        MessageReader { socket: Arc::clone(&socket), tcp, unread: VecDeque::new() },
        MessageWriter(socket),
    ))
}

fn lock(socket: &SharedSocket) -> MutexGuard<'_, WebSocket<Box<dyn Duplex>>> {
    socket.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A server may leave without the closing handshake of WebSocket or TLS, as it may over TCP.
fn io_error(error: Error) -> io::Error {
    match error {
        Error::Io(error) if error.kind() != ErrorKind::UnexpectedEof => error,
        Error::Io(_)
        | Error::ConnectionClosed
        | Error::AlreadyClosed
        | Error::Protocol(
            ProtocolError::ResetWithoutClosingHandshake | ProtocolError::SendAfterClosing,
        ) => ErrorKind::ConnectionReset.into(),
        error => io::Error::other(error),
    }
}

pub struct MessageReader {
    socket: SharedSocket,
    tcp: TcpStream,
    unread: VecDeque<u8>,
}

impl MessageReader {
    /// Never waits while it holds the lock, which the writer needs.
    fn next_message(&mut self) -> io::Result<Message> {
        loop {
            let mut socket = lock(&self.socket);
            self.tcp.set_nonblocking(true)?;
            let message = socket.read().map_err(io_error);
            self.tcp.set_nonblocking(false)?;
            drop(socket);
            match message {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    _ = self.tcp.peek(&mut [0])?
                }
                message => return message,
            }
        }
    }
}

impl Read for MessageReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            match self.next_message()? {
                Message::Close(_) => return Ok(0),
                // A message ends its last line, with or without a line feed.
                message @ (Message::Text(_) | Message::Binary(_)) => {
                    self.unread.extend(message.into_data().iter().chain(b"\n"));
                }
                _ => {}
            }
        }
        self.unread.read(buffer)
    }
}

/// Sends each write as one text message.
pub struct MessageWriter(SharedSocket);

impl Write for MessageWriter {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let message = Message::text(String::from_utf8_lossy(line).into_owned());
        lock(&self.0).send(message).map(|()| line.len()).map_err(io_error)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for MessageWriter {
    fn drop(&mut self) {
        let _ = lock(&self.0).close(None);
    }
}
