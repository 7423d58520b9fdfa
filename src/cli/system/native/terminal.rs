//! Standard output and standard error.

use cutaway_audit::Progress;
use std::io::{IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Whether standard error is one.
pub fn is_terminal() -> bool {
    std::io::stderr().is_terminal()
}

pub fn print_usage(usage: &clap::Error) {
    let _ = usage.print();
}

/// A reader that has gone away, as `head` does, is no error.
pub fn print(output: &str, errors: &str) {
    let _ = std::io::stderr().write_all(errors.as_bytes());
    let _ = std::io::stdout().write_all(output.as_bytes());
}

/// Does `work`, with a bar on a terminal once it has taken a moment.
pub fn with_progress<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let (bar, mut pause) = (indicatif::ProgressBar::no_length(), 500);
            let style = |template: &str| {
                indicatif::ProgressStyle::with_template(template).unwrap_or(indicatif::ProgressStyle::default_bar())
            };
            while ended.recv_timeout(Duration::from_millis(std::mem::replace(&mut pause, 100)))
                == Err(RecvTimeoutError::Timeout)
            {
                let (stage, done, pieces) = progress.now();
                bar.set_style(style(if stage.is_empty() {
                    ""
                } else if pieces == 0 {
                    "{spinner} {msg}"
                } else {
                    "{spinner} {msg} {bar:30} {pos}/{len}"
                }));
                bar.update(|state| {
                    state.set_len(pieces as u64);
                    state.set_pos(done as u64);
                });
                bar.set_message(stage);
            }
            bar.finish_and_clear();
        });
        work()
    })
}
