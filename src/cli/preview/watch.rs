//! Builds the figure again whenever a file that it was built from changes.

use crate::arguments::PreviewCall;
use crate::host::Host;
use crate::system::{self, Entry};
use crate::terminal;
use cutaway::{Error, ExportOptions, Exported, OutputForm, Source, World};
use cutaway_audit::{Progress, Verdict};
use cutaway_render::text::InstalledFonts;
use serde_json::{Value as Json, json};
use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(80);
const MOST_FINDINGS: usize = 50;

/// What the server has to show.
pub struct Latest {
    pub page: Vec<u8>,
    /// Its `page` is a hash of the page, so that a tab knows another from its own after a restart too.
    pub state: Json,
}

impl Latest {
    pub fn before_building(file: &Path) -> Self {
        let state = json!({ "name": file.display().to_string(), "page": "", "verdict": "building", "findings": [] });
        Self { page: Vec::new(), state }
    }
}

/// The host, noting each file that is asked of it.
struct Noting<'a> {
    host: &'a Host,
    files: RefCell<Vec<(PathBuf, Option<Entry>)>>,
}

impl World for Noting<'_> {
    fn read(&self, path: &Path, limit: u64) -> std::io::Result<Vec<u8>> {
        self.files.borrow_mut().push((path.into(), system::entry(path).ok()));
        self.host.read(path, limit)
    }

    fn progress(&self) -> &Progress {
        self.host.progress()
    }

    fn installed_fonts(&self) -> Option<Box<dyn InstalledFonts>> {
        self.host.installed_fonts()
    }
}

pub fn rebuild_on_change(host: &Host, call: &PreviewCall, as_json: bool, latest: &Mutex<Latest>) -> ! {
    let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);
    // Once a page has passed its audit, no draft replaces it.
    let mut has_passed = false;
    loop {
        let (world, source) = (Noting { host, files: RefCell::default() }, host.source(&call.file));
        let (report, page) = match export(&world, &source, call, !has_passed) {
            Ok(Exported { report, outputs, .. }) => (report, Some(outputs.concat())),
            Err(error) => (error.into_report(), None),
        };
        has_passed |= report.verdict == Verdict::Pass;
        host.progress().begin("", 0);
        if !as_json {
            system::print(&terminal::summary(&report, &source), &terminal::findings(&report, &source));
        }
        let files = world.files.take();
        let is_stale =
            || host.source(&call.file) != source || files.iter().any(|(path, then)| system::entry(path).ok() != *then);
        {
            let mut latest = latest();
            if let Some(page) = page {
                (latest.state["page"], latest.page) = (json!(hash_of(&page)), page);
            }
            // A verdict on a file that has changed since would be taken for one on the change.
            if is_stale() {
                continue;
            }
            latest.state["verdict"] = json!(report.verdict);
            latest.state["findings"] = json!(Vec::from_iter(report.findings.iter().take(MOST_FINDINGS)));
        }
        while !is_stale() {
            std::thread::sleep(LOOK_EVERY);
        }
        let mut latest = latest();
        (latest.state["verdict"], latest.state["findings"]) = (json!("building"), json!([]));
    }
}

fn export(world: &dyn World, source: &Source, call: &PreviewCall, draft: bool) -> Result<Exported, Error> {
    let compiled = cutaway::compile(world, source, &call.reading.options())?;
    cutaway::export(world, &compiled, &[OutputForm::Html.into()], &ExportOptions { draft, ..ExportOptions::default() })
}

fn hash_of(page: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    page.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
