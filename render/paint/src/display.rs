//! The display list: fills, strokes, clips and text, in the order of painting. It says all that
//! there is to say of how a figure looks, and an output only transcribes it.

use crate::theme::Paint;
use crate::{Path, Polyline};
use glam::{DAffine2, DVec2};
use std::sync::Arc;

/// `T` is a line of text, as far as it has been set: the player has no fonts, and leaves that to the page.
#[derive(Clone, Debug)]
pub enum DisplayItem<T> {
    /// A stroke, with round ends and joins, if its paint has a width; otherwise a fill by the non-zero rule.
    Path {
        path: Arc<Path>,
        paint: Paint,
    },
    /// A fill under a Gaussian blur with this deviation. It is listed only for outputs that ask for it.
    Blurred {
        path: Path,
        paint: Paint,
        deviation: f64,
    },
    /// `place` takes text that is one unit high, with its baseline along the x axis, to where it goes.
    Text {
        text: T,
        place: DAffine2,
        paint: Paint,
    },
    Group(ItemGroup<T>),
}

#[derive(Clone, Debug)]
pub struct ItemGroup<T> {
    pub depicts: Option<Depicted>,
    /// It moves the clip, and scales the widths of strokes too.
    pub place: DAffine2,
    /// Where the items may show.
    pub clip: Option<Path>,
    pub items: Vec<DisplayItem<T>>,
}

/// What a group is the picture of, by its id, for outputs that let others find it.
#[derive(Clone, Debug, PartialEq)]
pub enum Depicted {
    Part(String),
    Line(String),
    Label(String),
    Fault(String),
}

impl<T> ItemGroup<T> {
    pub fn of(items: Vec<DisplayItem<T>>) -> Self {
        Self { depicts: None, place: DAffine2::IDENTITY, clip: None, items }
    }
}

impl<T> DisplayItem<T> {
    pub fn path(path: Path, paint: Paint) -> Self {
        Self::Path { path: Arc::new(path), paint }
    }

    pub fn lines(lines: &[Polyline], paint: Paint) -> Self {
        Self::path(Path::straight(lines, false, 0.0), paint)
    }

    pub fn placed(place: DAffine2, items: Vec<Self>) -> Self {
        Self::Group(ItemGroup { place, ..ItemGroup::of(items) })
    }

    pub fn shifted(by: DVec2, items: Vec<Self>) -> Self {
        Self::placed(DAffine2::from_translation(by), items)
    }

    pub fn clipped(clip: Path, items: Vec<Self>) -> Self {
        Self::Group(ItemGroup { clip: Some(clip), ..ItemGroup::of(items) })
    }

    pub fn depicting(depicted: Depicted, items: Vec<Self>) -> Self {
        Self::Group(ItemGroup { depicts: Some(depicted), ..ItemGroup::of(items) })
    }

    /// Visits each line of text in it.
    pub fn for_each_text<'a>(&'a self, visit: &mut impl FnMut(&'a T)) {
        match self {
            Self::Text { text, .. } => visit(text),
            Self::Group(group) => group.items.iter().for_each(|item| item.for_each_text(visit)),
            Self::Path { .. } | Self::Blurred { .. } => {}
        }
    }
}
