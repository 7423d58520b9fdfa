//! The `preview` command: the live figure and its findings, from memory, on a loopback port.

mod watch;

use crate::arguments::PreviewCall;
use crate::host::Host;
use crate::outcome::Outcome;
use crate::system::{self, Reply, Request};
use cutaway::Error;
use serde_json::json;
use std::sync::{Arc, Mutex};
use watch::Latest;

const SHELL: &str = include_str!("../../../render/page/preview.html");
const SCRIPT: &str = include_str!("../../../render/page/preview.js");

/// Whether a request is from a page of ours. Another name for this address could be a stranger's site.
fn is_ours(request: &Request, port: u16) -> bool {
    let header = |name: &'static str| {
        request.headers.iter().filter(move |(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    };
    let is_here = |host: &str| ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{port}"));
    header("Host").count() == 1
        && header("Host").all(is_here)
        && header("Origin").all(|origin| origin.strip_prefix("http://").is_some_and(is_here))
}

pub fn serve(host: &Host, call: &PreviewCall, as_json: bool) -> Result<Outcome, Error> {
    let (file, port) = (&call.file, call.port);
    if !system::entry(file).is_ok_and(|entry| entry.is_file) {
        return Err(Error::wrong_call(
            format!("{} is not a file to watch", file.display()),
            "check the path, or start one with `cutaway new`",
        ));
    }
    let latest = Arc::new(Mutex::new(Latest::before_building(file)));
    let served = Arc::clone(&latest);
    // The page gets its answers while a build goes on.
    let port = system::listen(port, move |request, port| answer(request, port, &served)).map_err(|error| {
        Error::wrong_call(format!("cannot listen on port {port}: {error}"), "leave --port out, or give another")
    })?;
    let url = format!("http://127.0.0.1:{port}/");
    system::print(&if as_json { format!("{}\n", json!({ "url": url })) } else { format!("previewing at {url}\n") }, "");
    watch::rebuild_on_change(host, call, as_json, &latest)
}

fn answer(request: &Request, port: u16, latest: &Mutex<Latest>) -> Reply {
    let latest = || watch::locked(latest);
    let (status, kind, body) = match request.url.split('?').next() {
        _ if !is_ours(request, port) => (403, "text/plain", "this preview answers only its own page".into()),
        _ if request.method != "GET" => (405, "text/plain", "only GET".into()),
        Some("/") => (200, "text/html", SHELL.into()),
        Some("/preview.js") => (200, "text/javascript", SCRIPT.into()),
        Some("/state") => (200, "application/json", latest().state.to_string().into_bytes()),
        Some("/figure") => (200, "text/html", latest().page.clone()),
        _ => (404, "text/plain", "not found".into()),
    };
    let headers = vec![
        ("Content-Type", format!("{kind}; charset=utf-8")),
        ("Cache-Control", "no-store".into()),
        ("X-Content-Type-Options", "nosniff".into()),
        ("Cross-Origin-Resource-Policy", "same-origin".into()),
        ("Content-Security-Policy", "frame-ancestors 'self'".into()),
    ];
    Reply { status, headers, body }
}
