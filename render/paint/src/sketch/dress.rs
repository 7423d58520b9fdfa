//! The colours and the pens of one part.

use super::Surface;
use super::lines::Pen;
use super::pixels::color_of;
use super::seen::{CUT, DECK, RECESS, SHADES};
use crate::theme::Paint;
use crate::{Ink, Scheme};
use cutaway_model::Figure;

/// A colour for each shade.
pub type Fills = [u32; SHADES as usize];

pub struct Dress {
    pub fills: Fills,
    /// Of glass, over something whose colour must come through.
    pub faint_fills: Fills,
    pens: Vec<Pen>,
    highlight: Pen,
}

impl Dress {
    pub fn new(figure: &Figure, index: u32, surface: &Surface, zoom: f64) -> Self {
        let (material, theme) = (&figure.materials[index as usize], usize::from(surface.is_dark));
        let paint = |ink: Ink| Paint::part(index, material, ink);
        let fills = |tone: fn(u8) -> Ink| {
            std::array::from_fn(|shade| {
                let ink = match shade as u32 {
                    RECESS if !material.is_glass() => Ink::Recess,
                    CUT if !material.is_glass() => Ink::Cut,
                    RECESS | CUT | DECK => tone(0),
                    band => tone(band as u8),
                };
                color_of(&paint(ink), theme)
            })
        };
        let pen = |paint: Paint| Pen {
            color: color_of(&paint, theme),
            width: (paint.width.unwrap_or(0.0) * surface.line * zoom) as f32,
        };
        Self {
            fills: fills(if material.is_glass() { Ink::Tint } else { Ink::Tone }),
            faint_fills: fills(Ink::FaintTint),
            pens: Ink::all().map(paint).map(pen).collect(),
            highlight: pen(Scheme::of(&figure.brand).paint(Paint::highlight())),
        }
    }

    #[inline(always)]
    pub fn pen(&self, ink: Ink, is_hot: bool) -> Pen {
        if is_hot && matches!(ink, Ink::Fine | Ink::Silhouette) { self.highlight } else { self.pens[ink.index()] }
    }
}
