//! Builds the figure again whenever a file that it was built from changes.

use crate::arguments::PreviewCall;
use crate::host::Host;
use crate::system::{self, Entry};
use crate::terminal;
use cutaway::{Drafted, Source, World};
use cutaway_audit::{Progress, Verdict};
use cutaway_render::text::InstalledFonts;
use cutaway_scenes::Stock;
use serde_json::{Value as Json, json};
use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(10);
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

    fn show(&mut self, page: &str) {
        (self.state["page"], self.page) =
            (json!(if page.is_empty() { String::new() } else { hash_of(page) }), page.into());
    }

    fn say(&mut self, verdict: Json, findings: Json) {
        (self.state["verdict"], self.state["findings"]) = (verdict, findings);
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

    fn stock(&self) -> Arc<Stock> {
        self.host.stock()
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn rebuild_on_change(host: &Host, call: &PreviewCall, as_json: bool, latest: &Mutex<Latest>) -> ! {
    let host = &Host { fence: host.fence.clone(), progress: host.progress.clone(), stock: Arc::new(Stock::keeping()) };
    let lookout = Lookout::post(&call.file, &host.progress);
    // The page that stays under the findings. Once one has passed its audit, no draft replaces it.
    let (mut audited_page, mut has_passed) = (String::new(), false);
    loop {
        lookout.begin();
        let (world, source) = (Noting { host, files: RefCell::default() }, host.source(&call.file));
        let (page, Drafted { report, marked_page }) = build(&world, &source, call, latest);
        let report = source.naming_imports(report);
        host.progress().begin("", 0);
        if host.progress().is_abandoned() {
            continue;
        }
        if report.verdict == Verdict::Pass {
            (audited_page, has_passed) = (page, true);
        } else if let Some(page) = marked_page.filter(|_| !has_passed) {
            audited_page = page;
        }
        if !as_json {
            system::print(&terminal::summary(&report, &source), &terminal::findings(&report, &source));
        }
        let files = world.files.take();
        let is_stale =
            || host.source(&call.file) != source || files.iter().any(|(path, then)| system::entry(path).ok() != *then);
        {
            let mut latest = locked(latest);
            latest.show(&audited_page);
            // A verdict on a file that has changed since would be taken for one on the change.
            if !is_stale() {
                latest.say(json!(report.verdict), json!(Vec::from_iter(report.findings.iter().take(MOST_FINDINGS))));
            }
        }
        while !is_stale() {
            std::thread::sleep(LOOK_EVERY);
        }
        locked(latest).say(json!("building"), json!([]));
    }
}

/// Shows the page as soon as there is one. Gives that, and what its audit finds.
fn build(world: &dyn World, source: &Source, call: &PreviewCall, latest: &Mutex<Latest>) -> (String, Drafted) {
    let mut unaudited = String::new();
    let show = |page: String| {
        let mut latest = locked(latest);
        latest.show(&page);
        latest.say(json!("not yet audited"), json!([]));
        unaudited = page;
    };
    let compiled = cutaway::compile(world, source, &call.reading.options());
    let drafted = compiled.and_then(|compiled| cutaway::draft(world, &compiled, None, show));
    (unaudited, drafted.unwrap_or_else(|error| Drafted { report: error.into_report(), marked_page: None }))
}

/// Abandons the audit that is under way when the file is saved again.
struct Lookout {
    file: PathBuf,
    progress: Arc<Progress>,
    /// The file as the build found it.
    found: Mutex<Option<Entry>>,
}

impl Lookout {
    fn post(file: &Path, progress: &Arc<Progress>) -> Arc<Self> {
        let lookout = Arc::new(Self { file: file.into(), progress: progress.clone(), found: Mutex::default() });
        let own = lookout.clone();
        // Without a thread for it, a save waits for the last one's audit.
        let _ = system::spawn(move || {
            loop {
                std::thread::sleep(LOOK_EVERY);
                let found = locked(&own.found);
                if system::entry(&own.file).ok() != *found {
                    own.progress.set_abandoned(true);
                }
            }
        });
        lookout
    }

    fn begin(&self) {
        let mut found = locked(&self.found);
        *found = system::entry(&self.file).ok();
        self.progress.set_abandoned(false);
    }
}

fn hash_of(page: &str) -> String {
    let mut hasher = DefaultHasher::new();
    page.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
