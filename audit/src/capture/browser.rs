//! Opens the real page in Chrome, works its controls, and holds what it shows beside the native picture.

use super::likeness::{self, MOST_DIFFERENT};
use super::sheet::{Album, Tile, tile_width};
use super::tab::{Browser, BrowserError, BrowserTab, Keystroke};
use super::{Seam, TILE, ZOOM, around};
use crate::{Check, Finding};
use cutaway_model::{Control, STEPS_PER_SECOND, schedule};
use cutaway_render::Raster;
use cutaway_render::card::{Card, Rect};
use glam::DVec2;
use serde_json::{Value as Json, json};
use tiny_skia::Pixmap;

const SLOW_FRAMES: u32 = 12;
/// Runs before the page's own script.
const LISTENER: &str = "window.problems = [];
for (const level of ['error', 'warn']) console[level] = (...said) => problems.push(said.join(' '));
addEventListener('error', event => problems.push(event.message));
addEventListener('unhandledrejection', event => problems.push(String(event.reason)));
addEventListener('securitypolicyviolation', event => problems.push(`blocked: ${event.violatedDirective}`));";

/// A tab with the figure in it.
struct LivePage {
    tab: Box<dyn BrowserTab>,
}

impl LivePage {
    /// Runs the body of an async function, in which `figure` is the element.
    fn run(&mut self, body: &str) -> Result<Json, BrowserError> {
        self.tab.evaluate(&format!("(async figure => {{ {body} }})(document.querySelector('cutaway-figure'))"))
    }

    fn rect(&mut self, selector: &str) -> Result<Rect, BrowserError> {
        let [left, top, width, height] = serde_json::from_value(self.run(&format!("const {{ x, y, width, height }} = figure.querySelector({}).getBoundingClientRect(); return [x, y, width, height];", json!(selector)))?)?;
        Ok(Rect::new(left, top, width, height))
    }

    fn shoot(&mut self, area: Rect, scale: f64) -> Result<Pixmap, BrowserError> {
        self.run("while (figure.querySelector('[data-busy]')) await new Promise(requestAnimationFrame);")?;
        self.tab.screenshot(area, scale)
    }

    /// Does something to an input from the start, and says whether its value changed.
    fn changes(
        &mut self,
        name: &str,
        act: impl FnOnce(&mut Self) -> Result<(), BrowserError>,
    ) -> Result<bool, BrowserError> {
        let read = format!("figure.pause(); figure.advance(0.05); return figure.values[{}];", json!(name));
        let before = self.run(&format!("figure.reset(); {read}"))?;
        act(self)?;
        Ok(self.run(&read)? != before)
    }

    /// Whether the pointer and the keyboard each work a control.
    fn work(&mut self, index: usize, name: &str, control: &Control) -> Result<[bool; 2], BrowserError> {
        let within = |inner: &str| format!("[data-input=\"{index}\"] {inner}");
        let (clicked, focused, keys): (_, _, &[Keystroke]) = match control {
            Control::Slider { .. } => ("input", "input", &[Keystroke::HOME, Keystroke::END]),
            Control::Button => ("button", "button", &[Keystroke::ENTER]),
            Control::Toggle => ("input", "input", &[Keystroke::SPACE]),
            Control::Choice(_) => ("input:not(:checked)", "input:checked", &[Keystroke::RIGHT]),
            Control::Hover => ("select", "select", &[Keystroke::DOWN]),
        };
        let click = |page: &mut Self, share: f64| {
            let rect = page.rect(&within(clicked))?;
            page.tab.click(DVec2::new(rect.min.x + rect.size().x * share, rect.center().y))
        };
        let pointer = match control {
            Control::Hover => self.changes(name, Self::hover)?,
            _ => self.changes(name, |page| click(page, 0.96))? || self.changes(name, |page| click(page, 0.04))?,
        };
        let mut keyboard = false;
        for key in keys {
            keyboard |= self.changes(name, |page| {
                page.run(&format!("figure.querySelector({}).focus();", json!(within(focused))))?;
                page.tab.press(*key)
            })?;
        }
        Ok([pointer, keyboard])
    }

    /// Moves the pointer over the parts until one of them answers.
    fn hover(&mut self) -> Result<(), BrowserError> {
        let middles = "return [...figure.querySelectorAll('[data-part]')].reverse().map(part => part.getBoundingClientRect()).map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);";
        for [x, y] in serde_json::from_value::<Vec<[f64; 2]>>(self.run(middles)?)? {
            self.tab.point_at(DVec2::new(x, y))?;
            if self.run("figure.advance(0.02); return [...figure.querySelectorAll('.cw-hover select')].some(list => list.value !== '-1');")? == true {
                break;
            }
        }
        Ok(())
    }
}

pub fn drive(
    browser: &dyn Browser,
    page: &str,
    card: &Card,
    native: &Raster,
    seams: &[Seam],
    album: &mut Album,
) -> Result<(Json, Vec<Finding>), BrowserError> {
    let mut driver = LivePage { tab: browser.open()? };
    driver.tab.run_first(LISTENER)?;
    driver.tab.resize(DVec2::new(card.size.x + 2.0, card.size.y + 400.0))?;
    driver.tab.load(page)?;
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
        .collect::<Result<Vec<_>, BrowserError>>()?;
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
    driver.tab.point_at(DVec2::ZERO)?;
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
        driver.tab.resize(DVec2::new(width, card.size.y + 1200.0))?;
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
