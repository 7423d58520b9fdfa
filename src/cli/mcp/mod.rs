//! The `mcp` command. Each tool is a command, and its arguments are that command's flags.

mod given;
mod schema;

use crate::arguments::Arguments;
use crate::commands;
use crate::host::{Fence, Host, STACK};
use crate::outcome::Outcome;
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::CommandFactory;
use cutaway::Error;
use given::{Given, name_of};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, JsonObject, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use std::path::Path;

type ToolRun = fn(&Host, &Given) -> Result<Outcome, Error>;

const TOOLS: [(&str, ToolRun); 5] = [
    ("build", |host, given| Ok(commands::build(host, &given.build()?))),
    ("audit", |host, given| Ok(commands::audit(host, &given.audit()?))),
    ("inspect", |host, given| Ok(commands::inspect(host, &given.inspect()?))),
    ("capture", |host, given| Ok(commands::capture(host, &given.capture()?))),
    ("kit", |host, given| commands::kit(host, &given.kit()?)),
];
const IMAGE_LIMIT: u64 = 64 << 20;

struct Server {
    fence: Fence,
}

impl Server {
    /// The error is for a call that does not fit the protocol: one of a tool or an argument that does not exist.
    fn call(&self, name: &str, values: &JsonObject) -> Result<CallToolResult, String> {
        let run = TOOLS.iter().find(|(tool, _)| *tool == name).map(|(_, run)| run);
        let command = Arguments::command().find_subcommand(name).cloned();
        let (run, mut command) = run.zip(command).ok_or(format!("there is no tool `{name}`"))?;
        let is_known = |given: &str| command.get_arguments().any(|argument| name_of(argument) == given);
        if let Some(unknown) = values.keys().find(|given| !is_known(given)) {
            return Err(format!("`{name}` has no argument `{unknown}`"));
        }
        command.build();

        let host = Host::within(self.fence.clone());
        let outcome = run(&host, &Given { command: &command, values }).unwrap_or_else(Outcome::from);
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
        let commands = Arguments::command();
        let tools = TOOLS.iter().filter_map(|(name, _)| commands.find_subcommand(name)).map(schema::tool);
        Ok(ListToolsResult::with_all_items(tools.collect()))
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

pub fn serve(root: &Path) -> Result<Outcome, Error> {
    let fence = Fence::around(root).map_err(|error| {
        Error::wrong_call(format!("cannot serve {}: {error}", root.display()), "give --root a folder")
    })?;
    let session = async {
        let service = Server { fence }.serve(rmcp::transport::stdio()).await.map_err(|error| error.to_string())?;
        service.waiting().await.map(drop).map_err(|error| error.to_string())
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(STACK)
        .build()
        .map_err(|error| error.to_string());
    runtime.and_then(|runtime| runtime.block_on(session)).map_err(|reason| {
        Error::wrong_call(format!("the MCP session failed: {reason}"), "start this command from an MCP client")
    })?;
    Ok(Outcome::default())
}
