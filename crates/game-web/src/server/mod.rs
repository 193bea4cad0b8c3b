//! Serves the page and its requests, to this machine alone.

mod http;
mod searchers;

use std::borrow::Cow;
use std::io;
use std::net::TcpListener;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use game_host::Menu;
use solvers::StopHandle;

use self::http::{Connection, Head, Response};
use self::searchers::Searchers;
use crate::page::{self, Backend};
use crate::service::{Request, Service, refusal};

/// Connections beyond this number are closed at once.
const MAX_CONNECTIONS: usize = 64;
/// How long to wait after a connection could not be accepted, as when no descriptor is left. It is
/// still in the queue then, so asking again at once would spin.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

struct Server<'a> {
    menu: &'a Menu,
    files: Vec<(&'static str, Cow<'static, str>)>,
    searchers: Searchers,
    connections: AtomicUsize,
}

/// Returns only if it cannot begin.
pub fn run(listener: &TcpListener, menu: &Menu, first_game: &str) -> io::Result<()> {
    thread::scope(|scope| {
        let server = Server {
            menu,
            files: page::files(Backend::Server, first_game),
            searchers: Searchers::start(scope, menu)?,
            connections: AtomicUsize::new(0),
        };
        server.accept(listener);
        Ok(())
    })
}

impl Server<'_> {
    fn accept(&self, listener: &TcpListener) {
        thread::scope(|scope| {
            for stream in listener.incoming() {
                let Ok(stream) = stream else {
                    thread::sleep(ACCEPT_PAUSE);
                    continue;
                };
                let serve = move || {
                    let mut connection = Connection::new(stream);
                    let response = self.response(&mut connection);
                    connection.respond(response.unwrap_or_else(|refusal| refusal));
                    self.connections.fetch_sub(1, Relaxed);
                };
                let has_room = self.connections.fetch_add(1, Relaxed) < MAX_CONNECTIONS;
                if !has_room || thread::Builder::new().spawn_scoped(scope, serve).is_err() {
                    self.connections.fetch_sub(1, Relaxed);
                }
            }
        });
    }

    fn response(&self, connection: &mut Connection) -> Result<Response, Response> {
        let head = connection.read_head()?;
        if !is_own(&head) {
            return Err(Response::refusal(
                "403 Forbidden",
                "this server answers only its own page",
            ));
        }
        let (media_type, body) = match (head.method.as_str(), head.path.as_str()) {
            ("GET" | "HEAD", "/") => self.file("index.html")?,
            ("GET" | "HEAD", path) => self.file(path.trim_start_matches('/'))?,
            ("POST", "/api") => {
                let answer = match Request::parse(&connection.read_body(&head)?) {
                    Ok(request) if request.work.is_search() => {
                        self.searchers.answer(request, || connection.is_closed())
                    }
                    Ok(request) => Service::new(self.menu).answer(&request, &StopHandle::new()),
                    Err(error) => refusal(error),
                };
                ("application/json", answer)
            }
            _ => {
                return Err(Response::refusal(
                    "405 Method Not Allowed",
                    "the page sends no such request",
                ));
            }
        };
        Ok(Response {
            status: "200 OK",
            media_type,
            body,
        })
    }

    fn file(&self, name: &str) -> Result<(&'static str, String), Response> {
        let Some((_, text)) = self.files.iter().find(|file| file.0 == name) else {
            return Err(Response::refusal(
                "404 Not Found",
                "the page has no such file",
            ));
        };
        let media_type = match name.rsplit('.').next() {
            Some("html") => "text/html",
            Some("css") => "text/css",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript",
        };
        Ok((media_type, text.to_string()))
    }
}

/// Whether the request is meant for this machine, and comes from no other site. A site can point a
/// name of its own at this machine, and then only `Host` gives it away. The port there is the one
/// that the browser sees, which a tunnel or a container may have forwarded to ours.
fn is_own(head: &Head) -> bool {
    let hosts: Vec<_> = head.values("Host").map(loopback_port).collect();
    let origin_port = |origin: &str| loopback_port(origin.strip_prefix("http://")?);
    matches!(hosts[..], [Some(_)]) && head.values("Origin").all(|it| origin_port(it) == hosts[0])
}

/// The port of an authority such as `localhost:8042`, if it names this machine.
fn loopback_port(authority: &str) -> Option<u16> {
    let authority = authority.to_ascii_lowercase();
    let mut hosts = ["127.0.0.1", "localhost", "[::1]"].into_iter();
    match hosts.find_map(|host| authority.strip_prefix(host))? {
        "" => Some(80),
        rest => rest.strip_prefix(':')?.parse().ok(),
    }
}
