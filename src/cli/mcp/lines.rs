//! A client's session in the wasm, where the protocol's library has no clock or pipes: JSON-RPC, a message a line.

use super::tools;
use crate::host::{Fence, Host};
use crate::system;
use cutaway_audit::Progress;
use serde_json::{Value as Json, json};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Weak};

/// The newest is last. A client that would rather have no handshake falls back to one of these.
const VERSIONS: [&str; 4] = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];
const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const NO_SUCH_METHOD: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;

/// Until the client leaves.
pub fn hold(fence: &Fence) -> Result<(), String> {
    let (sender, calls) = channel();
    // A ping is answered, and a cancellation heard, while a tool works.
    system::spawn(move || read_messages(&sender)).map_err(|error| error.to_string())?;
    for Call { id, params, progress } in calls.into_iter().filter(|call: &Call| !call.progress.is_abandoned()) {
        let (host, values) = (Host::within(fence, progress), params["arguments"].as_object().cloned());
        let result = tools::call(&host, params["name"].as_str().unwrap_or_default(), values.unwrap_or_default());
        // The protocol has no reply to a call that was cancelled.
        if !host.progress.is_abandoned() {
            reply(&id, result.map_err(|reason| (INVALID_PARAMS, reason)));
        }
    }
    Ok(())
}

struct Call {
    id: Json,
    params: Json,
    progress: Arc<Progress>,
}

fn read_messages(calls: &Sender<Call>) {
    let mut unanswered = Vec::<(Json, Weak<Progress>)>::new();
    for line in std::iter::from_fn(system::read_line).filter(|line| !line.trim().is_empty()) {
        let message: Json = match serde_json::from_str(&line) {
            Ok(message) => message,
            Err(error) => {
                reply(&Json::Null, Err((PARSE_ERROR, error.to_string())));
                continue;
            }
        };
        let (id, params) = (&message["id"], &message["params"]);
        match message["method"].as_str() {
            _ if !message.is_object() => reply(id, Err((INVALID_REQUEST, "a message is one object".into()))),
            // A notification, or a reply.
            None => {}
            Some("notifications/cancelled") => {
                let named = unanswered.iter().filter(|(id, _)| *id == params["requestId"]);
                named.filter_map(|(_, progress)| progress.upgrade()).for_each(|progress| progress.set_abandoned(true));
            }
            Some(_) if id.is_null() => {}
            Some("initialize") => reply(id, Ok(greeting(&params["protocolVersion"]))),
            Some("ping") => reply(id, Ok(json!({}))),
            Some("tools/list") => reply(id, Ok(json!({ "tools": tools::listed() }))),
            Some("tools/call") => {
                let progress = Arc::default();
                unanswered.retain(|(_, progress)| progress.strong_count() > 0);
                unanswered.push((id.clone(), Arc::downgrade(&progress)));
                let _ = calls.send(Call { id: id.clone(), params: params.clone(), progress });
            }
            Some(other) => reply(id, Err((NO_SUCH_METHOD, format!("there is no method `{other}`")))),
        }
    }
}

fn greeting(wanted: &Json) -> Json {
    json!({
        "protocolVersion": VERSIONS.iter().find(|version| wanted == **version).or(VERSIONS.last()),
        "capabilities": { "tools": {} },
        "serverInfo": { "name": "cutaway", "version": env!("CARGO_PKG_VERSION") },
        "instructions": tools::INSTRUCTIONS,
    })
}

fn reply(id: &Json, result: Result<Json, (i32, String)>) {
    let message = match result {
        Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
        Err((code, message)) => json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } }),
    };
    system::print(&format!("{message}\n"), "");
}
