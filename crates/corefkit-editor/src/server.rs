//! The editor's server. It listens on loopback, and answers only a page that it gave out itself.

use std::io::Read;
use std::net::Ipv4Addr;

use corefkit::{Code, Diagnostic, Error, Monitor, Result};
use corefkit_commands::spelling::with_flags;
use corefkit_report::web::Assets;
use tiny_http::{Header, Method, Request, Response};

use crate::editor::Editor;
use crate::messages::{Call, Reply};

const LARGEST_REQUEST: u64 = 16 << 20;

const PAGE: &str = include_str!("../../../web/editor/page.html");

const HEADERS: [(&str, &str); 3] =
    [("Cache-Control", "no-store"), ("Referrer-Policy", "same-origin"), ("X-Content-Type-Options", "nosniff")];

struct Service<'a> {
    editor: Editor<'a>,
    monitor: &'a dyn Monitor,
    page: String,
    hosts: [String; 2],
    /// The only address that is served. It holds the token.
    address: String,
    revision: u64,
}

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
        let http = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port)).map_err(cannot_start)?;
        let port = http.server_addr().to_ip().expect("it listens on an IP address").port();
        let mut token = [0; 16];
        getrandom::fill(&mut token).map_err(cannot_start)?;
        Ok(Self { http, port, address: format!("/?token={:032x}", u128::from_le_bytes(token)) })
    }

    /// What to open in a browser.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}{}", self.port, self.address)
    }

    /// Serves until the process is stopped. The `monitor` is told when saving begins and ends.
    pub fn serve(self, editor: Editor, monitor: &dyn Monitor) {
        let hosts = ["127.0.0.1", "localhost"].map(|host| format!("{host}:{}", self.port));
        let assets = Assets::of_page("editor");
        let page = PAGE.replacen("<!-- styles and scripts -->", &assets.head, 1);
        let policy = format!("{}; connect-src 'self'; frame-ancestors 'none'", assets.policy);
        let mut service = Service { editor, monitor, page, hosts, address: self.address, revision: 0 };
        for mut request in self.http.incoming_requests() {
            let (status, content_type, body) = service.answer(&mut request);
            let mut response = Response::from_string(body).with_status_code(status);
            let more_headers = [("Content-Security-Policy", policy.as_str()), ("Content-Type", content_type)];
            for (name, value) in HEADERS.into_iter().chain(more_headers) {
                response.add_header(Header::from_bytes(name, value).expect("these headers are ASCII"));
            }
            // A page that has gone needs no answer.
            _ = request.respond(response);
        }
    }
}

fn cannot_start(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(Code::Io, format!("cannot start the editor: {error}")).remedy("try another --port")
}

impl Service<'_> {
    fn answer(&mut self, request: &mut Request) -> (u16, &'static str, String) {
        const TEXT: &str = "text/plain; charset=utf-8";
        if !self.admits(request) {
            return (403, TEXT, "Open the address that `corefkit annotate` printed last.".into());
        }
        if *request.method() != Method::Post {
            return (200, "text/html; charset=utf-8", self.page.clone());
        }
        match serde_json::from_reader(std::io::BufReader::new(request.as_reader().take(LARGEST_REQUEST)))
            .map(|call| self.call(call))
        {
            Ok(Ok(json)) => (200, "application/json", json),
            Ok(Err(error)) => (500, TEXT, with_flags(error).to_string()),
            Err(error) => (400, TEXT, error.to_string()),
        }
    }

    /// Another site's page has a foreign origin, or by rebinding its name a foreign host; another user lacks the token.
    fn admits(&self, request: &Request) -> bool {
        let header =
            |name| request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str());
        let is_ours = |host: &str| self.hosts.iter().any(|known| known == host);
        let differences = request.url().bytes().zip(self.address.bytes()).fold(0, |any, (a, b)| any | (a ^ b));
        header("Host").is_some_and(is_ours)
            && header("Origin").is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_ours))
            && request.url().len() == self.address.len()
            && differences == 0
    }

    fn call(&mut self, Call { document, revision, change }: Call) -> Result<String> {
        let changed = change.map(|change| {
            if revision != self.revision {
                return Err(Error::usage("another tab has made changes", "they are shown now, so try again"));
            }
            self.revision += 1;
            // One hold over both files, so that the output is never left behind the decisions.
            self.monitor.saving(true);
            let changed = self.editor.change(document, change, &());
            self.monitor.saving(false);
            changed
        });
        let refusal = changed.and_then(Result::err).map(|error| with_flags(error).to_string());
        let reply = Reply { revision: self.revision, refusal, screen: self.editor.screen(document, &())? };
        Ok(serde_json::to_string(&reply).expect("a reply has no map and no serialiser that fails"))
    }
}
