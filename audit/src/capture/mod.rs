//! Pictures for looking a figure over: the whole, its seams, its faults and its motion.

mod browser;
mod likeness;
mod seams;
mod sheet;
mod tab;

pub use tab::{Browser, BrowserError, BrowserTab};

use crate::solid::{Cores, World};
use crate::{Audit, Finding, Progress};
use cutaway_model::{Evaluator, State, Value};
use cutaway_render::card::{Card, Rect, Still, tour_stops};
use cutaway_render::marks::{Mark, circle};
use cutaway_render::theme::{Paint, Theme};
use cutaway_render::{Adapter, Raster, SvgOptions};
use glam::DVec2;
use rayon::prelude::*;
use seams::Seam;
pub use seams::unnumbered;
use serde_json::{Value as Json, json};
use sheet::{Album, LARGEST, Tile, tile_width};

const ZOOM: f64 = 6.0;
const PHONE: f64 = 375.0;
/// The size of a zoomed tile, of which nine make a sheet.
const TILE: DVec2 = DVec2::new(516.0, 468.0);
const MOST_FINDINGS: usize = 18;
const MOST_TRAVELS: usize = 12;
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
}

pub struct Capture {
    pub files: Vec<(String, Vec<u8>)>,
    /// What each file shows, tile by tile.
    pub images: Json,
    /// What was done in the browser, and the errors that came of it.
    pub browser: Option<(Json, Vec<Finding>)>,
}

/// The parts that an id stands for: itself, its copies or its members.
pub fn parts_named(figure: &cutaway_model::Figure, id: &str) -> Vec<u32> {
    let is_named = |own: &str| own.strip_prefix(id).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']));
    (0..)
        .zip(&figure.parts)
        .filter(|(_, part)| is_named(&part.id) || is_named(&unnumbered(&part.id)))
        .map(|(index, _)| index)
        .collect()
}

fn around(center: DVec2, size: DVec2) -> Rect {
    Rect { min: center - size / 2.0, max: center + size / 2.0 }
}

fn covered(card: &Card, still: &Still, parts: &[u32]) -> Rect {
    let layers = still.picture.layers.iter().filter(|layer| parts.contains(&layer.key.part));
    layers
        .map(|layer| Rect { min: layer.bounds()[0], max: layer.bounds()[1] }.shifted(card.origin))
        .fold(Rect::EMPTY, Rect::union)
}

/// `view`, widened to the shape of `size` and drawn that large.
fn fitted(raster: &Raster, view: Rect, size: DVec2) -> Result<tiny_skia::Pixmap, String> {
    let zoom = (size / view.size()).min_element().min(2.0 * ZOOM);
    raster.draw(Some(around(view.center(), size / zoom)), zoom)
}

impl Seam {
    fn tile(&self, image: tiny_skia::Pixmap) -> Tile {
        let caption = format!("{}: {} and {}", self.kind, self.parts[0], self.parts[1]);
        Tile { image, caption, about: json!({ "kind": self.kind, "parts": self.parts, "zoom": ZOOM }) }
    }
}

pub fn capture(
    card: &mut Card,
    still: &Still,
    audit: &Audit,
    options: &CapturePlan,
    progress: &Progress,
) -> Result<Capture, CaptureError> {
    let (scene, plain) = (card.scene, SvgOptions { flags: None, ..options.svg.clone() });
    let mut album = Album {
        fonts: card.fonts,
        theme: usize::from(plain.theme == Theme::Dark),
        files: Vec::new(),
        index: Vec::new(),
    };
    let raster_of = |card: &Card, still: &Still| Raster::new(card, still, &plain, options.adapter);
    progress.begin("drawing the figure", 0);
    let raster = raster_of(card, still)?;
    if let Some((id, parts)) = &options.part {
        let view = Some(covered(card, still, parts))
            .filter(|view| *view != Rect::EMPTY)
            .ok_or(format!("nothing of `{id}` is drawn in this pose"))?;
        let view = view.grown(view.size().max_element() * 0.12 + 8.0);
        album.add(
            "part",
            &format!("`{id}`, enlarged"),
            &fitted(
                &raster,
                view,
                DVec2::new(1500.0, (1500.0 * view.size().y / view.size().x).clamp(700.0, 1500.0).round()),
            )?,
            Vec::new(),
        )?;
    } else {
        let zoom = (f64::from(plain.width.unwrap_or(LARGEST).min(LARGEST)) / card.size.x)
            .min(f64::from(LARGEST) / card.size.y);
        for (name, theme) in [("light", Theme::Light), ("dark", Theme::Dark)] {
            let whole = Raster::new(card, still, &SvgOptions { theme, ..options.svg.clone() }, options.adapter)?
                .draw(None, zoom)?;
            album.add(
                &format!("figure-{name}"),
                &format!("the whole figure in the {name} theme"),
                &whole,
                Vec::new(),
            )?;
        }
        let view = card.object.grown(16.0);
        let phone = raster.draw(Some(view), (PHONE / view.size().x).min(f64::from(LARGEST) / view.size().y))?;
        album.add("figure-phone", "the object as large as a phone of 375 px shows it", &phone, Vec::new())?;
    }

    progress.begin("zooming on the seams", 0);
    let cores = Cores::new(scene);
    let seams =
        seams::seams(card, still, &World::new(&cores, &still.pose), options.part.as_ref().map(|(_, parts)| &parts[..]));
    let tiles = seams
        .par_iter()
        .map(|seam| Ok(seam.tile(raster.draw(Some(around(seam.at, TILE / ZOOM)), ZOOM)?)))
        .collect::<Result<Vec<_>, String>>()?;
    album.add_sheets("seams", "where parts meet, at 6×", &tiles, 3)?;

    let state_after = |script: &cutaway_scenes::Script| script.run(&scene.figure.program).ok().map(|(state, _)| state);
    let mut tiles = Vec::new();
    for (number, finding) in audit.report.findings.iter().enumerate().take(MOST_FINDINGS) {
        let Ok(shown) =
            card.still(&finding.script.as_ref().and_then(state_after).unwrap_or_else(|| still.state.clone()))
        else {
            continue;
        };
        let parts = Vec::from_iter(finding.parts.iter().flat_map(|id| parts_named(&scene.figure, id)));
        let point = finding.point.map(|point| card.project(point.into()));
        let whole = Some(covered(card, &shown, &parts).grown(40.0))
            .filter(|view| view.min.is_finite())
            .unwrap_or(Rect { min: DVec2::ZERO, max: card.size });
        let mut image =
            fitted(&raster_of(card, &shown)?, point.map_or(whole, |point| around(point, TILE / 3.0)), TILE)?;
        for paint in [Paint::halo(), Paint::line("alert")].into_iter().filter(|_| point.is_some()) {
            Mark::path(circle(TILE / 4.0, 14.0), paint).draw(album.theme, 2.0, &mut image);
        }
        tiles.push(Tile {
            image,
            caption: finding.message.clone(),
            about: json!({ "finding": number, "parts": finding.parts, "replay": finding.replay }),
        });
    }
    album.add_sheets("findings", "each finding in the pose that shows it, with the fault ringed", &tiles, 3)?;

    let (program, object) = (&scene.figure.program, card.object.grown(20.0));
    let stops: Vec<(_, State)> = tour_stops(program).into_iter().filter(|_| options.part.is_none()).collect();
    progress.begin("drawing the tour", stops.len());
    let mut tiles = Vec::new();
    for (number, (step, (script, state))) in (1..).zip(program.tour.iter().zip(&stops)) {
        let Ok(shown) = card.still(state) else { continue };
        let caption = format!("{number}. {}", Evaluator::new(program, state).text(&step.say).unwrap_or_default());
        let image = fitted(
            &raster_of(card, &shown)?,
            Rect { min: DVec2::ZERO, max: card.size },
            DVec2::new(tile_width(2), 736.0),
        )?;
        tiles.push(Tile { image, caption, about: json!({ "step": number, "replay": script.flags(program) }) });
        progress.advance();
    }
    album.add_sheets("tour", "the end of each step of the tour", &tiles, 2)?;

    let (rig, mut written) = (&scene.figure.rig, std::collections::BTreeSet::new());
    let carried = |joint: usize| {
        Vec::from_iter(
            (0..)
                .zip(&scene.figure.parts)
                .filter(|(_, part)| rig.chain(part.joint).any(|own| own as usize == joint))
                .map(|(index, _)| index),
        )
    };
    let is_wanted = |joint: usize| {
        options.part.as_ref().is_none_or(|(_, parts)| carried(joint).iter().any(|part| parts.contains(part)))
    };
    let mut travels = Vec::from_iter(
        audit.travels.iter().filter(|travel| is_wanted(travel.joint) && !carried(travel.joint).is_empty()),
    );
    // What hardly moves, as a button's cap does, comes last.
    travels.sort_by_key(|travel| travel.stops[travel.stops.len() - 1].0 - travel.stops[0].0 < SLIGHT_TRAVEL);
    let travels: Vec<_> = travels
        .into_iter()
        .filter(|travel| {
            written.insert((
                rig.joints[travel.joint].at,
                unnumbered(&rig.joints[travel.joint].owner),
                format!("{:.3}", rig.joints[travel.joint].axis),
            ))
        })
        .take(MOST_TRAVELS)
        .collect();
    progress.begin("drawing each joint's travel", travels.len());
    let mut tiles = Vec::new();
    for travel in travels {
        let (owner, parts) = (&rig.joints[travel.joint].owner, carried(travel.joint));
        let stills: Vec<Still> =
            travel.stops.iter().filter_map(|(_, script)| card.still(&state_after(script)?).ok()).collect();
        let view =
            Some(stills.iter().fold(Rect::EMPTY, |view, shown| view.union(covered(card, shown, &parts))).grown(40.0))
                .filter(|view| view.min.is_finite())
                .unwrap_or(object);
        let rasters = stills.iter().map(|shown| raster_of(card, shown)).collect::<Result<Vec<_>, _>>()?;
        let images = rasters
            .par_iter()
            .map(|raster| fitted(raster, view, DVec2::splat(tile_width(5))))
            .collect::<Result<Vec<_>, _>>()?;
        tiles.extend(images.into_iter().zip(&travel.stops).map(|(image, (value, script))| Tile {
            image,
            caption: format!("{owner} at {}", Value::Number(crate::report::rounded(*value)).text()),
            about: json!({ "joint": owner, "value": value, "replay": script.flags(program) }),
        }));
        progress.advance();
    }
    album.add_sheets("travel", "each joint from one end of its travel to the other, a row each", &tiles, 5)?;

    let browser = options.browser.as_ref().map(|(browser, page)| {
        progress.begin("driving the page", 0);
        browser::drive(*browser, page, card, &raster, &seams, &mut album).map_err(CaptureError::Browser)
    });
    Ok(Capture { browser: browser.transpose()?, files: album.files, images: album.index.into() })
}
