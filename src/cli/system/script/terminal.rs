//! Standard input, output and error.

use super::ask::{bytes_for, value_for};
use super::threads::spawn;
use cutaway_audit::Progress;
use serde_json::json;
use std::sync::{Arc, Mutex};
use std::time::Duration;

const CLEAR_LINE: &str = "\r\x1b[2K";

/// Whether standard error is one.
pub fn is_terminal() -> bool {
    value_for(json!(["isTerminal"])).unwrap_or(false)
}

/// A reader that has gone away, as `head` does, is no error.
pub fn print(output: &str, errors: &str) {
    for (stream, text) in [("stderr", errors), ("stdout", output)].into_iter().filter(|(_, text)| !text.is_empty()) {
        let _ = bytes_for(json!(["print", stream]), text.as_bytes());
    }
}

pub fn print_usage(usage: &clap::Error) {
    let text = usage.render().to_string();
    if usage.use_stderr() { print("", &text) } else { print(&text, "") }
}

pub fn read_line() -> Option<String> {
    value_for(json!(["readLine"])).ok()
}

/// Does `work`, with a line on a terminal once it has taken a moment.
pub fn with_progress<T>(progress: &Arc<Progress>, work: impl FnOnce() -> T) -> T {
    if !is_terminal() {
        return work();
    }
    let (progress, is_working) = (Arc::clone(progress), Arc::new(Mutex::new(true)));
    let watched = Arc::clone(&is_working);
    let _ = spawn(move || show_while(&progress, &watched));
    let result = work();
    if let Ok(mut is_working) = is_working.lock() {
        *is_working = false;
    }
    print("", CLEAR_LINE);
    result
}

fn show_while(progress: &Progress, is_working: &Mutex<bool>) {
    let mut shown = String::new();
    loop {
        std::thread::sleep(Duration::from_millis(250));
        // It is held while printing, so that no line comes after the work's end.
        let Some(_held) = is_working.lock().ok().filter(|is_working| **is_working) else { return };
        let line = match progress.now() {
            (stage, _, 0) => stage.into(),
            (stage, done, pieces) => format!("{stage} {done}/{pieces}"),
        };
        if line != shown {
            print("", &format!("{CLEAR_LINE}{line}\r"));
            shown = line;
        }
    }
}
