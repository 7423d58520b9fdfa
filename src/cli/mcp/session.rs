//! A client's session, through the protocol's own library.

use super::tools;
use crate::host::{Fence, Host};
use crate::system::STACK;
use cutaway_audit::Progress;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use std::sync::Arc;

struct Server {
    fence: Fence,
}

fn internal(error: impl ToString) -> ErrorData {
    ErrorData::internal_error(error.to_string(), None)
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("cutaway", env!("CARGO_PKG_VERSION")))
            .with_instructions(tools::INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        serde_json::from_value(tools::listed()).map(ListToolsResult::with_all_items).map_err(internal)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let progress = Arc::<Progress>::default();
        let host = Host::within(&self.fence, progress.clone());
        let watch = tokio::spawn(async move {
            context.ct.cancelled().await;
            progress.set_abandoned(true);
        });
        let work = move || tools::call(&host, &request.name, request.arguments.unwrap_or_default());
        let answer = tokio::task::spawn_blocking(work).await.map_err(internal)?;
        watch.abort();
        let answer = answer.map_err(|reason| ErrorData::invalid_params(reason, None))?;
        let spelt: CallToolResult = serde_json::from_value(answer).map_err(internal)?;
        // This has the fields that the newest protocol adds.
        let mut result = CallToolResult::success(spelt.content);
        (result.is_error, result.structured_content) = (spelt.is_error, spelt.structured_content);
        Ok(CallToolResponse::Complete(result))
    }
}

/// Until the client leaves.
pub fn hold(fence: Fence) -> Result<(), String> {
    let session = async {
        let service = Server { fence }.serve(rmcp::transport::stdio()).await.map_err(|error| error.to_string())?;
        service.waiting().await.map(drop).map_err(|error| error.to_string())
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK).build();
    runtime.map_err(|error| error.to_string())?.block_on(session)
}
