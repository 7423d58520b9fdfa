//! A page of a sheet, and text that flows down a column of it.

use crate::Job;
use cutaway_render::card::{Rect, Text};
use cutaway_render::display::Graphic;
use cutaway_render::text::{Fonts, TextStyle};
use cutaway_render::theme::{self, Paint};
use glam::DVec2;

/// From the edge of the paper to what is set on it; a printer needs 10 mm, which is 28.35.
pub const MARGIN: f64 = 38.0;
pub const SMALLEST_TEXT: f64 = 6.05;
/// When text does not fit, it is tried at each of these shares of its size.
pub const SHRINKS: [f64; 6] = [1.0, 0.9, 0.8, 0.7, 0.55, 0.3];

pub struct SheetPage<'a> {
    pub fonts: &'a Fonts,
    pub size: DVec2,
    pub graphics: Vec<Graphic>,
    /// The share of its size at which text is set.
    pub shrink: f64,
}

/// Where the next line of text goes.
#[derive(Clone, Copy)]
pub struct Column {
    pub left: f64,
    pub width: f64,
    pub top: f64,
}

impl Column {
    pub fn of(rect: Rect) -> Self {
        Self { left: rect.min.x, width: rect.size().x, top: rect.min.y }
    }

    /// One of `count` columns side by side within this one.
    pub fn part(self, index: usize, count: usize, gutter: f64) -> Self {
        let width = (self.width - gutter * (count - 1) as f64) / count as f64;
        Self { left: self.left + (width + gutter) * index as f64, width, ..self }
    }
}

pub fn pen(width: f64) -> Paint {
    Paint::stroke("pen", theme::INK, width)
}

impl<'a> SheetPage<'a> {
    pub fn new(fonts: &'a Fonts, size: DVec2, shrink: f64) -> Self {
        Self { fonts, size, graphics: Vec::new(), shrink }
    }

    /// An empty page like this one, to measure on.
    pub fn scratch(&self) -> Self {
        Self::new(self.fonts, self.size, self.shrink)
    }

    pub fn room(&self) -> Rect {
        Rect { min: DVec2::ZERO, max: self.size }.grown(-MARGIN)
    }

    pub fn add(&mut self, graphics: impl IntoIterator<Item = Graphic>) {
        self.graphics.extend(graphics);
    }

    pub fn line(&mut self, points: &[DVec2], paint: Paint) {
        self.add([Graphic::lines(&[points.to_vec()], paint)]);
    }

    pub fn frame(&mut self, Rect { min, max }: Rect, width: f64) {
        self.line(&[min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y), min], pen(width));
    }

    /// One line on the baseline through `anchor`, with `align` of it to the left of that.
    pub fn write(&mut self, text: &str, style: TextStyle, tone: &str, anchor: DVec2, align: f64) {
        let text = Text::new(self.fonts, text, style, tone, anchor, align, Default::default());
        self.add([text.graphic()]);
    }

    pub fn paragraph(&mut self, column: &mut Column, text: &str, style: TextStyle, size: f64, tone: &str) {
        self.aligned(column, text, style, size, tone, self.fonts.alignment(text));
    }

    /// A paragraph at the column's left if `align` is 0, and at its right if that is 1.
    pub fn aligned(&mut self, column: &mut Column, text: &str, style: TextStyle, size: f64, tone: &str, align: f64) {
        let style = style.sized((size * self.shrink).max(SMALLEST_TEXT));
        let leading = style.size * if style.size > 14.0 { 1.24 } else { 1.42 };
        for line in self.fonts.wrap(text, style, column.width) {
            let start = DVec2::new(column.left + column.width * align, column.top + style.size);
            self.write(&line, style, tone, start, align);
            column.top += leading;
        }
    }

    /// A hairline across the column, with `space` above and below.
    pub fn rule(&mut self, column: &mut Column, space: f64) {
        let y = column.top + space * self.shrink;
        self.line(
            &[DVec2::new(column.left, y), DVec2::new(column.left + column.width, y)],
            Paint::stroke("rule", [0xC9CAC8; 2], 0.5),
        );
        column.top = y + space * self.shrink;
    }

    /// The figure's number, a title, and a line under it.
    pub fn heading(&mut self, column: &mut Column, job: &Job, kind: &str, size: f64, under: &str) {
        let scene = job.card.scene;
        let number = scene.numbered();
        let draft = job.faults.as_ref().map(|_| "DRAFT: THE AUDIT FAILED");
        let kicker = Vec::from_iter(
            [number.as_deref(), Some(kind).filter(|kind| !kind.is_empty()), draft].into_iter().flatten(),
        )
        .join("  ·  ");
        self.paragraph(column, &kicker, TextStyle::CAPTION, 7.5, if draft.is_some() { "alert" } else { "muted" });
        column.top += 4.0;
        self.paragraph(column, &scene.title, TextStyle::TITLE, size, "ink");
        column.top += 3.0;
        self.paragraph(column, under, TextStyle::HINT, 9.5, "muted");
    }
}

pub fn too_long(sheet: &str) -> String {
    format!("the figure's text does not fit on the {sheet} at 6 pt")
}
