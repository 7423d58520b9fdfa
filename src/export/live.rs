//! The figure that a reader can work, as a page or a React component.

use crate::moment::Audited;
use cutaway_render::{PageOptions, SvgOptions};

pub fn html(audited: &Audited, svg: &SvgOptions, runtime: Option<String>) -> String {
    cutaway_render::html(&audited.card, &audited.still, &page(audited, svg, runtime))
}

pub fn tsx(audited: &Audited, svg: &SvgOptions, runtime: Option<String>) -> String {
    cutaway_render::component(&audited.card, &audited.still, &page(audited, svg, runtime), true)
}

pub fn jsx(audited: &Audited, svg: &SvgOptions, runtime: Option<String>) -> String {
    cutaway_render::component(&audited.card, &audited.still, &page(audited, svg, runtime), false)
}

fn page<'a>(audited: &'a Audited, svg: &'a SvgOptions, runtime: Option<String>) -> PageOptions<'a> {
    PageOptions { svg, starts: &audited.script.starts, runtime }
}
