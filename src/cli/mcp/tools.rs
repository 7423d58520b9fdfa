//! The tools, and their results as the protocol spells them.

use super::given::{Given, name_of};
use super::schema;
use crate::arguments::Arguments;
use crate::commands;
use crate::host::Host;
use crate::outcome::Outcome;
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::CommandFactory;
use cutaway::Error;
use serde_json::{Map, Value as Json, json};

pub const INSTRUCTIONS: &str = "Write a concept file under the root, audit it until it passes, capture it and look, then build it. `cutaway skill` teaches the craft.";

type ToolRun = fn(&Host, &Given) -> Result<Outcome, Error>;

struct Tool {
    name: &'static str,
    run: ToolRun,
    gives: Gives,
    /// What an agent should know, besides what `--help` says of the command.
    advice: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
enum Gives {
    Answer,
    Files,
    /// Files, of which the PNGs are returned too.
    Images,
}

const TOOLS: [Tool; 5] = [
    Tool {
        name: "build",
        run: |host, given| Ok(commands::build(host, &given.build()?)),
        gives: Gives::Files,
        advice: "An earlier output of the same name is replaced.",
    },
    Tool {
        name: "audit",
        run: |host, given| Ok(commands::audit(host, &given.audit()?)),
        gives: Gives::Answer,
        advice: "Each finding has its line, and a hint on how to mend it.",
    },
    Tool {
        name: "inspect",
        run: |host, given| Ok(commands::inspect(host, &given.inspect()?)),
        gives: Gives::Answer,
        advice: "The whole answer is often so long that a client cuts it: pass `summary: true` first, and then `part` \
                 for the parts whose anchors you need.",
    },
    Tool {
        name: "capture",
        run: |host, given| Ok(commands::capture(host, &given.capture()?)),
        gives: Gives::Images,
        advice: "Pass `content-only: true` to see the images, which some clients, such as Codex, otherwise drop.",
    },
    Tool {
        name: "kit",
        run: |host, given| commands::kit(host, &given.kit()?),
        gives: Gives::Images,
        advice: "With `output`, pass `content-only: true` to see the image, which some clients, such as Codex, \
                 otherwise drop.",
    },
];
const IMAGE_LIMIT: u64 = 64 << 20;
/// The one argument that is no flag, since it is about the protocol.
const CONTENT_ONLY: &str = "content-only";

pub fn listed() -> Json {
    let commands = Arguments::command();
    let describe = |tool: &Tool| {
        let mut described = schema::tool(commands.find_subcommand(tool.name)?, tool.advice);
        // A tool writes only the outputs that its call names, under the root, and they can be made again.
        described["annotations"] = json!({
            "readOnlyHint": tool.gives == Gives::Answer,
            "destructiveHint": false,
            "idempotentHint": true,
            "openWorldHint": false,
        });
        if tool.gives == Gives::Images {
            let about = "Leave `structuredContent` out of the result; its JSON is still there as text";
            described["inputSchema"]["properties"][CONTENT_ONLY] = json!({ "type": "boolean", "description": about });
        }
        Some(described)
    };
    TOOLS.iter().filter_map(describe).collect()
}

/// The error is for a call that does not fit the protocol: one of a tool or an argument that does not exist.
pub fn run(host: &Host, name: &str, values: &Map<String, Json>) -> Result<Outcome, String> {
    let run = TOOLS.iter().find(|tool| tool.name == name).map(|tool| tool.run);
    let command = Arguments::command().find_subcommand(name).cloned();
    let (run, mut command) = run.zip(command).ok_or(format!("there is no tool `{name}`"))?;
    let is_known = |given: &str| command.get_arguments().any(|argument| name_of(argument) == given);
    if let Some(unknown) = values.keys().find(|given| !is_known(given)) {
        return Err(format!("`{name}` has no argument `{unknown}`"));
    }
    command.build();

    Ok(run(host, &Given { command: &command, values }).unwrap_or_else(Outcome::from))
}

pub fn call(host: &Host, name: &str, mut values: Map<String, Json>) -> Result<Json, String> {
    let gives_images = TOOLS.iter().any(|tool| tool.name == name && tool.gives == Gives::Images);
    let is_content_only = match gives_images.then(|| values.remove(CONTENT_ONLY)).flatten() {
        None | Some(Json::Null) => false,
        Some(given) => given.as_bool().ok_or(format!("`{CONTENT_ONLY}` is true or false"))?,
    };
    let outcome = run(host, name, &values)?;
    let pictures = outcome
        .written
        .iter()
        .filter(|path| gives_images && path.extension().is_some_and(|extension| extension == "png"));
    let images = pictures
        .filter_map(|path| host.fence.read(path, IMAGE_LIMIT).ok())
        .map(|bytes| json!({ "type": "image", "data": BASE64_STANDARD.encode(bytes), "mimeType": "image/png" }));
    let content =
        Vec::from_iter([json!({ "type": "text", "text": outcome.json.to_string() })].into_iter().chain(images));
    // A failed audit is an answer, and a wrong call is not.
    let mut result = json!({ "content": content, "isError": outcome.status > 1 });
    if !is_content_only {
        result["structuredContent"] = outcome.json;
    }
    Ok(result)
}
