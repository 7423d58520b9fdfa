//! The `ffmpeg` on the `PATH`.

use cutaway::VideoEncoder;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

/// It writes to files: an MP4 needs one to go back in, and a full pipe would stop it.
const VIDEO: &str = "video";
const ERRORS: &str = "errors";

pub struct Ffmpeg {
    path: PathBuf,
    running: Option<(Child, TempDir)>,
}

impl Ffmpeg {
    pub fn find() -> Option<Self> {
        Some(Self { path: which::which("ffmpeg").ok()?, running: None })
    }
}

impl VideoEncoder for Ffmpeg {
    fn start(&mut self, arguments: &[String]) -> Result<(), String> {
        let start = || {
            let (folder, mut command) = (TempDir::with_prefix("cutaway")?, Command::new(&self.path));
            command.args(arguments).arg(folder.path().join(VIDEO)).stdin(Stdio::piped()).stdout(Stdio::null());
            Ok((command.stderr(File::create(folder.path().join(ERRORS))?).spawn()?, folder))
        };
        self.running = Some(start().map_err(|error: std::io::Error| error.to_string())?);
        Ok(())
    }

    fn feed(&mut self, bytes: &[u8]) -> bool {
        let input = self.running.as_mut().and_then(|(child, _)| child.stdin.as_mut());
        input.is_some_and(|input| input.write_all(bytes).is_ok())
    }

    fn finish(&mut self) -> Result<Vec<u8>, String> {
        let (mut child, folder) = self.running.take().ok_or("it was given no frame")?;
        let read = |name: &str| std::fs::read(folder.path().join(name)).map_err(|error| error.to_string());
        match child.wait().map_err(|error| error.to_string())? {
            status if status.success() => read(VIDEO),
            status => Err(format!("{} ({status})", String::from_utf8_lossy(&read(ERRORS)?).trim())),
        }
    }
}
