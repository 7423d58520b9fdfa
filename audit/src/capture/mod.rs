//! Pictures for looking a figure over: the whole, its seams, its faults and its motion.

mod browser;
mod likeness;
mod seams;
mod sheet;
mod tab;
mod views;

pub use tab::{Browser, BrowserError, BrowserTab};
pub use views::{parts_named, stands_for, unnumbered};

use crate::motion::{Engagement, Travel};
use crate::solid::{Cores, PosedWorld};
use crate::{Audit, Finding, Progress};
use cutaway_model::{Evaluator, Figure, Value};
use cutaway_render::card::{Card, Rect, Still};
use cutaway_render::display::{Graphic, circle};
use cutaway_render::pixels;
use cutaway_render::theme::{Paint, Theme};
use cutaway_render::{Adapter, Raster, SvgOptions};
use cutaway_scenes::{ContactInfo, Script};
use glam::DVec2;
use rayon::prelude::*;
use seams::Seam;
use serde_json::{Value as Json, json};
use sheet::{Album, LARGEST, Tile, tile_width};
use std::collections::BTreeSet;
use views::{PHONE, TILE, ZOOM, around, covered, fitted, whole};

const MOST_FINDINGS: usize = 18;
const MOST_TRAVELS: usize = 12;
const STOPS_A_SHEET: usize = 4;
const SLIGHT_TRAVEL: f64 = 4.0;

pub enum CaptureError {
    /// What was asked for cannot be drawn.
    Drawing(String),
    Browser(BrowserError),
}

impl From<String> for CaptureError {
    fn from(reason: String) -> Self {
        Self::Drawing(reason)
    }
}

pub struct CapturePlan<'a> {
    pub svg: &'a SvgOptions,
    pub adapter: Option<&'a Adapter>,
    /// The id to zoom on, and the parts that it stands for.
    pub part: Option<(&'a str, Vec<u32>)>,
    /// A browser, and the page to open in it.
    pub browser: Option<(&'a dyn Browser, String)>,
    /// Is given the name and the bytes of each PNG, as soon as it is drawn.
    pub keep: &'a dyn Fn(&str, &[u8]),
}

pub struct Capture {
    /// What each file shows, tile by tile.
    pub images: Json,
    /// What was done in the browser, and the errors that came of it.
    pub browser: Option<(Json, Vec<Finding>)>,
}

pub fn capture(
    card: &mut Card,
    still: &Still,
    audit: &Audit,
    plan: &CapturePlan,
    progress: &Progress,
) -> Result<Capture, CaptureError> {
    let theme = usize::from(plan.svg.theme == Theme::Dark);
    let album = Album { fonts: card.fonts, theme, keep: plan.keep, index: Vec::new() };
    let mut studio = Studio { card, still, plan, progress, album };

    progress.begin("drawing the figure", 0);
    let raster = studio.raster(still)?;
    match &plan.part {
        Some((id, parts)) => studio.add_part(&raster, id, parts)?,
        None => studio.add_figure(&raster)?,
    }
    let seams = studio.add_seams(&raster)?;
    studio.add_findings(&audit.report.findings)?;
    if plan.part.is_none() {
        studio.add_tour()?;
    }
    studio.add_travels(&audit.travels)?;
    studio.add_contacts(&audit.engagements)?;

    let Studio { card, mut album, .. } = studio;
    let browser = plan.browser.as_ref().map(|(browser, page)| {
        progress.begin("driving the page", 0);
        browser::drive(*browser, page, card, &raster, &seams, &mut album).map_err(CaptureError::Browser)
    });
    Ok(Capture { browser: browser.transpose()?, images: album.index.into() })
}

/// Where the native pictures are taken.
struct Studio<'a, 'scene> {
    card: &'a mut Card<'scene>,
    still: &'a Still,
    plan: &'a CapturePlan<'a>,
    progress: &'a Progress,
    album: Album<'a>,
}

impl<'a> Studio<'a, '_> {
    /// A still without a draft's marks.
    fn raster(&self, still: &Still) -> Result<Raster<'a>, String> {
        Raster::new(self.card, still, &SvgOptions { flags: None, ..self.plan.svg.clone() }, self.plan.adapter)
    }

    fn still_after(&mut self, script: &Script) -> Option<Still> {
        let (state, _) = script.run(&self.card.scene.figure.program).ok()?;
        self.card.still(&state).ok()
    }

    fn only_parts(&self) -> Option<&'a [u32]> {
        self.plan.part.as_ref().map(|(_, parts)| &parts[..])
    }

    fn add_part(&mut self, raster: &Raster, id: &str, parts: &[u32]) -> Result<(), String> {
        let view = covered(self.card, [self.still], parts).ok_or(format!("nothing of `{id}` is drawn in this pose"))?;
        let view = view.grown(view.size().max_element() * 0.12 + 8.0);
        let height = (1500.0 * view.size().y / view.size().x).clamp(700.0, 1500.0).round();
        let image = fitted(raster, view, DVec2::new(1500.0, height))?;
        self.album.add("part", &format!("`{id}`, enlarged"), &image, Vec::new())
    }

    fn add_figure(&mut self, raster: &Raster) -> Result<(), String> {
        let width = self.plan.svg.width.unwrap_or(LARGEST).min(LARGEST);
        let zoom = (f64::from(width) / self.card.size.x).min(f64::from(LARGEST) / self.card.size.y);
        for (name, theme) in [("light", Theme::Light), ("dark", Theme::Dark)] {
            let options = SvgOptions { theme, ..self.plan.svg.clone() };
            let image = Raster::new(self.card, self.still, &options, self.plan.adapter)?.draw(None, zoom)?;
            let shows = format!("the whole figure in the {name} theme");
            self.album.add(&format!("figure-{name}"), &shows, &image, Vec::new())?;
        }
        let view = self.card.object.grown(16.0);
        let phone = raster.draw(Some(view), (PHONE / view.size().x).min(f64::from(LARGEST) / view.size().y))?;
        self.album.add("figure-phone", "the object as large as a phone of 375 px shows it", &phone, Vec::new())
    }

    fn add_seams(&mut self, raster: &Raster) -> Result<Vec<Seam>, String> {
        self.progress.begin("zooming on the seams", 0);
        let cores = Cores::new(self.card.scene);
        let seams = seams::seams(self.card, self.still, &PosedWorld::new(&cores, &self.still.pose), self.only_parts());
        let tile = |seam: &Seam| Ok(seam.tile(raster.draw(Some(seam.view()), ZOOM)?));
        let tiles = seams.par_iter().map(tile).collect::<Result<Vec<_>, String>>()?;
        self.album.add_sheets("seams", "where parts meet, at 6×", &tiles, 3)?;
        Ok(seams)
    }

    fn add_findings(&mut self, findings: &[Finding]) -> Result<(), String> {
        let figure = &self.card.scene.figure;
        let mut tiles = Vec::new();
        for (number, finding) in findings.iter().enumerate().take(MOST_FINDINGS) {
            let replayed = finding.script.as_ref().and_then(|script| script.run(&figure.program).ok());
            let state = replayed.as_ref().map_or(&self.still.state, |(state, _)| state);
            let Ok(shown) = self.card.still(state) else { continue };

            let parts = Vec::from_iter(finding.parts.iter().flat_map(|id| parts_named(figure, id)));
            let view = match finding.point {
                Some(point) => around(self.card.project(point.into()), TILE / 3.0),
                None => covered(self.card, [&shown], &parts).map_or(whole(self.card), |view| view.grown(40.0)),
            };
            let mut image = fitted(&self.raster(&shown)?, view, TILE)?;
            if finding.point.is_some() {
                for paint in [Paint::halo(), Paint::line("alert")] {
                    let ring = Graphic::path(circle(TILE / 4.0, 14.0), paint);
                    pixels::draw(vec![ring], self.album.fonts, self.album.theme, 2.0, &mut image);
                }
            }
            let about = json!({ "finding": number, "parts": finding.parts, "replay": finding.replay });
            tiles.push(Tile { image, caption: finding.message.clone(), about });
        }
        self.album.add_sheets("findings", "each finding in the pose that shows it, with the fault ringed", &tiles, 3)
    }

    fn add_tour(&mut self) -> Result<(), String> {
        let program = &self.card.scene.figure.program;
        let (stops, home, at_home) = (self.card.stops, self.card.view.clone(), self.card.station());
        self.progress.begin("drawing the tour", stops.len());
        let numbered = Vec::from_iter((1..).zip(program.tour.iter().zip(stops)));
        // A sheet at a time, so that a long tour takes no more memory than a short one.
        for (sheet, stops) in (1..).zip(numbered.chunks(STOPS_A_SHEET)) {
            let mut shots = Vec::new();
            for (number, (step, state)) in stops {
                let view = self.card.view_of_step(&home, number - 1);
                let visited = if view == home { Ok(()) } else { self.card.visit(view, state) };
                let Ok(shown) = visited.and_then(|()| self.card.still(state)) else { continue };
                let said = Evaluator::new(program, state).text(&step.say).unwrap_or_default();
                let time = Script { end: state.step as f64, ..Script::default() }.flags(program);
                let about = json!({ "step": number, "replay": format!("--tour {time}") });
                shots.push((self.raster(&shown)?, format!("{number}. {said}"), about));
                self.card.resume(&at_home);
                self.progress.advance();
            }
            let view = whole(self.card);
            let tile = |(raster, caption, about)| {
                Ok(Tile { image: fitted(&raster, view, DVec2::new(tile_width(2), 736.0))?, caption, about })
            };
            let tiles = shots.into_par_iter().map(tile).collect::<Result<Vec<_>, String>>()?;
            self.album.add_sheet(("tour", sheet), "the end of each step of the tour", &tiles, 2)?;
        }
        Ok(())
    }

    fn add_travels(&mut self, travels: &[Travel]) -> Result<(), String> {
        let figure = &self.card.scene.figure;
        let travels = worth_showing(figure, travels, self.only_parts());
        self.progress.begin("drawing each joint's travel", travels.len());
        let mut tiles = Vec::new();
        for travel in travels {
            let stills = Vec::from_iter(travel.stops.iter().filter_map(|(_, script)| self.still_after(script)));
            let swept = covered(self.card, &stills, &carried(figure, travel.joint));
            let view = swept.map_or(self.card.object.grown(20.0), |view| view.grown(40.0));
            let rasters = stills.iter().map(|shown| self.raster(shown)).collect::<Result<Vec<_>, _>>()?;
            let draw = |raster: &Raster| fitted(raster, view, DVec2::splat(tile_width(5)));
            let images = rasters.par_iter().map(draw).collect::<Result<Vec<_>, _>>()?;

            let owner = &figure.rig.joints[travel.joint].owner;
            tiles.extend(images.into_iter().zip(&travel.stops).map(|(image, (value, script))| Tile {
                image,
                caption: format!("{owner} at {}", Value::Number(crate::report::rounded(*value)).text()),
                about: json!({ "joint": owner, "value": value, "replay": script.flags(&figure.program) }),
            }));
            self.progress.advance();
        }
        self.album.add_sheets("travel", "each joint from one end of its travel to the other, a row each", &tiles, 5)
    }

    fn add_contacts(&mut self, engagements: &[Engagement]) -> Result<(), String> {
        let (scene, only) = (self.card.scene, self.only_parts());
        let is_wanted = |own: &&Engagement| {
            only.is_none_or(|parts| scene.contacts[own.contact].parts.iter().flatten().any(|part| parts.contains(part)))
        };
        // Two that list each other are one pair.
        let mut pairs = std::collections::BTreeSet::new();
        let is_new = |own: &&Engagement| pairs.insert(scene.contacts[own.contact].pair);
        let engagements = Vec::from_iter(engagements.iter().filter(is_wanted).filter(is_new).take(MOST_TRAVELS));
        self.progress.begin("drawing each contact", engagements.len());
        let mut tiles = Vec::new();
        for Engagement { contact, moments } in engagements {
            let ContactInfo { names, parts, .. } = &scene.contacts[*contact];
            let shots =
                Vec::from_iter(moments.iter().filter_map(|moment| Some((moment, self.still_after(&moment.1)?))));
            // They can touch only where both are drawn.
            let [own, other] =
                parts.each_ref().map(|parts| covered(self.card, shots.iter().map(|(_, shown)| shown), parts));
            let shared = own.zip(other).map(|(a, b)| Rect { min: a.min.max(b.min), max: a.max.min(b.max) });
            let view = shared
                .filter(|view| view.size().min_element() > -40.0)
                .map_or(self.card.object, |view| view.grown(60.0));
            for ((what, script), shown) in shots {
                tiles.push(Tile {
                    image: fitted(&self.raster(&shown)?, view, DVec2::splat(tile_width(4)))?,
                    caption: format!("{} against {}: {what}", names[0], names[1]),
                    about: json!({ "parts": names, "contact": what, "replay": script.flags(&scene.figure.program) }),
                });
            }
            self.progress.advance();
        }
        self.album.add_sheets("contacts", "each contact as it makes and breaks", &tiles, 4)
    }
}

/// The parts that a joint moves.
fn carried(figure: &Figure, joint: usize) -> Vec<u32> {
    let parts = (0..).zip(&figure.parts);
    let moved = parts.filter(|(_, part)| figure.rig.chain(part.joint).any(|own| own as usize == joint));
    moved.map(|(index, _)| index).collect()
}

/// The travels that move some part, or one of `only`, with one of each set of copies.
fn worth_showing<'a>(figure: &Figure, travels: &'a [Travel], only: Option<&[u32]>) -> Vec<&'a Travel> {
    let is_wanted = |part: &u32| only.is_none_or(|parts| parts.contains(part));
    let mut travels =
        Vec::from_iter(travels.iter().filter(|travel| carried(figure, travel.joint).iter().any(is_wanted)));
    // What hardly moves, as a button's cap does, comes last.
    travels.sort_by_key(|travel| travel.stops[travel.stops.len() - 1].0 - travel.stops[0].0 < SLIGHT_TRAVEL);

    let mut seen = BTreeSet::new();
    travels.retain(|travel| {
        let joint = &figure.rig.joints[travel.joint];
        let direction = (joint.axis * 1000.0).round().to_array().map(|share| share as i32);
        seen.insert((joint.at, unnumbered(&joint.owner), direction))
    });
    travels.truncate(MOST_TRAVELS);
    travels
}
