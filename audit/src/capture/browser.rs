//! Opens the real page in Chrome, works its controls, and holds what it shows beside the native picture.

use super::likeness::{self, Likeness};
use super::seams::Seam;
use super::sheet::{Album, Tile, tile_width};
use super::tab::{Browser, BrowserError, BrowserTab, Keystroke};
use super::views::{PHONE, ZOOM};
use crate::{Check, Finding};
use cutaway_model::{Control, Place, Program, STEPS_PER_SECOND, schedule};
use cutaway_render::Raster;
use cutaway_render::card::{Card, Rect};
use glam::DVec2;
use serde_json::{Value as Json, json};
use tiny_skia::Pixmap;

const SLOW_FRAMES: u32 = 12;
const LAPTOP: DVec2 = DVec2::new(1366.0, 700.0);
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
    /// The figure, ready and paused at its start.
    fn open(browser: &dyn Browser, html: &str, card: &Card) -> Result<Self, BrowserError> {
        let mut page = Self { tab: browser.open()? };
        page.tab.run_first(LISTENER)?;
        page.tab.resize(tall_window(card.size.x + 2.0, card))?;
        page.tab.load(html)?;
        page.run(
            "await customElements.whenDefined('cutaway-figure'); await figure.ready; await document.fonts.ready;",
        )?;
        page.run("figure.pause(); figure.reset();")?;
        Ok(page)
    }

    /// Runs the body of an async function, in which `figure` is the element.
    fn run(&mut self, body: &str) -> Result<Json, BrowserError> {
        self.tab.evaluate(&format!("(async figure => {{ {body} }})(document.querySelector('cutaway-figure'))"))
    }

    fn rect(&mut self, selector: &str) -> Result<Rect, BrowserError> {
        let [left, top, width, height] = serde_json::from_value(self.run(&format!("const {{ x, y, width, height }} = figure.querySelector({}).getBoundingClientRect(); return [x, y, width, height];", json!(selector)))?)?;
        Ok(Rect::new(left, top, width, height))
    }

    /// Where the effects show, flat or shaded.
    fn effects(&mut self, card: &Card) -> Result<Vec<Rect>, BrowserError> {
        let ids = json!(Vec::from_iter(card.scene.figure.effects.iter().map(|effect| &effect.id)));
        let boxes: Vec<[f64; 4]> = serde_json::from_value(self.run(&format!(
            "const flat = [...figure.querySelectorAll('[data-part]')].filter(part => {ids}.includes(part.dataset.part));
            const forms = [...flat, ...figure.querySelectorAll('.cw-effects canvas')];
            return forms.map(form => form.getBoundingClientRect()).map(({{ x, y, width, height }}) => [x, y, width, height]);"
        ))?)?;
        Ok(boxes.into_iter().map(|[left, top, width, height]| Rect::new(left, top, width, height)).collect())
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

/// Takes the card's coordinates to the page's, and back.
struct PageMap {
    on_card: DVec2,
    on_page: DVec2,
    scale: f64,
}

impl PageMap {
    fn to_page(&self, rect: Rect) -> Rect {
        let mapped = |point: DVec2| self.on_page + (point - self.on_card) * self.scale;
        Rect { min: mapped(rect.min), max: mapped(rect.max) }
    }

    fn to_card(&self, rect: Rect) -> Rect {
        let mapped = |point: DVec2| self.on_card + (point - self.on_page) / self.scale;
        Rect { min: mapped(rect.min), max: mapped(rect.max) }
    }
}

/// Adds the browser's pictures to the album. Returns what was done, and the errors that came of it.
pub fn drive(
    browser: &dyn Browser,
    html: &str,
    card: &Card,
    native: &Raster,
    seams: &[Seam],
    album: &mut Album,
) -> Result<(Json, Vec<Finding>), BrowserError> {
    let mut page = LivePage::open(browser, html, card)?;
    let view = page.rect(".cw-view")?;
    let map = PageMap { on_card: card.figure.min, on_page: view.min, scale: view.size().x / card.figure.size().x };
    let object = map.to_page(card.object);
    let object = Rect { min: object.min.floor(), max: object.max.ceil() };

    let (theirs, ours) = (page.shoot(object, 1.0)?, native.draw(Some(map.to_card(object)), map.scale)?);
    let effects = Vec::from_iter(page.effects(card)?.into_iter().map(|effect| effect.shifted(-object.min)));
    let Likeness { difference, is_alike, marked } = likeness::compare(&theirs, &ours, &effects);
    if !is_alike {
        let shows = "the live page, in red where it differs from the native picture";
        album.add("browser-difference", shows, &marked, Vec::new())?;
    }
    let tile = |seam: &Seam| Ok(seam.tile(page.shoot(map.to_page(seam.view()), ZOOM / map.scale)?));
    let tiles = seams.iter().map(tile).collect::<Result<Vec<_>, BrowserError>>()?;
    album.add_sheets("browser-seams", "the same seams in the live page, at 6×", &tiles, 3)?;

    let program = &card.scene.figure.program;
    let (controls, mut findings) = work_controls(&mut page, program)?;
    add_tour(&mut page, program, object, album)?;
    add_widths(&mut page, card, album)?;

    let errors: Vec<String> = serde_json::from_value(page.run("return problems;")?)?;
    findings.extend(errors.iter().map(|error| page_fault(card.scene.at, format!("the page's console says: {error}"))));
    if !is_alike {
        let message = format!(
            "the page differs from the native picture on {:.2}% of the object, which browser-difference.png marks",
            difference * 100.0
        );
        findings.push(page_fault(card.scene.at, message));
    }
    Ok((json!({ "controls": controls, "difference": difference, "console": errors }), findings))
}

fn page_fault(at: Place, message: String) -> Finding {
    let hint = "this is a fault of Cutaway and not of the figure: the other outputs are good, and the maintainers would like the file";
    Finding::error(Check::Page, at, message, hint)
}

/// How each control answers the pointer and the keyboard, and an error for each time that it does not.
fn work_controls(page: &mut LivePage, program: &Program) -> Result<(Vec<Json>, Vec<Finding>), BrowserError> {
    let (mut controls, mut findings) = (Vec::new(), Vec::new());
    for (index, input) in program.inputs.iter().enumerate() {
        let [pointer, keyboard] = page.work(index, &input.name, &input.control)?;
        controls.push(json!({ "name": input.name, "pointer": pointer, "keyboard": keyboard }));
        for (way, works) in [("pointer", pointer), ("keyboard", keyboard)] {
            if !works {
                findings.push(page_fault(input.at, format!("the {way} does not work `{}` in the page", input.name)));
            }
        }
    }
    Ok((controls, findings))
}

fn add_tour(page: &mut LivePage, program: &Program, object: Rect, album: &mut Album) -> Result<(), BrowserError> {
    page.tab.point_at(DVec2::ZERO)?;
    page.run(
        "document.activeElement.blur(); figure.reset(); figure.querySelector('.cw-tour').click(); figure.pause();",
    )?;
    let seconds = schedule(&program.tour).1.last().map_or(4.0, |end| *end as f64 / STEPS_PER_SECOND);
    let stride = seconds / f64::from(SLOW_FRAMES);
    let scale = (tile_width(4) / object.size().x).min(460.0 / object.size().y);
    let mut tiles = Vec::new();
    for frame in 0..SLOW_FRAMES {
        let advance = if frame == 0 { 0.0 } else { stride };
        let said =
            page.run(&format!("figure.advance({advance}); return figure.querySelector('.cw-caption').textContent;"))?;
        let time = stride * f64::from(frame);
        let caption = format!("{time:.1} s  {}", said.as_str().unwrap_or_default());
        tiles.push(Tile { image: page.shoot(object, scale)?, caption, about: json!({ "time": time }) });
    }
    Ok(album.add_sheets("browser-tour", "the tour in the live page, at even times", &tiles, 4)?)
}

/// A window so high that the page lays the figure out as the card does.
fn tall_window(width: f64, card: &Card) -> DVec2 {
    DVec2::new(width, card.size.y + 1700.0)
}

/// The whole page, at the card's own width, on a laptop and on a phone.
fn add_widths(page: &mut LivePage, card: &Card, album: &mut Album) -> Result<(), BrowserError> {
    page.run("figure.reset();")?;
    let windows = [
        ("browser-page", tall_window(card.size.x, card)),
        ("browser-laptop", LAPTOP),
        ("browser-phone", tall_window(PHONE, card)),
    ];
    for (name, window) in windows {
        let width = window.x;
        page.tab.resize(window)?;
        let whole = page.rect(".cw-card")?;
        let image = page.shoot(whole, (1590.0 / whole.size().max_element()).min(1.0))?;
        album.add(name, &format!("the live page, {width} px wide"), &image, Vec::new())?;
    }
    Ok(())
}
