//! How a card's room is shared out, before anything is painted.

use super::callouts::{LabelStyle, STANDOFF};
use super::survey::Content;
use super::{Furniture, Rect, furniture};
use crate::text::TextStyle;
use cutaway_model::Fault;
use glam::DVec2;

/// The standard card is laid out this wide, and scaled to the width that is asked for.
pub const WIDTH: f64 = 1600.0;
pub const TAG_HEADROOM: f64 = 36.0;
/// Kept clear above and below the object.
const CLEARANCE: f64 = 64.0;
const LARGEST_OBJECT: DVec2 = DVec2::new(1240.0, 1120.0);

/// What is chosen of a card before it is laid out.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    /// Leaves out all but the object and its labels.
    pub bare: bool,
    pub has_controls: bool,
    /// Keeps room for the tour's captions under the object.
    pub has_captions: bool,
    /// How much larger than usual the labels are set.
    pub type_scale: f64,
    /// The object is as large as can be, with its labels tucked into its corners.
    pub is_snug: bool,
    /// Without one, it is the standard card.
    pub shape: Option<CardShape>,
}

impl Default for Framing {
    fn default() -> Self {
        Self { bare: false, has_controls: true, has_captions: false, type_scale: 1.0, is_snug: false, shape: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aspect {
    /// As high as the figure needs.
    Auto,
    /// The width over the height.
    Ratio(f64),
}

/// A shape to fill, and the width in pixels at which its text is to be read.
#[derive(Clone, Copy, Debug)]
pub struct CardShape {
    pub aspect: Aspect,
    pub pixels: f64,
}

/// The sizes of what stands round the figure.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// From the edge of the page to the paper, and from there to the text.
    pub inset: f64,
    pub padding: f64,
    pub title: TextStyle,
    /// From the top of the paper to the title's baseline.
    pub title_drop: f64,
    /// The extra space over the hint.
    pub hint_lead: f64,
    pub control_row: f64,
    /// Above and below the controls.
    pub control_margin: f64,
    pub control_gap: f64,
    pub value: TextStyle,
    /// From the top of a readout to its label's baseline, to its value's, and to its foot.
    pub readout_drops: [f64; 3],
}

impl Spacing {
    pub const STANDARD: Self = Self {
        inset: 24.0,
        padding: 56.0,
        title: TextStyle::TITLE,
        title_drop: 84.0,
        hint_lead: 12.0,
        control_row: 64.0,
        control_margin: 16.0,
        control_gap: 44.0,
        value: TextStyle::VALUE,
        readout_drops: [50.0, 96.0, 136.0],
    };

    /// For a card that has a shape to fill, and is this wide.
    pub fn compact(width: f64) -> Self {
        Self {
            inset: 8.0,
            padding: (width * 0.03).clamp(20.0, 36.0).round(),
            title: TextStyle::TITLE.sized(32.0),
            title_drop: 54.0,
            hint_lead: 6.0,
            control_row: 54.0,
            control_margin: 8.0,
            control_gap: 32.0,
            value: TextStyle::VALUE.sized(28.0),
            readout_drops: [32.0, 68.0, 88.0],
        }
    }
}

/// A strip of the paper, which text fills from the top.
#[derive(Clone, Copy, Default)]
pub struct Panel {
    pub left: f64,
    pub right: f64,
    pub top: f64,
}

impl Panel {
    pub fn width(self) -> f64 {
        self.right - self.left
    }
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub framing: Framing,
    pub spacing: Spacing,
    pub size: DVec2,
    /// Of the title and the hint, and of the controls and the readouts.
    pub head: Panel,
    pub foot: Panel,
    pub readout_columns: usize,
    /// How much higher than usual each row of them is, for text that wraps.
    pub readout_growth: f64,
    /// The room of the object and its labels.
    pub figure: Rect,
    /// Pixels to a unit.
    pub scale: f64,
    /// Where the middle of the object goes.
    pub middle: DVec2,
    pub labels: LabelStyle,
    /// The foot of the figure, where keyed labels are listed and captions go.
    pub legend: Panel,
}

impl Plan {
    /// With its furniture in one column, and no figure yet.
    pub(super) fn empty(framing: Framing, spacing: Spacing, width: f64, labels: LabelStyle) -> Self {
        let paper = Panel { left: spacing.inset, right: width - spacing.inset, top: spacing.inset };
        Self {
            framing,
            spacing,
            size: DVec2::new(width, 0.0),
            head: paper,
            foot: paper,
            readout_columns: 1,
            readout_growth: 0.0,
            figure: Rect::default(),
            scale: 1.0,
            middle: DVec2::ZERO,
            labels,
            legend: paper,
        }
    }

    pub(super) fn standard(content: &Content, framing: Framing) -> Result<Self, Fault> {
        let (spacing, labels) = (Spacing::STANDARD, LabelStyle { scale: framing.type_scale, ..LabelStyle::STANDARD });
        let mut plan = Self::empty(framing, spacing, WIDTH, labels);
        let needs = ColumnNeeds::of(content, labels);
        let margin = spacing.inset + spacing.padding - 8.0;
        let columns = if framing.is_snug { 0.0 } else { needs.width };
        let room = LARGEST_OBJECT.min(DVec2::new(WIDTH - 2.0 * (margin + columns), f64::MAX));
        plan.scale = (room / content.reach.size()).min_element();

        let headroom = if content.tag_count() > 0 { TAG_HEADROOM * labels.scale * labels.scale } else { 0.0 };
        let height = (content.reach.size().y * plan.scale + headroom).max(needs.height) + 2.0 * CLEARANCE + 16.0;
        plan.figure = Rect::new(spacing.inset, plan.head_end(content), plan.head.width(), height.ceil());
        plan.middle = plan.figure.center() + DVec2::Y * (headroom / 2.0 - 8.0);

        plan.readout_columns = furniture::even_columns(content.scene.figure.readouts.len());
        plan.readout_growth = furniture::readout_growth(content, &plan);
        (plan.foot.top, plan.legend.top) = (plan.figure.max.y, plan.figure.max.y);
        plan.size.y = plan.foot.top + if framing.bare { 0.0 } else { plan.foot_height(content)? + spacing.inset };
        Ok(plan)
    }

    pub(super) fn head_end(&self, content: &Content) -> f64 {
        if self.framing.bare {
            return 0.0;
        }
        furniture::header(content.scene, content.fonts, self, &mut Furniture::default())
    }

    pub(super) fn foot_height(&self, content: &Content) -> Result<f64, Fault> {
        if self.framing.bare {
            return Ok(0.0);
        }
        let end = furniture::footer(content.scene, content.fonts, self, content.state, &mut Furniture::default())?;
        Ok(end - self.foot.top)
    }
}

/// The room that each of the two columns of labels needs.
pub(super) struct ColumnNeeds {
    pub width: f64,
    pub height: f64,
}

impl ColumnNeeds {
    pub fn of(content: &Content, style: LabelStyle) -> Self {
        Self::of_sizes(&content.label_sizes(style), style)
    }

    pub fn of_sizes(sizes: &[DVec2], style: LabelStyle) -> Self {
        let width = sizes.iter().map(|size| size.x + STANDOFF * style.spacing).fold(0.0, f64::max);
        // One column may get more than its half.
        Self { width, height: 0.7 * sizes.iter().map(|size| size.y + 20.0 * style.spacing).sum::<f64>() }
    }
}
