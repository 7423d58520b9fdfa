//! Sheets for paper, as PDF, from the same picture as the SVG. Lengths are points, with y down.

mod detail;
mod drawing;
mod page;
mod parts_list;
mod pdf;
mod poster;
mod storyboard;
mod view;

pub use poster::poster_framing;

use cutaway_render::card::{Card, Still};
use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sheet {
    Poster,
    Drawing,
    Detail,
    Storyboard,
    Assembly,
}

#[derive(Clone, Copy, Debug)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    /// Upright, then on its side.
    fn sizes(self) -> [DVec2; 2] {
        let upright = match self {
            Self::A4 => DVec2::new(595.276, 841.89),
            Self::Letter => DVec2::new(612.0, 792.0),
        };
        [upright, DVec2::new(upright.y, upright.x)]
    }
}

/// What a sheet shows.
pub struct Job<'a> {
    pub card: &'a Card<'a>,
    pub still: &'a Still,
    pub paper: Paper,
    /// What the audit found, in a line.
    pub verdict: String,
    /// Where its faults are, if this is a draft.
    pub faults: Option<Vec<glam::DVec3>>,
}

/// The error says what does not fit.
pub fn pdf(job: &Job, sheet: Sheet) -> Result<Vec<u8>, String> {
    let mut pages = match sheet {
        Sheet::Poster => vec![poster::page(job)?],
        Sheet::Drawing | Sheet::Assembly => vec![drawing::page(job, sheet == Sheet::Assembly)?],
        Sheet::Storyboard => vec![storyboard::page(job, job.paper.sizes()[0])?],
        Sheet::Detail => {
            let first = detail::page(job)?;
            let second = storyboard::page(job, first.size)?;
            vec![first, second]
        }
    };
    let scheme = cutaway_paint::Scheme::on_white(&job.card.scene.figure.brand);
    pages.iter_mut().for_each(|page| scheme.recolor(&mut page.graphics));
    pdf::write(job.card.scene, job.card.fonts, &pages)
}
