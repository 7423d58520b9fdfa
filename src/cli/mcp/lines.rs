//! A client's session in the wasm, where the protocol's library has no clock or pipes: JSON-RPC, a message a line.

use super::tools;
use crate::host::Fence;
use crate::system;
use serde_json::{Value as Json, json};
use std::sync::mpsc::{Sender, channel};

/// The newest is last. A client that would rather have no handshake falls back to one of these.
const VERSIONS: [&str; 4] = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];
const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const NO_SUCH_METHOD: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;

/// Until the client leaves.
pub fn hold(fence: &Fence) -> Result<(), String> {
    let (sender, calls) = channel();
    // A ping is answered while a tool works.
    system::spawn(move || read_messages(&sender)).map_err(|error| error.to_string())?;
    for Call { id, params } in calls {
        let values = params["arguments"].as_object().cloned().unwrap_or_default();
        let result = tools::call(fence, params["name"].as_str().unwrap_or_default(), &values);
        reply(&id, result.map_err(|reason| (INVALID_PARAMS, reason)));
    }
    Ok(())
}

struct Call {
    id: Json,
    params: Json,
}

fn read_messages(calls: &Sender<Call>) {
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
            Some(_) if id.is_null() => {}
            Some("initialize") => reply(id, Ok(greeting(&params["protocolVersion"]))),
            Some("ping") => reply(id, Ok(json!({}))),
            Some("tools/list") => reply(id, Ok(json!({ "tools": tools::listed() }))),
            Some("tools/call") => drop(calls.send(Call { id: id.clone(), params: params.clone() })),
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
