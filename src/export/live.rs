//! The figure that a reader can work, as a page or a React component.

use crate::moment::{Audited, Relaid};
use cutaway_render::card::{Card, Still};
use cutaway_render::{PageOptions, SvgOptions};

/// What has been audited, on its own card or on one in the view that the caller asked for.
pub struct LiveFigure<'a, 'card> {
    pub audited: &'a Audited<'card>,
    pub own: Option<&'a Relaid<'card>>,
}

impl<'card> LiveFigure<'_, 'card> {
    pub fn shown(&self) -> (&Card<'card>, &Still) {
        self.own.map_or((&self.audited.card, &self.audited.still), |own| (&own.card, &own.still))
    }

    pub fn html(&self, svg: &SvgOptions, runtime: Option<String>) -> String {
        let (card, still) = self.shown();
        cutaway_render::html(card, still, &PageOptions { svg, starts: &self.audited.script.starts, runtime })
    }

    pub fn component(&self, svg: &SvgOptions, runtime: Option<String>, has_types: bool) -> String {
        let ((card, still), starts) = (self.shown(), &self.audited.script.starts);
        cutaway_render::component(card, still, &PageOptions { svg, starts, runtime }, has_types)
    }
}

pub fn html(audited: &Audited, svg: &SvgOptions, runtime: Option<String>) -> String {
    LiveFigure { audited, own: None }.html(svg, runtime)
}
