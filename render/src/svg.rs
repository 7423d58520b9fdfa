//! The card as SVG. Renderers differ over embedded fonts and style sheets, so glyphs are drawn as
//! outlines and colours are written out; clear text lies over the outlines, for selecting and
//! searching, and the dark theme overrides the colours by class.

use crate::card::{Card, PlacedLabel, Rect, Still, Text};
use crate::text::{FontUse, Fonts, Shaped, TextStyle, Typeface, clean};
use crate::theme::{Paint, Theme, hex};
use cutaway_paint::{Engraving, Layer, Path, Region, push_number};
use glam::DVec2;
use std::collections::{BTreeMap, BTreeSet};
use svg::Node;
use svg::node::element::Element;

/// Glyphs are defined this many units to the em, in whole units.
const GLYPH_SIZE: f64 = 250.0;
/// Stands for the figure's id until that is known. Cleaned text cannot hold it.
pub(crate) const ID: &str = "\u{1}";

/// A point to ring and name, such as a fault on a draft.
#[derive(Clone, Debug)]
pub struct Flag {
    pub at: glam::DVec3,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct SvgOptions {
    pub theme: Theme,
    /// In pixels; the card's own width by default.
    pub width: Option<u32>,
    /// `Some` for a draft.
    pub flags: Option<Vec<Flag>>,
    pub anchors: Vec<Flag>,
    /// Leaves out what only a browser uses: the clear text and its fonts.
    pub for_raster: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Pass {
    #[default]
    Whole,
    /// All but the labels, and the flat forms that a shader replaces.
    UnderEffects,
    OverEffects,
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

fn translation(by: DVec2) -> String {
    format!("translate({} {})", number(by.x), number(by.y))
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

pub fn svg(card: &Card, still: &Still, options: &SvgOptions) -> String {
    svg_of(card, still, options, Pass::Whole)
}

pub(crate) fn svg_of(card: &Card, still: &Still, options: &SvgOptions, pass: Pass) -> String {
    let (mut writer, mut body) = (Writer { pass, ..Writer::new(card.fonts, options) }, Vec::new());
    if pass != Pass::OverEffects {
        body.extend(still.furniture.shapes.iter().map(|(data, paint)| writer.path(data.clone(), paint)));
        let object = writer.ground_shadow(still).into_iter().chain(writer.object(card, still));
        body.push(holding(element("g", [("transform", translation(card.origin))]), object));
    }
    if pass != Pass::UnderEffects {
        body.extend(still.labels.iter().map(|label| writer.label(card, label)));
        body.extend(still.furniture.texts.iter().map(|text| writer.text(text)));
        body.extend(options.flags.iter().flat_map(|flags| writer.draft(card, flags)));
        body.extend(writer.anchors(card, &options.anchors));
    }
    let (scene, width) = (card.scene, options.width.map_or(card.size.x, f64::from));
    let description = clean(
        [&scene.about, &scene.hint, &scene.title].into_iter().find(|text| !text.is_empty()).unwrap_or(&scene.title),
    );
    let mut root = root(Rect { min: DVec2::ZERO, max: card.size });
    let attributes = [
        ("width", number(width)),
        ("height", number((card.size.y * width / card.size.x).round().max(1.0))),
        ("role", "img".into()),
        ("xmlns", "http://www.w3.org/2000/svg".into()),
        ("id", ID.into()),
        ("xml:lang", scene.lang.clone()),
    ];
    attributes
        .into_iter()
        .chain([("aria-labelledby", format!("{ID}-title")), ("aria-describedby", format!("{ID}-about"))])
        .for_each(|(name, value)| root.assign(name, value));
    let head = [
        with_text(element("title", [("id", format!("{ID}-title"))]), &clean(&scene.title)),
        with_text(element("desc", [("id", format!("{ID}-about"))]), &description),
        with_text(Element::new("style"), &writer.style()),
        writer.definitions(),
    ];
    named(&format!("{}\n", holding(root, head.into_iter().chain(body))))
}

/// Says that a figure has failed its audit.
pub fn draft_notice(card: &Card) -> Text {
    Text::new(
        card.fonts,
        "DRAFT: THE AUDIT FAILED",
        TextStyle::CAPTION,
        "alert",
        DVec2::new(card.size.x - 80.0, 62.0),
        1.0,
        card.scene.at,
    )
}

pub(crate) struct Writer<'a> {
    fonts: &'a Fonts,
    theme: Theme,
    for_raster: bool,
    pass: Pass,
    paints: BTreeMap<String, Paint>,
    glyphs: BTreeMap<(usize, u32), bool>,
    definitions: Vec<Element>,
    defined: usize,
    /// The id of each part's drawing, by its markup.
    drawings: BTreeMap<String, String>,
    typefaces: BTreeSet<Typeface>,
    font_use: FontUse,
}

impl<'a> Writer<'a> {
    pub fn new(fonts: &'a Fonts, options: &SvgOptions) -> Self {
        let (paints, glyphs, definitions, typefaces, font_use) = Default::default();
        Self {
            fonts,
            theme: options.theme,
            for_raster: options.for_raster,
            pass: Pass::Whole,
            defined: 0,
            drawings: BTreeMap::new(),
            paints,
            glyphs,
            definitions,
            typefaces,
            font_use,
        }
    }

    pub fn definitions(&mut self) -> Element {
        holding(Element::new("defs"), std::mem::take(&mut self.definitions))
    }

    fn style(&self) -> String {
        let fonts = self.typefaces.iter().map(|typeface| {
            format!("#{ID} .cw-f{}{{font-family:{}}}", *typeface as u8, self.font_use.family(*typeface, ID))
        });
        let dark = |paint: &Paint| {
            let opacity = (paint.opacity[0] != paint.opacity[1])
                .then(|| format!(";{}:{}", paint.opacity_property(), paint.opacity[1]));
            format!(
                "#{ID} .{}{{{}:{}{}}}",
                paint.class,
                paint.property(),
                hex(paint.colors[1]),
                opacity.unwrap_or_default()
            )
        };
        let dark = (self.theme == Theme::Auto).then(|| {
            format!("@media (prefers-color-scheme:dark){{{}}}", String::from_iter(self.paints.values().map(dark)))
        });
        String::from_iter(fonts) + &self.font_use.style(self.fonts, ID) + &dark.unwrap_or_default()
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
        if self.theme == Theme::Auto {
            element.assign("class", paint.class.clone());
            self.paints.insert(paint.class.clone(), paint.clone());
        }
        element
    }

    fn path(&mut self, data: String, paint: &Paint) -> Element {
        self.painted(element("path", [("d", data)]), paint)
    }

    /// Adds a definition, and returns a reference to it.
    fn define(&mut self, mut definition: Element) -> String {
        let id = format!("{ID}-{}", self.defined);
        self.defined += 1;
        definition.assign("id", id.clone());
        self.definitions.push(definition);
        format!("url(#{id})")
    }

    pub fn ground_shadow(&mut self, still: &Still) -> Option<Element> {
        let plate = still.picture.plate().map(|plate| plate.key);
        // What is high above the ground would cast a blot that belongs to nothing.
        self.blurred(
            &still.picture.shadow_at(0.0, |key| plate.is_none_or(|plate| plate == key)).merged(),
            &Paint::ground_shadow(),
            12.0,
        )
    }

    /// The parts, with their shadows on the plate, and the author's lines.
    pub fn object(&mut self, card: &Card, still: &Still) -> Vec<Element> {
        let (plate, mut children) = (still.picture.plate(), Vec::new());
        for layer in &still.picture.layers {
            let figure = &card.scene.figure;
            let is_replaced = figure.parts[layer.key.part as usize]
                .effect
                .is_some_and(|effect| !figure.effects[effect as usize].kind.keeps_its_flat_form());
            children.extend((self.pass == Pass::Whole || !is_replaced).then(|| self.part(card, still, layer)));
            if let Some(plate) = plate.as_ref().filter(|plate| plate.key == layer.key) {
                children.extend(self.blurred(
                    &still.picture.shadow_at(plate.level, |_| true).and(&plate.top),
                    &Paint::plate_shadow(),
                    2.0,
                ));
            }
        }
        for stroke in still.picture.lines.iter().filter(|stroke| !stroke.lines.is_empty()) {
            let mut path = self.path(Path::straight(&stroke.lines, false, 0.0).data(), &Paint::line(&stroke.tone));
            path.assign("data-line", card.scene.figure.lines[stroke.line as usize].id.clone());
            children.push(path);
        }
        children
    }

    fn blurred(&mut self, region: &Region, paint: &Paint, blur: f64) -> Option<Element> {
        let [min, max] = (!region.is_empty()).then(|| region.bounds())?;
        let area = Rect { min: min.floor(), max: max.ceil() }.grown(3.0 * blur);
        let [x, y, width, height] = [area.min.x, area.min.y, area.size().x, area.size().y].map(number);
        let filter = element(
            "filter",
            [
                ("filterUnits", "userSpaceOnUse".into()),
                ("color-interpolation-filters", "sRGB".into()),
                ("x", x),
                ("y", y),
                ("width", width),
                ("height", height),
            ],
        );
        let filter = self.define(holding(filter, [element("feGaussianBlur", [("stdDeviation", number(blur))])]));
        let mut path = self.path(Path::straight(&region.0, true, 0.3).data(), paint);
        path.assign("filter", filter);
        Some(path)
    }

    fn part(&mut self, card: &Card, still: &Still, layer: &Layer) -> Element {
        let figure = &card.scene.figure;
        let mut group = element("g", [("data-part", figure.id(layer.key)), ("transform", translation(layer.offset))]);
        let paths = layer.drawing.shapes.iter().filter_map(|shape| {
            let material = shape.material.unwrap_or(layer.material);
            let paint = Paint::part(material, &figure.materials[material as usize], shape.ink);
            paint.shows().then(|| self.path(shape.path().data(), &paint))
        });
        let mut drawn = holding(Element::new("g"), Vec::from_iter(paths));
        // Parts that look exactly alike, as screws and balls do, are drawn once.
        let fresh = format!("{ID}-p{}", self.drawings.len());
        let id = self.drawings.entry(drawn.to_string()).or_insert(fresh.clone());
        if *id == fresh {
            drawn.assign("id", fresh);
        } else {
            drawn = element("use", [("href", format!("#{id}"))]);
        }
        group.append(drawn);
        for engraving in &layer.drawing.engravings {
            let texts = still.pose.texts(layer.key);
            let paint = Paint::print(layer.material, &figure.materials[layer.material as usize]);
            group = holding(
                group,
                texts.get(engraving.index as usize).and_then(|text| self.engraving(text, engraving, &paint)),
            );
        }
        group
    }

    fn engraving(&mut self, text: &str, engraving: &Engraving, paint: &Paint) -> Option<Element> {
        let shaped = self.fonts.shape(text, TextStyle::PRINT);
        let clip = engraving.clip_for(shaped.width)?;
        let place = engraving.place * glam::DAffine2::from_scale(DVec2::splat(1.0 / GLYPH_SIZE));
        let matrix = format!("matrix({})", place.to_cols_array().map(|entry| format!("{entry:.5}")).join(" "));
        let start = DVec2::new(-shaped.width / 2.0, Engraving::BASELINE) * GLYPH_SIZE;
        let text = holding(
            element("g", [("transform", matrix)]),
            [self.lettering(&clean(text), &shaped, TextStyle::PRINT.sized(GLYPH_SIZE), start, paint)],
        );
        Some(match clip {
            None => text,
            Some(clip) => holding(
                element(
                    "g",
                    [(
                        "clip-path",
                        self.define(holding(Element::new("clipPath"), [element("path", [("d", clip.path().data())])])),
                    )],
                ),
                [text],
            ),
        })
    }

    fn lettering(&mut self, text: &str, shaped: &Shaped, style: TextStyle, start: DVec2, paint: &Paint) -> Element {
        let transform = format!("{}scale({})", translation(start), number(style.size / GLYPH_SIZE));
        let mut group = self.painted(element("g", [("transform", transform)]), paint);
        for glyph in &shaped.glyphs {
            let id = format!("{ID}-{}-{}", glyph.face, glyph.id);
            let has_ink = *self.glyphs.entry((glyph.face, glyph.id)).or_insert_with(|| {
                let data = self.fonts.outline(glyph.face, glyph.id, GLYPH_SIZE).data();
                self.definitions
                    .extend((!data.is_empty()).then(|| element("path", [("id", id.clone()), ("d", data.clone())])));
                !data.is_empty()
            });
            if has_ink {
                let mut copy =
                    element("use", [("href", format!("#{id}")), ("x", number((glyph.at.x * GLYPH_SIZE).round()))]);
                if glyph.at.y != 0.0 {
                    copy.assign("y", number(glyph.at.y * GLYPH_SIZE));
                }
                group.append(copy);
            }
        }
        if !self.for_raster && !text.is_empty() {
            self.font_use.note(style.typeface, shaped);
            self.typefaces.insert(style.typeface);
            let attributes = [
                ("class", format!("cw-f{}", style.typeface as u8)),
                ("font-size", number(GLYPH_SIZE)),
                ("textLength", number(shaped.width * GLYPH_SIZE)),
                ("fill-opacity", "0".into()),
            ];
            group.append(with_text(element("text", attributes), text));
        }
        group
    }

    fn text(&mut self, text: &Text) -> Element {
        self.lettering(&text.text, &text.shaped, text.style, text.start, &Paint::text(&text.tone))
    }

    fn disc(&mut self, at: DVec2, radius: f64, paint: &Paint) -> Element {
        self.painted(element("circle", [("cx", number(at.x)), ("cy", number(at.y)), ("r", number(radius))]), paint)
    }

    fn label(&mut self, card: &Card, label: &PlacedLabel) -> Element {
        let described = &card.scene.figure.labels[label.label];
        let mut children = Vec::new();
        if let Some(dot) = label.leader.first() {
            let data = Path::straight(std::slice::from_ref(&label.leader), false, 0.01).data();
            children.extend((!described.tag).then(|| self.path(data.clone(), &Paint::halo())));
            children.push(self.path(data, &Paint::leader(&label.tone)));
            if !described.tag {
                children.extend([
                    self.disc(*dot, 4.75, &Paint::text("paper")),
                    self.disc(*dot, 3.5, &Paint::text(&label.tone)),
                ]);
            }
        }
        children.extend(label.texts.iter().map(|text| self.text(text)));
        holding(element("g", [("data-label", clean(&described.target))]), children)
    }

    /// Names points, each below the last where they would overlap.
    fn anchors(&mut self, card: &Card, anchors: &[Flag]) -> Vec<Element> {
        let (mut taken, mut marks) = (Vec::<Rect>::new(), Vec::new());
        for anchor in anchors {
            let dot = card.project(anchor.at);
            let set = |row: u32| {
                Text::new(
                    card.fonts,
                    &anchor.text,
                    TextStyle::TAG.sized(36.0),
                    "accent",
                    dot + DVec2::new(44.0, 48.0 * f64::from(row) - 24.0),
                    0.0,
                    card.scene.at,
                )
            };
            let text = (0..8)
                .map(set)
                .find(|text| taken.iter().all(|other| !other.overlaps(text.rect())))
                .unwrap_or_else(|| set(0));
            taken.push(text.rect().grown(6.0));
            let leader = Path::straight(&[vec![dot, text.start - DVec2::new(6.0, 12.0)]], false, 0.0).data();
            let backing = crate::card::rounded(text.rect().grown(5.0), 8.0);
            marks.extend([
                self.path(leader, &Paint::line("accent")),
                self.path(backing, &Paint::text("paper")),
                self.disc(dot, 8.0, &Paint::text("accent")),
                self.text(&text),
            ]);
        }
        marks
    }

    /// Says that the figure is a draft, and rings its faults.
    pub fn draft(&mut self, card: &Card, flags: &[Flag]) -> Vec<Element> {
        let note = |text: &str, style: TextStyle, at: DVec2, align: f64| {
            Text::new(card.fonts, text, style, "alert", at, align, card.scene.at)
        };
        let mut marks = vec![self.text(&draft_notice(card))];
        for flag in flags {
            let at = card.project(flag.at);
            let children = [
                self.disc(at, 15.0, &Paint::halo()),
                self.disc(at, 15.0, &Paint::line("alert")),
                self.text(&note(&flag.text, TextStyle::TAG, at + DVec2::new(19.0, -10.0), 0.0)),
            ];
            marks.push(holding(element("g", [("data-fault", clean(&flag.text))]), children));
        }
        marks
    }
}
