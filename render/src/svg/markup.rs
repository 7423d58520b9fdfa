//! The pieces that SVG is spelt with.

use crate::card::Rect;
use cutaway_paint::push_number;
use glam::{DAffine2, DMat2};
use svg::Node;
use svg::node::element::Element;

/// Stands for the figure's id until that is known. Cleaned text cannot hold it.
pub(crate) const ID: &str = "\u{1}";

/// The value of a `transform`.
pub(super) fn transform(place: DAffine2) -> String {
    let translation = format!("translate({} {})", number(place.translation.x), number(place.translation.y));
    let scale = place.matrix2.x_axis.x;
    if place.matrix2 == DMat2::IDENTITY {
        translation
    } else if place.matrix2 == DMat2::IDENTITY * scale {
        format!("{translation}scale({})", number(scale))
    } else {
        format!("matrix({})", place.to_cols_array().map(|entry| format!("{entry:.5}")).join(" "))
    }
}

pub(crate) fn number(value: f64) -> String {
    let mut text = String::new();
    push_number(&mut text, value);
    text
}

pub(crate) fn element<const N: usize>(name: &str, attributes: [(&str, String); N]) -> Element {
    let mut element = Element::new(name);
    attributes.into_iter().for_each(|(name, value)| element.assign(name, value));
    element
}

pub(crate) fn holding(mut element: Element, children: impl IntoIterator<Item = impl Into<Box<dyn Node>>>) -> Element {
    children.into_iter().for_each(|child| element.append(child));
    element
}

pub(crate) fn with_text(element: Element, text: &str) -> Element {
    holding(element, [svg::node::Text::new(text)])
}

/// Gives `document` an id that only the same document has.
pub(crate) fn named(document: &str) -> String {
    document.replace(ID, &name_for(document))
}

pub(crate) fn name_for(document: &str) -> String {
    let hash = document
        .bytes()
        .fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
    format!("cw{:08x}", hash >> 32)
}

/// An `svg` element that shows `view`.
pub(crate) fn root(view: Rect) -> Element {
    let view = Vec::from_iter([view.min.x, view.min.y, view.size().x, view.size().y].map(number)).join(" ");
    let round = || "round".to_owned();
    element(
        "svg",
        [("viewBox", view), ("fill", "none".into()), ("stroke-linejoin", round()), ("stroke-linecap", round())],
    )
}
