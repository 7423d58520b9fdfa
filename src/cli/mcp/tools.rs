//! The tools, and their results as the protocol spells them.

use super::given::{Given, name_of};
use super::schema;
use crate::arguments::Arguments;
use crate::commands;
use crate::host::{Fence, Host};
use crate::outcome::Outcome;
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::CommandFactory;
use cutaway::Error;
use serde_json::{Map, Value as Json, json};

pub const INSTRUCTIONS: &str = "Write a concept file under the root, audit it until it passes, capture it and look, then build it. `cutaway skill` teaches the craft.";

type ToolRun = fn(&Host, &Given) -> Result<Outcome, Error>;

const TOOLS: [(&str, ToolRun); 5] = [
    ("build", |host, given| Ok(commands::build(host, &given.build()?))),
    ("audit", |host, given| Ok(commands::audit(host, &given.audit()?))),
    ("inspect", |host, given| Ok(commands::inspect(host, &given.inspect()?))),
    ("capture", |host, given| Ok(commands::capture(host, &given.capture()?))),
    ("kit", |host, given| commands::kit(host, &given.kit()?)),
];
const IMAGE_LIMIT: u64 = 64 << 20;

pub fn listed() -> Json {
    let commands = Arguments::command();
    TOOLS.iter().filter_map(|(name, _)| commands.find_subcommand(name)).map(schema::tool).collect()
}

/// The error is for a call that does not fit the protocol: one of a tool or an argument that does not exist.
pub fn run(host: &Host, name: &str, values: &Map<String, Json>) -> Result<Outcome, String> {
    let run = TOOLS.iter().find(|(tool, _)| *tool == name).map(|(_, run)| run);
    let command = Arguments::command().find_subcommand(name).cloned();
    let (run, mut command) = run.zip(command).ok_or(format!("there is no tool `{name}`"))?;
    let is_known = |given: &str| command.get_arguments().any(|argument| name_of(argument) == given);
    if let Some(unknown) = values.keys().find(|given| !is_known(given)) {
        return Err(format!("`{name}` has no argument `{unknown}`"));
    }
    command.build();

    Ok(run(host, &Given { command: &command, values }).unwrap_or_else(Outcome::from))
}

pub fn call(fence: &Fence, name: &str, values: &Map<String, Json>) -> Result<Json, String> {
    let outcome = run(&Host::within(fence.clone()), name, values)?;
    let pictures = outcome
        .written
        .iter()
        .filter(|path| name != "build" && path.extension().is_some_and(|extension| extension == "png"));
    let images = pictures
        .filter_map(|path| fence.read(path, IMAGE_LIMIT).ok())
        .map(|bytes| json!({ "type": "image", "data": BASE64_STANDARD.encode(bytes), "mimeType": "image/png" }));
    let content =
        Vec::from_iter([json!({ "type": "text", "text": outcome.json.to_string() })].into_iter().chain(images));
    // A failed audit is an answer, and a wrong call is not.
    Ok(json!({ "content": content, "structuredContent": outcome.json, "isError": outcome.status > 1 }))
}
