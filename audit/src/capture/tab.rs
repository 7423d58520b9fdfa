//! The host's browser, and what is asked of it in the DevTools protocol.

use base64::prelude::{BASE64_STANDARD, Engine};
use cutaway_render::card::Rect;
use glam::DVec2;
use serde_json::{Value as Json, json};
use tiny_skia::Pixmap;

pub type BrowserError = Box<dyn std::error::Error>;

pub trait Browser {
    /// An empty tab, which lasts until it is dropped.
    fn open(&self) -> Result<Box<dyn BrowserTab>, BrowserError>;
}

pub trait BrowserTab {
    /// The result of one call of the DevTools protocol.
    fn call(&mut self, method: &str, parameters: Json) -> Result<Json, BrowserError>;

    /// Shows this HTML, and returns once it is parsed. A page that is playing need never be idle.
    fn load(&mut self, page: &str) -> Result<(), BrowserError>;
}

/// A key of the keyboard, as the protocol describes it.
#[derive(Clone, Copy)]
pub struct Keystroke {
    key: &'static str,
    code: &'static str,
    virtual_code: u32,
    /// What it types.
    text: &'static str,
}

impl Keystroke {
    pub const ENTER: Self = Self { text: "\r", ..Self::silent("Enter", 13) };
    pub const SPACE: Self = Self { key: " ", code: "Space", virtual_code: 32, text: " " };
    pub const END: Self = Self::silent("End", 35);
    pub const HOME: Self = Self::silent("Home", 36);
    pub const RIGHT: Self = Self::silent("ArrowRight", 39);
    pub const DOWN: Self = Self::silent("ArrowDown", 40);

    const fn silent(name: &'static str, virtual_code: u32) -> Self {
        Self { key: name, code: name, virtual_code, text: "" }
    }
}

impl dyn BrowserTab {
    /// Has `script` run in each page that is loaded, before the page's own.
    pub(super) fn run_first(&mut self, script: &str) -> Result<(), BrowserError> {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script })).map(drop)
    }

    /// What a promise of JSON comes to.
    pub(super) fn evaluate(&mut self, promise: &str) -> Result<Json, BrowserError> {
        let parameters = json!({ "expression": promise, "awaitPromise": true, "returnByValue": true });
        let mut answer = self.call("Runtime.evaluate", parameters)?;
        match answer.get("exceptionDetails") {
            Some(thrown) => {
                let description = thrown["exception"]["description"].as_str();
                Err(description.and_then(|text| text.lines().next()).unwrap_or("the page gave no answer").into())
            }
            None => Ok(answer["result"]["value"].take()),
        }
    }

    pub(super) fn resize(&mut self, size: DVec2) -> Result<(), BrowserError> {
        let metrics =
            json!({ "width": size.x as u32, "height": size.y as u32, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics).map(drop)
    }

    pub(super) fn screenshot(&mut self, area: Rect, scale: f64) -> Result<Pixmap, BrowserError> {
        let size = area.size();
        let clip = json!({ "x": area.min.x, "y": area.min.y, "width": size.x, "height": size.y, "scale": scale });
        let shot = self.call("Page.captureScreenshot", json!({ "format": "png", "clip": clip }))?;
        let png = BASE64_STANDARD.decode(shot["data"].as_str().ok_or("the screenshot is empty")?)?;
        Ok(Pixmap::decode_png(&png)?)
    }

    pub(super) fn point_at(&mut self, at: DVec2) -> Result<(), BrowserError> {
        self.call("Input.dispatchMouseEvent", json!({ "type": "mouseMoved", "x": at.x, "y": at.y })).map(drop)
    }

    pub(super) fn click(&mut self, at: DVec2) -> Result<(), BrowserError> {
        self.point_at(at)?;
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": at.x, "y": at.y, "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event)?;
        }
        Ok(())
    }

    pub(super) fn press(&mut self, keystroke: Keystroke) -> Result<(), BrowserError> {
        let Keystroke { key, code, virtual_code, text } = keystroke;
        let down = if text.is_empty() { "rawKeyDown" } else { "keyDown" };
        for kind in [down, "keyUp"] {
            let event =
                json!({ "type": kind, "key": key, "code": code, "windowsVirtualKeyCode": virtual_code, "text": text });
            self.call("Input.dispatchKeyEvent", event)?;
        }
        Ok(())
    }
}
