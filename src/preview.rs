//! The `preview` command: the live figure and its findings, from memory, on a loopback port.

use crate::arguments::{Reading, Run};
use crate::build::with_moment;
use crate::command::{Context, Outcome, wrong_call};
use crate::source::Source;
use crate::terminal;
use cutaway_audit::{Report, Verdict};
use cutaway_render::SvgOptions;
use serde_json::{Value as Json, json};
use std::path::Path;
use tiny_http::{Header, Method, Request, Response, Server};

const SHELL: &str = include_str!("../render/page/preview.html");
const SCRIPT: &str = include_str!("../render/page/preview.js");

#[derive(Default)]
struct Preview {
    /// What the file held when it was last built.
    built: Option<Source>,
    page: String,
    /// The page has passed its audit, so no draft replaces it.
    is_good: bool,
    pages: u32,
    state: Json,
}

impl Preview {
    /// The page asks several times a second, which is all the watching that the file needs.
    fn refresh(&mut self, file: &Path, reading: &Reading, context: &Context) {
        let source = Source::read(file, &context.fence);
        if self.built.as_ref().is_some_and(|built| built.reads_as(&source)) {
            return;
        }
        let report = with_moment(&source, reading, &Run::default(), false, |mut moment| {
            let report = moment.audit(context).report;
            if report.verdict == Verdict::Pass || !self.is_good {
                self.page = moment.page(&SvgOptions { flags: moment.flags(&report), ..SvgOptions::default() });
                (self.is_good, self.pages) = (report.verdict == Verdict::Pass, self.pages + 1);
            }
            Ok(report)
        });
        let report = report.unwrap_or_else(|report| report);
        context.progress.begin("", 0);
        if !context.json {
            terminal::print(&terminal::summary(&report, &source), &terminal::findings(&report, &source));
        }
        let findings = report.findings.iter().take(50);
        self.state = json!({ "name": source.name, "page": self.pages, "verdict": report.verdict, "findings": Vec::from_iter(findings) });
        self.built = Some(source);
    }
}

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

pub fn serve(file: &Path, reading: &Reading, port: u16, context: &Context) -> Result<Outcome, Report> {
    if !file.is_file() {
        return Err(wrong_call(
            format!("{} is not a file to watch", file.display()),
            "check the path, or start one with `cutaway new`",
        ));
    }
    let server = Server::http(("127.0.0.1", port)).map_err(|error| {
        wrong_call(format!("cannot listen on port {port}: {error}"), "leave --port out, or give another")
    })?;
    let port = server.server_addr().to_ip().map_or(port, |address| address.port());
    let url = format!("http://127.0.0.1:{port}/");
    terminal::print(
        &if context.json { format!("{}\n", json!({ "url": url })) } else { format!("previewing at {url}\n") },
        "",
    );
    let mut preview = Preview::default();
    preview.refresh(file, reading, context);
    for request in server.incoming_requests() {
        let (status, kind, body) = match request.url().split('?').next() {
            _ if !is_ours(&request, port) => (403, "text/plain", "this preview answers only its own page".into()),
            _ if *request.method() != Method::Get => (405, "text/plain", "only GET".into()),
            Some("/") => (200, "text/html", SHELL.to_owned()),
            Some("/preview.js") => (200, "text/javascript", SCRIPT.into()),
            Some(path @ ("/state" | "/figure")) => {
                preview.refresh(file, reading, context);
                if path == "/state" {
                    (200, "application/json", preview.state.to_string())
                } else {
                    (200, "text/html", preview.page.clone())
                }
            }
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
            request.respond(headers.fold(Response::from_string(body).with_status_code(status), Response::with_header));
    }
    Ok(Outcome::default())
}
