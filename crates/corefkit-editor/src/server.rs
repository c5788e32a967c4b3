//! The editor's server. It listens on loopback, and answers only a page that it gave out itself.

use std::io::{BufReader, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use corefkit::{Code, Diagnostic, Monitor, Result};
use corefkit_report::web::Assets;
use socket2::SockRef;
use tiny_http::{Header, Method, Request, Response};

use crate::project::messages::{Call, Reply};

const LARGEST_REQUEST: u64 = 16 << 20;

/// How often an idle editor looks whether it has something to do.
pub const TICK: Duration = Duration::from_millis(50);

const HEADERS: [(&str, &str); 3] =
    [("Cache-Control", "no-store"), ("Referrer-Policy", "same-origin"), ("X-Content-Type-Options", "nosniff")];

const TEXT: &str = "text/plain; charset=utf-8";

const PAGE: &str = include_str!("../../../web/editor/page.html");

/// A server that listens already, and has an address to open.
pub struct Server {
    http: tiny_http::Server,
    port: u16,
    /// The only address that is served. It holds the token.
    address: String,
}

impl Server {
    /// Listens on `port`, or on any free one if that is 0.
    pub fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_start)?;
        // Its connections inherit this. Without it, the body of a longer reply waits 40 ms after its headers.
        SockRef::from(&listener).set_tcp_nodelay(true).map_err(cannot_start)?;
        let http = tiny_http::Server::from_listener(listener, None).map_err(cannot_start)?;
        let port = http.server_addr().to_ip().expect("it listens on an IP address").port();
        let mut token = [0; 16];
        getrandom::fill(&mut token).map_err(cannot_start)?;
        Ok(Self { http, port, address: format!("/?token={:032x}", u128::from_le_bytes(token)) })
    }

    /// What to open in a browser.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}{}", self.port, self.address)
    }

    /// Serves the page, and has `reply` answer its calls, until the `monitor` cancels.
    pub fn serve(&self, monitor: &dyn Monitor, mut reply: impl FnMut(Call) -> Reply) {
        let assets = Assets::of_page("editor");
        let html = PAGE.replacen("<!-- styles and scripts -->", &assets.head, 1);
        let policy = format!("{}; connect-src 'self'; frame-ancestors 'none'", assets.policy);
        while !monitor.cancelled() {
            let mut request = match self.http.recv_timeout(TICK) {
                Ok(Some(request)) => request,
                Ok(None) => continue,
                Err(_) => return,
            };
            let (status, content_type, body) = if !self.admits(&request) {
                (403, TEXT, "Open the address that `corefkit annotate` printed last.".into())
            } else if *request.method() == Method::Post {
                answer_call(&mut request, &mut reply)
            } else {
                (200, "text/html; charset=utf-8", html.clone())
            };
            let mut response = Response::from_string(body).with_status_code(status);
            let more_headers = [("Content-Security-Policy", policy.as_str()), ("Content-Type", content_type)];
            for (name, value) in HEADERS.into_iter().chain(more_headers) {
                response.add_header(Header::from_bytes(name, value).expect("these headers are ASCII"));
            }
            // A page that has gone needs no answer.
            _ = request.respond(response);
        }
    }

    /// Another site's page has a foreign origin, or by rebinding its name a foreign host; another user lacks the token.
    fn admits(&self, request: &Request) -> bool {
        let header =
            |name| request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str());
        let hosts = ["127.0.0.1", "localhost"].map(|host| format!("{host}:{}", self.port));
        let is_ours = |host: &str| hosts.iter().any(|known| known == host);
        let differences = request.url().bytes().zip(self.address.bytes()).fold(0, |any, (a, b)| any | (a ^ b));
        header("Host").is_some_and(is_ours)
            && header("Origin").is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_ours))
            && request.url().len() == self.address.len()
            && differences == 0
    }
}

/// The status, the type and the body of the answer.
fn answer_call(request: &mut Request, reply: impl FnOnce(Call) -> Reply) -> (u16, &'static str, String) {
    let call = serde_json::from_reader(BufReader::new(request.as_reader().take(LARGEST_REQUEST)));
    match call.map(reply) {
        Ok(reply) => (200, "application/json", serde_json::to_string(&reply).expect("a reply serialises")),
        Err(error) => (400, TEXT, error.to_string()),
    }
}

fn cannot_start(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(Code::Io, format!("cannot start the editor: {error}")).remedy("try another --port")
}
