//! Plans a card of a given shape. Text keeps a size that can be read, and the object takes what is left.

use super::callouts::LabelStyle;
use super::plan::{Aspect, CardShape, ColumnNeeds, Framing, Panel, Plan, Spacing, TAG_HEADROOM, WIDTH};
use super::survey::Content;
use super::{Rect, controls, furniture, keys};
use crate::text::TextStyle;
use cutaway_model::Fault;
use glam::DVec2;

/// The smallest text of a card is planned to be this many pixels high.
const SMALL_TEXT_PIXELS: f64 = 11.5;
const NARROWEST: f64 = 400.0;
const NARROWEST_SIDE_PANEL: f64 = 380.0;
/// Where text leaves the object no room, the card is laid out this much wider, and so scaled down.
const WIDENING: f64 = 1.08;
const MOST_WIDENINGS: usize = 40;
/// A wide card whose height is free is kept to this share of its width, so that a laptop shows all of it.
const TALLEST_SHARE: f64 = 0.84;
/// How labels may be set, and how large the object must be under each to be as good as under the first.
const STYLES: [(LabelStyle, f64); 3] = [
    (LabelStyle::STANDARD, 1.0),
    (LabelStyle { widest: 150.0, ..LabelStyle::STANDARD }, 1.08),
    (LabelStyle { is_keyed: true, widest: 186.0, ..LabelStyle::STANDARD }, 1.7),
];

impl CardShape {
    /// The width to lay out for, in the units that text is sized in.
    pub(super) fn layout_width(self) -> f64 {
        let widest = match self.aspect {
            Aspect::Auto => WIDTH,
            Aspect::Ratio(ratio) => WIDTH.min(1300.0 * ratio.sqrt()),
        };
        (self.pixels * TextStyle::CAPTION.size / SMALL_TEXT_PIXELS).min(widest).max(NARROWEST).floor()
    }

    /// That width, and ever wider ones.
    pub(super) fn layout_widths(self) -> impl Iterator<Item = f64> {
        let widen = |width: &f64| Some((width * WIDENING).round());
        std::iter::successors(Some(self.layout_width()), widen).take(MOST_WIDENINGS)
    }

    pub(super) fn height_at(self, width: f64) -> Option<f64> {
        match self.aspect {
            Aspect::Auto => None,
            Aspect::Ratio(ratio) => Some(width / ratio),
        }
    }
}

/// The best plan, and then the best with keyed labels, for when the first one's labels find no room.
pub(super) fn plans(content: &Content, framing: Framing, shape: CardShape) -> Result<(Plan, Option<Plan>), Fault> {
    for width in shape.layout_widths() {
        let height = shape.height_at(width);
        let mut rated = Vec::new();
        for (style, handicap) in STYLES {
            let empty = Plan::empty(
                framing,
                Spacing::compact(width),
                width,
                style.with_room_for_words(content.fonts, &content.said),
            );
            let beside = height.filter(|_| !framing.bare).map(|height| beside(content, empty, height));
            let found = [stacked(content, empty, height)?, beside.transpose()?.flatten()];
            rated.extend(found.into_iter().flatten().map(|plan| (plan.scale / handicap, plan)));
        }
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        if let Some((_, best)) = rated.first() {
            let keyed = rated.iter().map(|(_, plan)| *plan).find(|plan| plan.labels.is_keyed && !best.labels.is_keyed);
            return Ok((*best, keyed));
        }
    }
    Err(Fault::new("the card's text leaves the figure no room in this shape", content.scene.at))
}

/// With the title over the figure, and the controls and readouts under it.
fn stacked(content: &Content, mut plan: Plan, height: Option<f64>) -> Result<Option<Plan>, Fault> {
    if !fit_foot(content, &mut plan) {
        return Ok(None);
    }
    let (top, below) = (plan.head_end(content), plan.foot_height(content)? + plan.spacing.inset);
    let (width, inset) = (plan.size.x, plan.spacing.inset);
    plan.figure = Rect::new(inset, top, width - 2.0 * inset, 0.0);
    plan.size.y = height.unwrap_or_else(|| {
        let margins = Margins::of(content, &plan);
        let natural = margins.natural_height(content, plan.figure.size().x);
        let allowed = if width < 900.0 { natural } else { (TALLEST_SHARE * width - top - below).max(0.45 * width) };
        (top + natural.min(allowed).max(margins.least_height) + below).floor()
    });
    plan.foot.top = plan.size.y - below;
    plan.figure.max.y = plan.foot.top;
    Ok(with_object(content, plan))
}

/// With all the text in a panel to the right of the figure.
fn beside(content: &Content, mut plan: Plan, height: f64) -> Result<Option<Plan>, Fault> {
    let Spacing { inset, padding, .. } = plan.spacing;
    let needed = controls::least_room(content, &plan).max(furniture::widest_readout(content, &plan)) + 2.0 * padding;
    let left = (plan.head.right - needed.max(NARROWEST_SIDE_PANEL).max(0.25 * plan.size.x)).floor();
    plan.size.y = height;
    (plan.head.left, plan.foot.left) = (left, left);
    if left < 0.5 * plan.size.x || !fit_foot(content, &mut plan) {
        return Ok(None);
    }
    plan.foot.top = height - inset - plan.foot_height(content)?;
    plan.figure = Rect { min: DVec2::splat(inset), max: DVec2::new(left, height - inset) };
    Ok(with_object(content, plan).filter(|plan| plan.head_end(content) <= plan.foot.top))
}

/// Chooses the readouts' columns, and says whether they and the controls are narrow enough.
fn fit_foot(content: &Content, plan: &mut Plan) -> bool {
    let (count, padding) = (content.scene.figure.readouts.len(), plan.spacing.padding);
    let column = furniture::widest_readout(content, plan) + padding + furniture::READOUT_GAP;
    let most = (plan.foot.width() / column) as usize;
    plan.readout_columns = count.div_ceil(count.div_ceil(most.clamp(1, 4)).max(1)).max(1);
    plan.readout_growth = furniture::readout_growth(content, plan);
    plan.framing.bare || (most > 0 && controls::least_room(content, plan) <= plan.foot.width() - 2.0 * padding)
}

/// What the object leaves free of the figure's room.
struct Margins {
    side: f64,
    top: f64,
    bottom: f64,
    /// Under all that, the legend and the captions.
    foot: f64,
    least_height: f64,
}

impl Margins {
    fn of(content: &Content, plan: &Plan) -> Self {
        let (style, width, padding) = (plan.labels, plan.figure.size().x, plan.spacing.padding);
        let sizes = content.label_sizes(style);
        let needs = ColumnNeeds::of_sizes(if style.is_keyed { &[] } else { &sizes }, style);
        let side = needs.width + padding.min(24.0);

        // Tags stand on each other's shoulders as the object shrinks.
        let (tags, crowding) = (content.tag_count() as f64, (1100.0 / (width - 2.0 * side).max(1.0)).powi(2) - 1.0);
        let headroom = if tags > 0.0 { TAG_HEADROOM + 16.0 * crowding.clamp(0.0, tags) } else { 0.0 };
        let clearance = if style.is_keyed { 3.0 * keys::RADIUS } else { 24.0 };

        let room = width - 2.0 * padding;
        let legend = if style.is_keyed { keys::legend(&sizes, room).1 } else { 0.0 };
        let foot = legend + if plan.framing.has_captions { content.caption_height(room) } else { 0.0 };
        Self {
            side,
            top: clearance.max(headroom + 12.0),
            bottom: clearance + 8.0,
            foot,
            least_height: needs.height + foot,
        }
    }

    fn natural_height(&self, content: &Content, width: f64) -> f64 {
        let reach = content.reach.size();
        let object = ((width - 2.0 * self.side) * reach.y / reach.x).min(1.1 * width);
        object + self.top + self.bottom + self.foot
    }
}

/// Puts the object in the figure's room, unless it would be too small to make out.
fn with_object(content: &Content, mut plan: Plan) -> Option<Plan> {
    let (margins, figure) = (Margins::of(content, &plan), plan.figure);
    let room = Rect {
        min: figure.min + DVec2::new(margins.side, margins.top),
        max: figure.max - DVec2::new(margins.side, margins.bottom + margins.foot),
    };
    plan.scale = (room.size() / content.reach.size()).min_element();
    plan.middle = room.center();
    let padding = plan.spacing.padding;
    plan.legend =
        Panel { left: figure.min.x + padding, right: figure.max.x - padding, top: figure.max.y - margins.foot };

    let is_large = (content.reach.size() * plan.scale).max_element() >= 0.33 * plan.size.min_element();
    (is_large && figure.size().y + 1.0 >= margins.least_height).then_some(plan)
}
