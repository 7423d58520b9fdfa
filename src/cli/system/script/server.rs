//! HTTP on a loopback port.

use super::ask::{bytes_for, value_for};
use super::threads::spawn;
use crate::system::facts::{Reply, Request};
use serde_json::json;
use std::io::Result;

/// Answers on a thread of its own, for ever. `answer` is given the port too, which is also returned.
pub fn listen(port: u16, answer: impl Fn(&Request, u16) -> Reply + Send + 'static) -> Result<u16> {
    let port = value_for(json!(["listen", port]))?;
    spawn(move || {
        while let Ok(request) = value_for(json!(["nextRequest"])) {
            let reply = answer(&request, port);
            // A page that has gone away is no reason to stop.
            let _ = bytes_for(json!(["reply", reply]), &reply.body);
        }
    })?;
    Ok(port)
}
