//! One request and one response on a connection, within limits of size and time.
//!
//! The small server crates read a header of any length, and cannot tell a handler that its client
//! has gone, which is what cancels a search.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_BODY_BYTES: usize = 256 << 10;
const MAX_HEADERS: usize = 100;
/// For a whole request to arrive, and for each write.
const PATIENCE: Duration = Duration::from_secs(5);
/// For what is left of a refused request.
const LINGER: Duration = Duration::from_millis(300);

const SAFETY_HEADERS: &str = "Cache-Control: no-store\r\nConnection: close\r\n\
    X-Content-Type-Options: nosniff\r\nX-Frame-Options: DENY\r\n";

pub struct Head {
    pub method: String,
    /// Without its query.
    pub path: String,
    headers: Vec<(String, String)>,
}

pub struct Response {
    pub status: &'static str,
    pub media_type: &'static str,
    pub body: String,
}

impl Head {
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self
            .headers
            .iter()
            .filter(move |it| it.0.eq_ignore_ascii_case(name));
        named.map(|it| it.1.as_str())
    }
}

impl Response {
    pub fn refusal(status: &'static str, reason: &str) -> Self {
        Self {
            status,
            media_type: "text/plain",
            body: format!("{reason}\n"),
        }
    }
}

pub struct Connection {
    stream: TcpStream,
    unread: Vec<u8>,
    deadline: Instant,
    /// Whether the request asks for a response without its body.
    is_head: bool,
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        Self {
            stream,
            unread: Vec::new(),
            deadline: Instant::now() + PATIENCE,
            is_head: false,
        }
    }

    pub fn read_head(&mut self) -> Result<Head, Response> {
        loop {
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&self.unread) {
                Ok(httparse::Status::Complete(length)) => {
                    let text = |it: &httparse::Header<'_>| {
                        (it.name.into(), String::from_utf8_lossy(it.value).into())
                    };
                    let head = Head {
                        method: request.method.unwrap_or_default().into(),
                        path: request
                            .path
                            .and_then(|it| it.split('?').next())
                            .unwrap_or_default()
                            .into(),
                        headers: request.headers.iter().map(text).collect(),
                    };
                    self.is_head = head.method == "HEAD";
                    self.unread.drain(..length);
                    return Ok(head);
                }
                Ok(_) if self.unread.len() < MAX_HEAD_BYTES => self.read_more()?,
                Ok(_) => {
                    return Err(Response::refusal(
                        "431 Request Header Fields Too Large",
                        "the head is over 32 KiB",
                    ));
                }
                Err(error) => return Err(Response::refusal("400 Bad Request", &error.to_string())),
            }
        }
    }

    pub fn read_body(&mut self, head: &Head) -> Result<Vec<u8>, Response> {
        let Some(length) = head.values("Content-Length").next() else {
            return Err(Response::refusal(
                "411 Length Required",
                "the request has no length",
            ));
        };
        let Ok(length @ ..=MAX_BODY_BYTES) = length.parse() else {
            return Err(Response::refusal(
                "413 Content Too Large",
                "a request may have up to 256 KiB",
            ));
        };
        while self.unread.len() < length {
            self.read_more()?;
        }
        Ok(self.unread.drain(..length).collect())
    }

    fn read_more(&mut self) -> Result<(), Response> {
        let mut chunk = [0; 4_096];
        let left = self.deadline.saturating_duration_since(Instant::now());
        let timed = self.stream.set_read_timeout(Some(left));
        match timed.and_then(|()| self.stream.read(&mut chunk)) {
            Ok(count @ 1..) => self.unread.extend(&chunk[..count]),
            _ => {
                return Err(Response::refusal(
                    "408 Request Timeout",
                    "the request did not end",
                ));
            }
        }
        Ok(())
    }

    /// Whether the client has hung up.
    pub fn is_closed(&self) -> bool {
        let peeked = self
            .stream
            .set_nonblocking(true)
            .and_then(|()| self.stream.peek(&mut [0]));
        let _ = self.stream.set_nonblocking(false);
        peeked.map_or_else(
            |error| error.kind() != io::ErrorKind::WouldBlock,
            |count| count == 0,
        )
    }

    /// A client that has gone needs no answer, so nothing here is an error.
    pub fn respond(
        mut self,
        Response {
            status,
            media_type,
            body,
        }: Response,
    ) {
        let message = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {media_type}; charset=utf-8\r\n\
             Content-Length: {}\r\n{SAFETY_HEADERS}\r\n{}",
            body.len(),
            if self.is_head { "" } else { &body }
        );
        let _ = self.stream.set_write_timeout(Some(PATIENCE));
        let _ = self.stream.write_all(message.as_bytes());
        let _ = self.stream.shutdown(Shutdown::Write);
        // Closing with data unread would reset the connection, and could lose the response.
        self.deadline = Instant::now() + LINGER;
        while self.read_more().is_ok() {
            self.unread.clear();
        }
    }
}
