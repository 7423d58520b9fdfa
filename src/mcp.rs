//! The `mcp` command. Each tool is a command, and its arguments are that command's flags.

use crate::arguments::Arguments;
use crate::command::{self, Context, Outcome, wrong_call};
use crate::files::Fence;
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::{Arg, ArgAction, CommandFactory, Parser};
use cutaway_audit::Report;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, JsonObject, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Value as Json, json};
use std::path::Path;

const TOOLS: [&str; 5] = ["build", "audit", "inspect", "capture", "kit"];
const IMAGE_LIMIT: u64 = 64 << 20;

struct Server {
    fence: Fence,
}

/// What a tool calls an argument: its long flag; `file` for the concept file.
fn name_of(argument: &Arg) -> &str {
    argument.get_long().unwrap_or(if argument.get_id() == "name" { "name" } else { "file" })
}

fn tool(command: &clap::Command) -> Tool {
    let property = |argument: &Arg| {
        let words = Vec::from_iter(argument.get_possible_values().iter().map(|word| word.get_name().to_owned()));
        let mut schema = match argument.get_action() {
            ArgAction::SetTrue => json!({ "type": "boolean" }),
            ArgAction::Append if !argument.is_positional() => json!({ "type": "array", "items": { "type": "string" } }),
            _ if !words.is_empty() => json!({ "type": "string", "enum": words }),
            _ if ["time", "width", "fps"].contains(&name_of(argument)) => json!({ "type": "number" }),
            _ => json!({ "type": "string" }),
        };
        let help = if name_of(argument) == "file" {
            Some("A concept file, from the server's root".into())
        } else {
            argument.get_help().map(ToString::to_string)
        };
        schema["description"] = json!(help.unwrap_or_default());
        (name_of(argument).to_owned(), schema)
    };
    let required = Vec::from_iter(command.get_arguments().filter(|argument| argument.is_required_set()).map(name_of));
    let properties = JsonObject::from_iter(command.get_arguments().map(property));
    let schema =
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false });
    Tool::new(
        command.get_name().to_owned(),
        command.get_about().map(ToString::to_string).unwrap_or_default(),
        schema.as_object().cloned().unwrap_or_default(),
    )
}

/// The command line that a call stands for. No value can be taken for a flag.
fn command_line(command: &clap::Command, given: &JsonObject) -> Result<Vec<String>, String> {
    let (mut flags, mut positional) = (vec!["cutaway".to_owned(), command.get_name().into()], vec!["--".to_owned()]);
    for (name, value) in given {
        let argument = command
            .get_arguments()
            .find(|argument| name_of(argument) == name)
            .ok_or(format!("`{}` has no argument `{name}`", command.get_name()))?;
        for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            match value {
                Json::Null | Json::Bool(false) => {}
                Json::Bool(true) => flags.push(format!("--{name}")),
                _ if argument.is_positional() => positional.push(text),
                _ => flags.push(format!("--{name}={text}")),
            }
        }
    }
    Ok([flags, positional].concat())
}

impl Server {
    fn call(&self, name: &str, given: &JsonObject) -> Result<CallToolResult, String> {
        let root = Arguments::command();
        let line = command_line(
            root.find_subcommand(name).filter(|_| TOOLS.contains(&name)).ok_or(format!("there is no tool `{name}`"))?,
            given,
        )?;
        let context = Context { fence: self.fence.clone(), json: true, ..Context::default() };
        let outcome = Arguments::try_parse_from(line)
            .map_or_else(|error| Outcome::of_usage(&error), |arguments| command::run(arguments.command, &context));
        let pictures = outcome
            .written
            .iter()
            .filter(|path| name != "build" && path.extension().is_some_and(|extension| extension == "png"));
        let images = pictures
            .filter_map(|path| self.fence.read(path, IMAGE_LIMIT).ok())
            .map(|bytes| ContentBlock::image(BASE64_STANDARD.encode(bytes), "image/png"));
        let mut result =
            CallToolResult::success([ContentBlock::text(outcome.json.to_string())].into_iter().chain(images).collect());
        // A failed audit is an answer, and a wrong call is not.
        (result.is_error, result.structured_content) = (Some(outcome.status > 1), Some(outcome.json));
        Ok(result)
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("cutaway", env!("CARGO_PKG_VERSION")))
            .with_instructions("Write a concept file under the root, audit it until it passes, capture it and look, then build it. `cutaway skill` teaches the craft.")
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(
            Arguments::command()
                .get_subcommands()
                .filter(|command| TOOLS.contains(&command.get_name()))
                .map(tool)
                .collect(),
        ))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let server = Self { fence: self.fence.clone() };
        let work =
            tokio::task::spawn_blocking(move || server.call(&request.name, &request.arguments.unwrap_or_default()));
        let result = work.await.map_err(|error| ErrorData::internal_error(error.to_string(), None))?;
        result.map(CallToolResponse::Complete).map_err(|reason| ErrorData::invalid_params(reason, None))
    }
}

pub fn serve(root: &Path) -> Result<Outcome, Report> {
    let fence = Fence::around(root)
        .map_err(|error| wrong_call(format!("cannot serve {}: {error}", root.display()), "give --root a folder"))?;
    let session = async {
        let service = Server { fence }.serve(rmcp::transport::stdio()).await.map_err(|error| error.to_string())?;
        service.waiting().await.map(drop).map_err(|error| error.to_string())
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(crate::STACK)
        .build()
        .map_err(|error| error.to_string());
    runtime.and_then(|runtime| runtime.block_on(session)).map_err(|reason| {
        wrong_call(format!("the MCP session failed: {reason}"), "start this command from an MCP client")
    })?;
    Ok(Outcome::default())
}
