//! What a script can call: a command line, one command with typed arguments, or a draft for the playground.
#![allow(unsafe_code, reason = "exporting a name is marked unsafe; nothing here dereferences a pointer")]

use crate::host::Host;
use crate::outcome::Outcome;
use crate::{mcp, run, system};
use cutaway::{CompileOptions, Error};
use cutaway_scenes::Stock;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// The hash of the source that this was built from, which a test compares with today's.
#[used]
#[unsafe(link_section = "cutaway.source")]
static SOURCE: [u8; 64] = match option_env!("CUTAWAY_SOURCE_HASH") {
    Some(hash) => *hash.as_bytes().first_chunk().unwrap(),
    None => [b'?'; 64],
};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    /// Gives its exit status.
    Run(Vec<String>),
    /// A command and its flags, as an MCP tool takes them.
    Command(String, Map<String, Json>),
    Draft(PathBuf),
}

#[unsafe(no_mangle)]
extern "C" fn start(threads: usize) {
    system::start_pool(threads);
}

/// Room for a request of `length` bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *const u8 {
    REQUEST.with_borrow_mut(|request| {
        request.resize(length, 0);
        request.as_ptr()
    })
}

/// Answers the request that has been written there.
#[unsafe(no_mangle)]
extern "C" fn call() {
    let refusal = |reason: String| json!({ "refusal": reason });
    let told = |outcome: Outcome| json!({ "status": outcome.status, "json": outcome.json });
    system::tell(
        "answer",
        &match serde_json::from_slice(&REQUEST.take()) {
            Ok(Request::Run(words)) => json!(run::run(words.into_iter().map(Into::into).collect())),
            Ok(Request::Command(name, flags)) => {
                mcp::tools::run(&Host::default(), &name, &flags).map_or_else(refusal, told)
            }
            Ok(Request::Draft(file)) => draft(&file).unwrap_or_else(|error| json!({ "report": error.into_report() })),
            Err(error) => refusal(error.to_string()),
        },
    );
}

/// Tells the script of the unaudited page and the line of each part. Gives the report, and the page with any faults ringed.
fn draft(file: &Path) -> Result<Json, Error> {
    static STOCK: LazyLock<Arc<Stock>> = LazyLock::new(|| Arc::new(Stock::keeping()));
    let host = Host { stock: STOCK.clone(), ..Host::default() };
    let source = host.source(file);
    let compiled = cutaway::compile(&host, &source, &CompileOptions::default())?;
    let lines = Map::from_iter(compiled.part_places().map(|(id, place)| (id.to_owned(), json!(place.line))));
    let show = |page: String| system::tell("unaudited", &json!({ "page": page, "lines": lines }));
    let drafted = cutaway::draft(&host, &compiled, Some(""), show)?;
    Ok(json!({ "report": source.naming_imports(drafted.report), "page": drafted.marked_page, "lines": lines }))
}
