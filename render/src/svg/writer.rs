//! Transcribes a display list as SVG elements.

use super::SvgOptions;
use super::letters::Letters;
use super::markup::{ID, element, holding, number, transform};
use crate::card::Rect;
use crate::display::{Graphic, Lettering};
use crate::text::Fonts;
use crate::theme::{Paint, Theme, hex};
use cutaway_paint::{Depicted, ItemGroup, Path};
use glam::DAffine2;
use std::collections::BTreeMap;
use svg::Node;
use svg::node::element::Element;

pub(crate) struct SvgWriter<'a> {
    theme: Theme,
    letters: Letters<'a>,
    /// Whether a page's own style sheet paints it, by the paints' usual classes.
    is_for_page: bool,
    /// Those that the dark theme must override, by their usual class, each with its class in this document.
    paints: BTreeMap<String, (String, Paint)>,
    definitions: Vec<Element>,
    defined: usize,
    /// The id of each part's paths, by their markup.
    drawn: BTreeMap<String, String>,
}

impl<'a> SvgWriter<'a> {
    pub fn new(fonts: &'a Fonts, options: &SvgOptions) -> Self {
        Self {
            theme: options.theme,
            letters: Letters::new(fonts, !options.for_raster),
            is_for_page: false,
            paints: BTreeMap::new(),
            definitions: Vec::new(),
            defined: 0,
            drawn: BTreeMap::new(),
        }
    }

    pub fn for_page(fonts: &'a Fonts) -> Self {
        let options = SvgOptions { theme: Theme::Auto, for_raster: true, ..SvgOptions::default() };
        Self { is_for_page: true, ..Self::new(fonts, &options) }
    }

    pub fn elements(&mut self, graphics: &[Graphic]) -> Vec<Element> {
        graphics.iter().map(|graphic| self.element(graphic)).collect()
    }

    /// What the elements since the last call refer to.
    pub fn definitions(&mut self) -> Element {
        holding(Element::new("defs"), std::mem::take(&mut self.definitions))
    }

    /// The style sheet of all that has been written.
    pub(super) fn style(&self) -> String {
        let mut style = self.letters.style();
        if self.theme == Theme::Auto {
            let rules = String::from_iter(self.paints.values().map(|(class, paint)| dark_rule(class, paint)));
            style += &format!("@media (prefers-color-scheme:dark){{{rules}}}");
        }
        style
    }

    fn element(&mut self, graphic: &Graphic) -> Element {
        match graphic {
            Graphic::Path { path, paint } => self.painted(path_element(path), paint),
            Graphic::Blurred { path, paint, deviation } => {
                let mut element = self.painted(path_element(path), paint);
                element.assign("filter", self.define(blur(path, *deviation)));
                element
            }
            Graphic::Text { text, place, paint } => {
                let letters = self.letters.group(text, *place, &mut self.definitions);
                self.painted(letters, paint)
            }
            Graphic::Group(group) => self.group(group),
        }
    }

    fn group(&mut self, group: &ItemGroup<Lettering>) -> Element {
        let is_moved = group.place != DAffine2::IDENTITY;
        let mut element = match (&group.depicts, &group.items[..]) {
            // A page's selectors start from the figure, and such a one does not reach into a `use`.
            (Some(Depicted::Part(_)), items) if self.is_for_page => holding(Element::new("g"), self.elements(items)),
            (Some(Depicted::Part(_)), items) => holding(Element::new("g"), self.part(items)),
            (_, [only @ Graphic::Path { .. }]) if !is_moved => self.element(only),
            (_, items) => holding(Element::new("g"), self.elements(items)),
        };
        match &group.depicts {
            Some(Depicted::Part(id)) => element.assign("data-part", id.clone()),
            Some(Depicted::Line(id)) => element.assign("data-line", id.clone()),
            Some(Depicted::Label(id)) => element.assign("data-label", id.clone()),
            Some(Depicted::Fault(id)) => element.assign("data-fault", id.clone()),
            None => {}
        }
        if is_moved {
            element.assign("transform", transform(group.place));
        }
        if let Some(clip) = &group.clip {
            element.assign("clip-path", self.define(holding(Element::new("clipPath"), [path_element(clip)])));
        }
        element
    }

    /// Parts whose paths are exactly alike, as screws and balls are, have them written once.
    fn part(&mut self, items: &[Graphic]) -> Vec<Element> {
        let (paths, rest) =
            items.split_at(items.iter().take_while(|item| matches!(item, Graphic::Path { .. })).count());
        let mut paths = holding(Element::new("g"), self.elements(paths));
        let fresh = format!("{ID}-p{}", self.drawn.len());
        let id = self.drawn.entry(paths.to_string()).or_insert(fresh.clone());
        if *id == fresh {
            paths.assign("id", fresh);
        } else {
            paths = element("use", [("href", format!("#{id}"))]);
        }
        std::iter::once(paths).chain(self.elements(rest)).collect()
    }

    fn painted(&mut self, mut element: Element, paint: &Paint) -> Element {
        let theme = usize::from(self.theme == Theme::Dark);
        element.assign(paint.property(), hex(paint.colors[theme]));
        if paint.opacity[theme] < 1.0 {
            element.assign(paint.opacity_property(), number(paint.opacity[theme]));
        }
        if let Some(width) = paint.width.filter(|width| *width != 1.0) {
            element.assign("stroke-width", number(width));
        }
        if self.is_for_page {
            element.assign("class", paint.class.spelt());
        } else if self.theme == Theme::Auto {
            let fresh = format!("{ID}-c{}", self.paints.len());
            element.assign("class", self.paints.entry(paint.class.spelt()).or_insert((fresh, *paint)).0.clone());
        }
        element
    }

    /// Adds a definition, and returns a reference to it.
    fn define(&mut self, mut definition: Element) -> String {
        let id = format!("{ID}-{}", self.defined);
        self.defined += 1;
        definition.assign("id", id.clone());
        self.definitions.push(definition);
        format!("url(#{id})")
    }
}

fn path_element(path: &Path) -> Element {
    element("path", [("d", path.data())])
}

/// A filter with room for all that the blur spreads `path` over.
fn blur(path: &Path, deviation: f64) -> Element {
    let [min, max] = path.bounds();
    let area = Rect { min: min.floor(), max: max.ceil() }.grown(3.0 * deviation);
    let attributes = [
        ("filterUnits", "userSpaceOnUse".into()),
        ("color-interpolation-filters", "sRGB".into()),
        ("x", number(area.min.x)),
        ("y", number(area.min.y)),
        ("width", number(area.size().x)),
        ("height", number(area.size().y)),
    ];
    holding(element("filter", attributes), [element("feGaussianBlur", [("stdDeviation", number(deviation))])])
}

/// Its selector is one class that no other document has: a longer one would not reach into a `use`.
fn dark_rule(class: &str, paint: &Paint) -> String {
    let mut declarations = format!("{}:{}", paint.property(), hex(paint.colors[1]));
    if paint.opacity[0] != paint.opacity[1] {
        declarations += &format!(";{}:{}", paint.opacity_property(), paint.opacity[1]);
    }
    format!(".{class}{{{declarations}}}")
}
