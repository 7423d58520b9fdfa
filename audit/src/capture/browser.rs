//! Opens the real page in Chrome, works its controls, and holds what it shows beside the native picture.

use super::likeness::{self, MOST_DIFFERENT};
use super::sheet::{Album, Tile, tile_width};
use super::{Seam, TILE, ZOOM, around};
use crate::{Check, Finding};
use cutaway_model::{Control, STEPS_PER_SECOND, schedule};
use cutaway_render::Raster;
use cutaway_render::card::{Card, Rect};
use glam::DVec2;
use headless_chrome::browser::tab::point::Point;
use headless_chrome::protocol::cdp::Page::{CaptureScreenshotFormatOption, Viewport};
use headless_chrome::protocol::cdp::{Emulation, Page};
use headless_chrome::{Browser, LaunchOptions, Tab};
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};
use tiny_skia::Pixmap;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const SLOW_FRAMES: u32 = 12;
/// Runs before the page's own script.
const LISTENER: &str = "window.problems = [];
for (const level of ['error', 'warn']) console[level] = (...said) => problems.push(said.join(' '));
addEventListener('error', event => problems.push(event.message));
addEventListener('unhandledrejection', event => problems.push(String(event.reason)));
addEventListener('securitypolicyviolation', event => problems.push(`blocked: ${event.violatedDirective}`));";

/// The browser that `CUTAWAY_CHROME` names, or else one that is installed.
pub fn find_chrome() -> Option<PathBuf> {
    match std::env::var_os("CUTAWAY_CHROME") {
        Some(path) => Some(PathBuf::from(path)).filter(|path| path.is_file()),
        None => headless_chrome::browser::default_executable().ok(),
    }
}

struct Driver<'a>(&'a Tab);

impl Driver<'_> {
    /// Runs the body of an async function, in which `figure` is the element. The library takes a throw for a result, so it is caught here.
    fn run(&self, body: &str) -> Outcome<Json> {
        let script = format!(
            "(async figure => {{ {body} }})(document.querySelector('cutaway-figure')).then(value => JSON.stringify({{ value }}), error => JSON.stringify({{ error: String(error) }}))"
        );
        let answer: Json = serde_json::from_str(
            self.0.evaluate(&script, true)?.value.as_ref().and_then(Json::as_str).ok_or("the page gave no answer")?,
        )?;
        answer["error"].as_str().map_or_else(|| Ok(answer["value"].clone()), |error| Err(error.into()))
    }

    fn resize(&self, size: DVec2) -> Outcome<()> {
        let metrics =
            json!({ "width": size.x as u32, "height": size.y as u32, "deviceScaleFactor": 1, "mobile": false });
        Ok(self.0.call_method(serde_json::from_value::<Emulation::SetDeviceMetricsOverride>(metrics)?).map(drop)?)
    }

    fn rect(&self, selector: &str) -> Outcome<Rect> {
        let [left, top, width, height] = serde_json::from_value(self.run(&format!("const {{ x, y, width, height }} = figure.querySelector({}).getBoundingClientRect(); return [x, y, width, height];", json!(selector)))?)?;
        Ok(Rect::new(left, top, width, height))
    }

    fn shoot(&self, area: Rect, scale: f64) -> Outcome<Pixmap> {
        self.run("while (figure.querySelector('[data-busy]')) await new Promise(requestAnimationFrame);")?;
        let clip = Viewport { x: area.min.x, y: area.min.y, width: area.size().x, height: area.size().y, scale };
        Ok(Pixmap::decode_png(&self.0.capture_screenshot(
            CaptureScreenshotFormatOption::Png,
            None,
            Some(clip),
            true,
        )?)?)
    }

    /// Does something to an input from the start, and says whether its value changed.
    fn changes(&self, name: &str, act: impl FnOnce() -> Outcome<()>) -> Outcome<bool> {
        let read = format!("figure.pause(); figure.advance(0.05); return figure.values[{}];", json!(name));
        let before = self.run(&format!("figure.reset(); {read}"))?;
        act()?;
        Ok(self.run(&read)? != before)
    }

    /// Whether the pointer and the keyboard each work a control.
    fn work(&self, index: usize, name: &str, control: &Control) -> Outcome<[bool; 2]> {
        let within = |inner: &str| format!("[data-input=\"{index}\"] {inner}");
        let (clicked, focused, keys): (_, _, &[&str]) = match control {
            Control::Slider { .. } => ("input", "input", &["Home", "End"]),
            Control::Button => ("button", "button", &["Enter"]),
            Control::Toggle => ("input", "input", &[" "]),
            Control::Choice(_) => ("input:not(:checked)", "input:checked", &["ArrowRight"]),
            Control::Hover => ("select", "select", &["ArrowDown"]),
        };
        let click = |share: f64| -> Outcome<()> {
            let rect = self.rect(&within(clicked))?;
            Ok(self.0.click_point(Point { x: rect.min.x + rect.size().x * share, y: rect.center().y }).map(drop)?)
        };
        let pointer = match control {
            Control::Hover => self.changes(name, || self.hover())?,
            _ => self.changes(name, || click(0.96))? || self.changes(name, || click(0.04))?,
        };
        let mut keyboard = false;
        for key in keys {
            keyboard |= self.changes(name, || {
                self.run(&format!("figure.querySelector({}).focus();", json!(within(focused))))?;
                Ok(self.0.press_key(key).map(drop)?)
            })?;
        }
        Ok([pointer, keyboard])
    }

    /// Moves the pointer over the parts until one of them answers.
    fn hover(&self) -> Outcome<()> {
        let middles = "return [...figure.querySelectorAll('[data-part]')].reverse().map(part => part.getBoundingClientRect()).map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);";
        for [x, y] in serde_json::from_value::<Vec<[f64; 2]>>(self.run(middles)?)? {
            self.0.move_mouse_to_point(Point { x, y })?;
            if self.run("figure.advance(0.02); return [...figure.querySelectorAll('.cw-hover select')].some(list => list.value !== '-1');")? == true {
                break;
            }
        }
        Ok(())
    }
}

pub fn drive(
    chrome: &Path,
    page: &str,
    card: &Card,
    native: &Raster,
    seams: &[Seam],
    album: &mut Album,
) -> Outcome<(Json, Vec<Finding>)> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("figure.html");
    std::fs::write(&file, page)?;
    // Chrome refuses to run as root with its sandbox; a folder that we have just made tells who we are.
    #[cfg(unix)]
    let sandbox = std::os::unix::fs::MetadataExt::uid(&folder.path().metadata()?) != 0;
    #[cfg(not(unix))]
    let sandbox = true;
    let args = ["--disable-quic", "--disable-component-update", "--hide-scrollbars"].map(std::ffi::OsStr::new).to_vec();
    let browser = Browser::new(LaunchOptions { path: Some(chrome.into()), sandbox, args, ..Default::default() })?;
    let tab = browser.new_tab()?;
    let driver = Driver(&tab);
    tab.call_method(serde_json::from_value::<Page::AddScriptToEvaluateOnNewDocument>(json!({ "source": LISTENER }))?)?;
    driver.resize(DVec2::new(card.size.x + 2.0, card.size.y + 400.0))?;
    // The library's own wait is for an idle page, which one that is playing need never be.
    tab.navigate_to(&format!("file://{}", file.display()))?.wait_for_element("cutaway-figure")?;
    driver.run("await customElements.whenDefined('cutaway-figure'); await figure.ready; await document.fonts.ready; figure.pause(); figure.reset();")?;

    let view = driver.rect(".cw-view")?;
    let scale = view.size().x / card.figure.size().x;
    let on_page = |rect: Rect| Rect {
        min: view.min + (rect.min - card.figure.min) * scale,
        max: view.min + (rect.max - card.figure.min) * scale,
    };
    let area = on_page(card.object);
    let area = Rect { min: area.min.floor(), max: area.max.ceil() };
    let back = Rect {
        min: card.figure.min + (area.min - view.min) / scale,
        max: card.figure.min + (area.max - view.min) / scale,
    };
    let (theirs, ours) = (driver.shoot(area, 1.0)?, native.draw(Some(back), scale)?);
    let (difference, marked) = likeness::compare(&theirs, &ours);
    if difference > MOST_DIFFERENT {
        album.add(
            "browser-difference",
            "the live page, in red where it differs from the native picture",
            &marked,
            Vec::new(),
        )?;
    }
    let tiles = seams
        .iter()
        .map(|seam| Ok(seam.tile(driver.shoot(on_page(around(seam.at, TILE / ZOOM)), ZOOM / scale)?)))
        .collect::<Outcome<Vec<_>>>()?;
    album.add_sheets("browser-seams", "the same seams in the live page, at 6×", &tiles, 3)?;

    let (program, mut findings, mut controls) = (&card.scene.figure.program, Vec::new(), Vec::new());
    let fault = |at, message: String| {
        Finding::error(
            Check::Page,
            at,
            message,
            "this is a fault of Cutaway and not of the figure: the other outputs are good, and the maintainers would like the file",
        )
    };
    for (index, input) in program.inputs.iter().enumerate() {
        let [pointer, keyboard] = driver.work(index, &input.name, &input.control)?;
        controls.push(json!({ "name": input.name, "pointer": pointer, "keyboard": keyboard }));
        let failed = [("pointer", pointer), ("keyboard", keyboard)].into_iter().filter(|(_, works)| !works);
        findings.extend(
            failed.map(|(way, _)| fault(input.at, format!("the {way} does not work `{}` in the page", input.name))),
        );
    }
    tab.move_mouse_to_point(Point { x: 0.0, y: 0.0 })?;
    driver.run(
        "document.activeElement.blur(); figure.reset(); figure.querySelector('.cw-tour').click(); figure.pause();",
    )?;
    let stride =
        schedule(&program.tour).1.last().map_or(4.0, |end| *end as f64 / STEPS_PER_SECOND) / f64::from(SLOW_FRAMES);
    let mut tiles = Vec::new();
    for frame in 0..SLOW_FRAMES {
        let said = driver.run(&format!(
            "figure.advance({}); return figure.querySelector('.cw-caption').textContent;",
            if frame == 0 { 0.0 } else { stride }
        ))?;
        let (time, image) = (
            stride * f64::from(frame),
            driver.shoot(area, (tile_width(4) / area.size().x).min(460.0 / area.size().y))?,
        );
        tiles.push(Tile {
            image,
            caption: format!("{time:.1} s  {}", said.as_str().unwrap_or_default()),
            about: json!({ "time": time }),
        });
    }
    album.add_sheets("browser-tour", "the tour in the live page, at even times", &tiles, 4)?;
    driver.run("figure.reset();")?;
    for (name, width) in [("browser-page", card.size.x), ("browser-phone", super::PHONE)] {
        driver.resize(DVec2::new(width, card.size.y + 1200.0))?;
        let whole = driver.rect(".cw-card")?;
        album.add(
            name,
            &format!("the live page, {width} px wide"),
            &driver.shoot(whole, (1590.0 / whole.size().max_element()).min(1.0))?,
            Vec::new(),
        )?;
    }

    let errors: Vec<String> = serde_json::from_value(driver.run("return problems;")?)?;
    findings.extend(errors.iter().map(|error| fault(card.scene.at, format!("the page's console says: {error}"))));
    findings.extend((difference > MOST_DIFFERENT).then(|| {
        fault(
            card.scene.at,
            format!(
                "the page differs from the native picture on {:.2}% of the object, which browser-difference.png marks",
                difference * 100.0
            ),
        )
    }));
    Ok((json!({ "controls": controls, "difference": difference, "console": errors }), findings))
}
