//! Building one figure again and again, as `preview` and the playground do.

use crate::support::*;
use cutaway::{CompileOptions, Drafted, Source, World};
use cutaway_audit::{Progress, Status, Verdict};
use cutaway_scenes::Stock;
use std::path::Path;
use std::sync::Arc;

#[derive(Default)]
struct Desk {
    progress: Progress,
    stock: Arc<Stock>,
}

impl World for Desk {
    fn read(&self, _: &Path, _: u64) -> std::io::Result<Vec<u8>> {
        Err(std::io::ErrorKind::NotFound.into())
    }

    fn progress(&self) -> &Progress {
        &self.progress
    }

    fn stock(&self) -> Arc<Stock> {
        self.stock.clone()
    }
}

impl Desk {
    /// The unaudited page, and what follows. `meanwhile` is done between the two.
    fn draft(&self, source: &str, meanwhile: impl FnOnce()) -> (String, Drafted) {
        let source = Source::of_bytes("a.yaml".into(), Ok(source.into()));
        let (compiled, mut page) =
            (cutaway::compile(self, &source, &CompileOptions::default()).unwrap(), String::new());
        let drafted = cutaway::draft(self, &compiled, None, |unaudited| {
            page = unaudited;
            meanwhile();
        });
        (page, drafted.unwrap())
    }
}

const PUSH: &str = "  ram: { box: [20, 20, 10], on: base.top, at: [-40, 0], slide: { axis: x, by: reach } }
  block: { box: [20, 20, 10], on: base.top, slide: { axis: x, against: ram, toward: low, range: [0, 50] } }
  post: { cylinder: { d: 10, h: 20 }, on: base.top, at: [90, 0] }
inputs: { reach: { slider: [0, 50] } }";

#[test]
fn what_is_kept_from_the_last_edit_changes_no_result() {
    let desk = Desk { stock: Arc::new(Stock::keeping()), ..Desk::default() };
    let edits = [
        ("", ""),
        ("[-40, 0]", "[-35, 0]"),
        ("ram: { box: [20", "ram: { box: [26"),
        ("[0, 50] } }\n", "[0, 45] } }\n"),
        ("d: 10", "d: 110"),
        ("[90, 0]", "[40, 0]"),
        ("[90, 0]", "[80, 0]"),
        ("", ""),
    ];
    let verdicts = edits.map(|(before, after)| {
        let source = figure(&PUSH.replacen(before, after, 1));
        let [kept, fresh] = [&desk, &Desk::default()].map(|desk| desk.draft(&source, || {}));
        assert!(kept.0 == fresh.0 && kept.1.marked_page == fresh.1.marked_page, "{after}");
        assert_eq!(serde_json::json!(kept.1.report), serde_json::json!(fresh.1.report));
        kept.1.report.verdict == Verdict::Pass
    });
    assert_eq!(verdicts, [true, true, true, true, false, false, true, true]);
}

#[test]
fn the_unaudited_page_is_the_one_that_passes_and_one_that_fails_is_marked() {
    let (page, drafted) = Desk::default().draft(&figure(PUSH), || {});
    assert!(page.as_bytes() == build(&figure(PUSH), "html", &[]) && drafted.marked_page.is_none());

    let floating = figure("  a: { box: [30, 30, 30], on: base.top, at: [0, 0, 9] }");
    let marked = Desk::default().draft(&floating, || {}).1.marked_page.unwrap();
    assert!(marked.as_bytes() == build(&floating, "html", &["--draft"]));
}

#[test]
fn an_abandoned_audit_passes_nothing() {
    let desk = Desk::default();
    let report = desk.draft(&figure(PUSH), || desk.progress.set_abandoned(true)).1.report;
    assert!(report.verdict == Verdict::Fail && report.checks.iter().all(|check| check.status != Status::Pass));
}
