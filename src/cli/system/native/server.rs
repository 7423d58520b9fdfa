//! HTTP on a loopback port.

use crate::system::facts::{Reply, Request};
use std::io::{Error, Result};
use tiny_http::{Header, Response, Server};

/// Answers on a thread of its own, for ever. `answer` is given the port too, which is also returned.
pub fn listen(port: u16, answer: impl Fn(&Request, u16) -> Reply + Send + 'static) -> Result<u16> {
    let server = Server::http(("127.0.0.1", port)).map_err(Error::other)?;
    let port = server.server_addr().to_ip().map_or(port, |address| address.port());
    super::threads::spawn(move || {
        for asked in server.incoming_requests() {
            let headers = asked.headers().iter().map(|header| (header.field.to_string(), header.value.to_string()));
            let request =
                Request { method: asked.method().to_string(), url: asked.url().into(), headers: headers.collect() };
            let Reply { status, headers, body } = answer(&request, port);
            let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
            // A page that has gone away is no reason to stop.
            let _ =
                asked.respond(headers.fold(Response::from_data(body).with_status_code(status), Response::with_header));
        }
    })?;
    Ok(port)
}
