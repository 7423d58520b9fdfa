//! The tour's stops on one card, each with its caption and readouts.

use super::plan::{Aspect, CardShape, Plan, Spacing, WIDTH};
use super::{Card, Furniture, Rect, Text, furniture};
use crate::display::Graphic;
use crate::text::TextStyle;
use cutaway_model::{Evaluator, Fault, State, Words};
use cutaway_paint::Manner;
use glam::DVec2;

const GUTTER: f64 = 36.0;
const NARROWEST_CELL: f64 = 240.0;
/// A card whose height is free has as many columns as leave each this wide.
const USUAL_CELL: f64 = 300.0;
const SMALLEST_PICTURE: f64 = 120.0;

pub struct Storyboard {
    pub size: DVec2,
    pub graphics: Vec<Graphic>,
    /// It is drawn only if the audit fails.
    pub draft_notice: Graphic,
}

/// One stop: its state, and each paragraph under its picture.
struct Stop {
    state: State,
    paragraphs: Vec<(String, TextStyle, &'static str)>,
}

/// The stops in rows.
struct Grid {
    plan: Plan,
    /// The room of each picture.
    rooms: Vec<Rect>,
    words: Furniture,
}

impl Card<'_> {
    /// A figure without a tour has one stop, which is `state`.
    pub fn storyboard(&self, state: &State, shape: Option<CardShape>) -> Result<Storyboard, Fault> {
        let stops = self.stops(state)?;
        let shape = shape.unwrap_or(CardShape { aspect: Aspect::Auto, pixels: WIDTH });
        let grid = shape.layout_widths().find_map(|width| self.best_grid(&stops, width, shape.height_at(width)));
        let no_room = || Fault::new("the tour's captions leave its pictures no room in this shape", self.scene.at);
        let Grid { plan, rooms, words } = grid.ok_or_else(no_room)?;

        let mut furniture = Furniture::default();
        if !self.bare {
            furniture::backing(&plan, &mut furniture);
            furniture::header(self.scene, self.fonts, &plan, &mut furniture);
        }
        let shrink = (rooms[0].size() / self.object.size()).min_element();
        let states = Vec::from_iter(stops.into_iter().map(|stop| stop.state));
        let middles = Vec::from_iter(rooms.iter().map(|room| room.center()));
        let pictures = self.miniatures(&states, &middles, [shrink, 1.0], Manner::default())?;
        let mut graphics = [furniture.shapes, words.shapes, pictures].concat();
        graphics.extend(furniture.texts.iter().chain(&words.texts).map(Text::graphic));
        Ok(Storyboard { size: plan.size, graphics, draft_notice: self.draft_notice(&plan) })
    }

    fn stops(&self, state: &State) -> Result<Vec<Stop>, Fault> {
        let figure = &self.scene.figure;
        let mut states = self.stops.to_vec();
        states.extend(states.is_empty().then(|| state.clone()));
        let stop = |(index, state): (usize, State)| {
            let (mut run, mut paragraphs) = (Evaluator::new(&figure.program, &state), Vec::new());
            if let Some(step) = figure.program.tour.get(index) {
                paragraphs.push((format!("{}. {}", index + 1, run.text(&step.say)?), TextStyle::LABEL, "ink"));
            }
            for readout in &figure.readouts {
                let words = readout.words.say(&mut run)?;
                let line = reading_line(&readout.label, &words);
                paragraphs.push((line, TextStyle::UNIT.sized(TextStyle::CAPTION.size), "muted"));
            }
            Ok(Stop { paragraphs, state: state.clone() })
        };
        states.into_iter().enumerate().map(stop).collect()
    }

    /// The grid with the largest pictures for a `height`, or else with even rows.
    fn best_grid(&self, stops: &[Stop], width: f64, height: Option<f64>) -> Option<Grid> {
        let plan = Plan::empty(self.plan.framing, Spacing::compact(width), width, self.plan.labels);
        let room = plan.head.width() - 2.0 * plan.spacing.padding + GUTTER;
        let cell = |columns: usize| room / columns as f64 - GUTTER;
        let natural = |columns: usize| cell(columns) * (self.object.size().y / self.object.size().x).min(1.2);
        let most = |narrowest: f64| ((room / (narrowest + GUTTER)) as usize).clamp(1, stops.len());
        let Some(height) = height else {
            let columns = stops.len().div_ceil(stops.len().div_ceil(most(USUAL_CELL).min(4)));
            return Some(self.grid(stops, plan, columns, natural(columns).round()));
        };
        let spare = |columns: usize| {
            (height - self.grid(stops, plan, columns, 0.0).plan.size.y) / stops.len().div_ceil(columns) as f64
        };
        let options = (1..=most(NARROWEST_CELL)).map(|columns| (columns, spare(columns)));
        let shown = |(columns, spare): &(usize, f64)| spare.min(natural(*columns));
        let (columns, spare) = options.max_by(|a, b| shown(a).total_cmp(&shown(b)))?;
        let mut grid = self.grid(stops, plan, columns, spare);
        grid.plan.size.y = height;
        (spare >= SMALLEST_PICTURE).then_some(grid)
    }

    fn grid(&self, stops: &[Stop], mut plan: Plan, columns: usize, picture_height: f64) -> Grid {
        let Spacing { inset, padding, .. } = plan.spacing;
        let pitch = (plan.head.width() - 2.0 * padding + GUTTER) / columns as f64;
        let header = || furniture::header(self.scene, self.fonts, &plan, &mut Furniture::default());
        let mut top = if self.bare { inset } else { header() } + 12.0;
        let (mut rooms, mut words) = (Vec::new(), Furniture::default());
        for row in stops.chunks(columns) {
            let mut bottom = top;
            for (column, stop) in row.iter().enumerate() {
                let room = Rect::new(inset + padding + pitch * column as f64, top, pitch - GUTTER, picture_height);
                bottom = bottom.max(self.set_under(room, stop, &mut words));
                rooms.push(room);
            }
            top = bottom + 28.0;
        }
        plan.size.y = (top + inset).ceil();
        Grid { plan, rooms, words }
    }

    /// Sets a stop's words under its picture, and returns where they end.
    fn set_under(&self, room: Rect, stop: &Stop, words: &mut Furniture) -> f64 {
        let mut at = DVec2::new(room.min.x, (room.max.y + 16.0).floor() + 0.5);
        words.shapes.push(furniture::rule(at, at + DVec2::X * room.size().x));
        for (index, (text, style, tone)) in stop.paragraphs.iter().enumerate() {
            at.y += if index < 2 { 6.0 } else { 0.0 };
            for line in self.fonts.wrap(text, *style, room.size().x) {
                at.y += style.leading();
                let align = self.fonts.alignment(text);
                let start = at + DVec2::X * room.size().x * align;
                words.texts.push(Text::new(self.fonts, &line, *style, tone, start, align, self.scene.at));
            }
        }
        at.y
    }
}

/// A readout in one line, in one size of type.
pub fn reading_line(label: &str, Words { text, note, .. }: &Words) -> String {
    if note.is_empty() { format!("{label}: {text}") } else { format!("{label}: {text} ({note})") }
}
