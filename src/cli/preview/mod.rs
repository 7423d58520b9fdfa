//! The `preview` command: the live figure and its findings, from memory, on a loopback port.

mod watch;

use crate::arguments::PreviewCall;
use crate::host::Host;
use crate::outcome::Outcome;
use crate::terminal;
use cutaway::Error;
use serde_json::json;
use std::sync::{Arc, Mutex, PoisonError};
use tiny_http::{Header, Method, Request, Response, Server};
use watch::Latest;

const SHELL: &str = include_str!("../../../render/page/preview.html");
const SCRIPT: &str = include_str!("../../../render/page/preview.js");

/// Whether a request is from a page of ours. Another name for this address could be a stranger's site.
fn is_ours(request: &Request, port: u16) -> bool {
    let header = |name: &'static str| {
        request.headers().iter().filter(move |header| header.field.equiv(name)).map(|header| header.value.as_str())
    };
    let is_here = |host: &str| ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{port}"));
    header("Host").count() == 1
        && header("Host").all(is_here)
        && header("Origin").all(|origin| origin.strip_prefix("http://").is_some_and(is_here))
}

pub fn serve(host: &Host, call: &PreviewCall, as_json: bool) -> Result<Outcome, Error> {
    let (file, port) = (&call.file, call.port);
    if !file.is_file() {
        return Err(Error::wrong_call(
            format!("{} is not a file to watch", file.display()),
            "check the path, or start one with `cutaway new`",
        ));
    }
    let server = Server::http(("127.0.0.1", port)).map_err(|error| {
        Error::wrong_call(format!("cannot listen on port {port}: {error}"), "leave --port out, or give another")
    })?;
    let port = server.server_addr().to_ip().map_or(port, |address| address.port());
    let url = format!("http://127.0.0.1:{port}/");
    terminal::print(
        &if as_json { format!("{}\n", json!({ "url": url })) } else { format!("previewing at {url}\n") },
        "",
    );
    let latest = Arc::new(Mutex::new(Latest::before_building(file)));
    let served = Arc::clone(&latest);
    // The page gets its answers while a build goes on.
    std::thread::spawn(move || answer(&server, port, &served));
    watch::rebuild_on_change(host, call, as_json, &latest)
}

fn answer(server: &Server, port: u16, latest: &Mutex<Latest>) {
    let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);
    for request in server.incoming_requests() {
        let (status, kind, body) = match request.url().split('?').next() {
            _ if !is_ours(&request, port) => (403, "text/plain", "this preview answers only its own page".into()),
            _ if *request.method() != Method::Get => (405, "text/plain", "only GET".into()),
            Some("/") => (200, "text/html", SHELL.into()),
            Some("/preview.js") => (200, "text/javascript", SCRIPT.into()),
            Some("/state") => (200, "application/json", latest().state.to_string().into_bytes()),
            Some("/figure") => (200, "text/html", latest().page.clone()),
            _ => (404, "text/plain", "not found".into()),
        };
        let headers = [
            ("Content-Type", format!("{kind}; charset=utf-8")),
            ("Cache-Control", "no-store".into()),
            ("X-Content-Type-Options", "nosniff".into()),
            ("Cross-Origin-Resource-Policy", "same-origin".into()),
            ("Content-Security-Policy", "frame-ancestors 'self'".into()),
        ];
        let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
        // A page that has gone away is no reason to stop.
        let _ =
            request.respond(headers.fold(Response::from_data(body).with_status_code(status), Response::with_header));
    }
}
