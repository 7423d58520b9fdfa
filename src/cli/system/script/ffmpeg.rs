//! The `ffmpeg` on the `PATH`, which `ffmpeg.mjs` in the skill runs.

use super::ask::{bytes_for, value_for};
use cutaway::VideoEncoder;
use serde_json::json;

/// The script's number for the run, once it has started.
pub struct Ffmpeg(Option<u32>);

impl Ffmpeg {
    pub fn find() -> Option<Self> {
        value_for(json!(["hasFfmpeg"])).unwrap_or(false).then_some(Self(None))
    }
}

impl VideoEncoder for Ffmpeg {
    fn start(&mut self, arguments: &[String]) -> Result<(), String> {
        self.0 = Some(value_for(json!(["startFfmpeg", arguments])).map_err(|error| error.to_string())?);
        Ok(())
    }

    fn feed(&mut self, bytes: &[u8]) -> bool {
        bytes_for(json!(["feedFfmpeg", self.0]), bytes).is_ok()
    }

    fn finish(&mut self) -> Result<Vec<u8>, String> {
        let run = self.0.take().ok_or("it was given no frame")?;
        bytes_for(json!(["finishFfmpeg", run]), &[]).map_err(|error| error.to_string())
    }
}
