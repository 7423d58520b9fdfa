//! Pages of marks as a PDF file, with real text in embedded subsets.

use crate::page::Page;
use cutaway_paint::{Path, Segment};
use cutaway_render::marks::{Figure, Mark};
use cutaway_render::text::{Fonts, Shaped, clean};
use cutaway_scenes::Scene;
use glam::{DAffine2, DVec2};
use lopdf::dictionary;
use printpdf::{
    Codepoint, Color, CurTransMat, ExtendedGraphicsState, ExtendedGraphicsStateId, FontId, Line, LineCapStyle,
    LineJoinStyle, LinePoint, Op, PaintMode, ParsedFont, PdfDocument, PdfFont, PdfFontHandle, PdfPage, PdfSaveOptions,
    Point, Polygon, PolygonRing, Pt, Rgb, TextItem, TextMatrix, WindingOrder,
};
use std::collections::BTreeMap;
use std::io::Read;

/// Coordinates are written as whole numbers of this many to a point, which keeps the file small.
const GRAIN: f64 = 50.0;
const THINNEST_LINE: f64 = 0.25;

/// A face's subset: the glyphs that it holds, in order, and the font that they make.
type Subsets = BTreeMap<usize, (Vec<u16>, ParsedFont)>;

fn font_id(face: usize) -> FontId {
    // The prefix is how a reader tells that a font is a subset.
    FontId(format!("CUTAW{}+F{face}", char::from(b'A' + (face % 26) as u8)))
}

fn subsets(fonts: &Fonts, pages: &[Page]) -> Result<Subsets, String> {
    let mut used = BTreeMap::<usize, Vec<u16>>::new();
    for mark in pages.iter().flat_map(|page| &page.groups).flat_map(|(_, marks)| marks) {
        let Figure::Text(shaped) = &mark.figure else { continue };
        if let Some(character) = shaped.missing().next() {
            return Err(format!("no font has a glyph for `{character}` (U+{:04X})", u32::from(character)));
        }
        for glyph in &shaped.glyphs {
            let glyphs = used.entry(glyph.face).or_insert_with(|| vec![0]);
            glyphs.extend((!glyphs.contains(&(glyph.id as u16))).then_some(glyph.id as u16));
        }
    }
    let subset = |(face, glyphs): (usize, Vec<u16>)| {
        let font =
            fonts.with_glyphs(face, &glyphs).and_then(|bytes| ParsedFont::from_bytes(&bytes, 0, &mut Vec::new()));
        Ok((face, (glyphs, font.ok_or("one of the fonts cannot be embedded in a PDF")?)))
    };
    used.into_iter().map(subset).collect()
}

struct Writer<'a> {
    subsets: &'a Subsets,
    /// From a page's points, y down, to the file's units.
    to_file: DAffine2,
    ops: Vec<Op>,
    /// The last op for the fill, the stroke, the width and the opacity.
    set: [Option<Op>; 4],
    /// In percent.
    opacities: &'a mut Vec<u8>,
}

impl Writer<'_> {
    fn set(&mut self, slot: usize, op: Op) {
        if self.set[slot].as_ref() != Some(&op) {
            self.ops.push(self.set[slot].insert(op).clone());
        }
    }

    fn rings(&self, path: &Path, place: DAffine2) -> Vec<(Vec<LinePoint>, bool)> {
        let (mut rings, mut pen) = (Vec::<(Vec<LinePoint>, bool)>::new(), DVec2::ZERO);
        for segment in &path.0 {
            let points = match *segment {
                Segment::Move(to) => {
                    rings.push((Vec::new(), false));
                    vec![to]
                }
                Segment::Line(to) => vec![to],
                Segment::Quadratic([handle, to]) => vec![pen.lerp(handle, 2.0 / 3.0), to.lerp(handle, 2.0 / 3.0), to],
                Segment::Curve(points) => points.to_vec(),
                Segment::Close => Vec::new(),
            };
            let Some((ring, closed)) = rings.last_mut() else { continue };
            (*closed, pen) = (points.is_empty(), points.last().copied().unwrap_or(pen));
            ring.extend(points.iter().enumerate().map(|(index, point)| {
                let at = (self.to_file * place).transform_point2(*point).round();
                LinePoint { p: Point { x: Pt(at.x as f32), y: Pt(at.y as f32) }, bezier: index + 1 < points.len() }
            }));
        }
        rings
    }

    fn area(&mut self, path: &Path, place: DAffine2, mode: PaintMode) {
        let rings: Vec<PolygonRing> =
            self.rings(path, place).into_iter().map(|(points, _)| PolygonRing { points }).collect();
        self.ops.extend(
            (!rings.is_empty())
                .then_some(Op::DrawPolygon { polygon: Polygon { rings, mode, winding_order: WindingOrder::NonZero } }),
        );
    }

    fn clipped(&mut self, clip: Option<(&Path, DAffine2)>, draw: impl FnOnce(&mut Self)) {
        let Some((path, place)) = clip else { return draw(self) };
        let before = self.set.clone();
        self.ops.push(Op::SaveGraphicsState);
        self.area(path, place, PaintMode::Clip);
        draw(self);
        self.ops.push(Op::RestoreGraphicsState);
        self.set = before;
    }

    fn mark(&mut self, mark: &Mark) {
        let [_, r, g, b] =
            mark.paint.colors[0].to_be_bytes().map(|channel| (f32::from(channel) / 0.255).round() / 1000.0);
        let (col, opacity) =
            (Color::Rgb(Rgb { r, g, b, icc_profile: None }), (mark.paint.opacity[0] * 100.0).round() as u8);
        self.opacities.extend((!self.opacities.contains(&opacity)).then_some(opacity));
        self.set(3, Op::LoadGraphicsState { gs: ExtendedGraphicsStateId(format!("O{opacity}")) });
        match (&mark.figure, mark.paint.width) {
            (Figure::Path(path), Some(width)) => {
                self.set(1, Op::SetOutlineColor { col });
                self.set(
                    2,
                    Op::SetOutlineThickness {
                        pt: Pt(((width * mark.place.matrix2.x_axis.length()).max(THINNEST_LINE) * GRAIN).ceil() as f32),
                    },
                );
                self.ops.extend(
                    self.rings(path, mark.place)
                        .into_iter()
                        .map(|(points, is_closed)| Op::DrawLine { line: Line { points, is_closed } }),
                );
            }
            (figure, _) => {
                self.set(0, Op::SetFillColor { col });
                match figure {
                    Figure::Path(path) => self.area(path, mark.place, PaintMode::Fill),
                    Figure::Text(shaped) => self.text(shaped, mark.place),
                }
            }
        }
    }

    /// Each glyph goes where the shaper put it, so kerning and joins are kept.
    fn text(&mut self, shaped: &Shaped, place: DAffine2) {
        let glyphs: Vec<_> = shaped.glyphs.iter().zip(&shaped.texts).collect();
        for run in glyphs.chunk_by(|a, b| a.0.face == b.0.face && a.0.at.y == b.0.at.y) {
            let (first, (ids, font)) = (run[0].0, &self.subsets[&run[0].0.face]);
            let code = |(index, (glyph, text)): (usize, &(&cutaway_render::text::Glyph, &String))| {
                let gid = ids.iter().position(|id| u32::from(*id) == glyph.id).unwrap_or(0) as u16;
                let advance =
                    f64::from(font.glyph_widths.get(&gid).copied().unwrap_or(0)) / f64::from(font.units_per_em);
                let offset =
                    run.get(index + 1).map_or(0.0, |(next, _)| ((advance - (next.at.x - glyph.at.x)) * 1000.0).round());
                Codepoint { gid, offset: offset as f32, cid: Some((*text).clone()).filter(|text| !text.is_empty()) }
            };
            let start = (self.to_file * place).transform_point2(first.at);
            self.ops.extend([
                Op::StartTextSection,
                Op::SetFont {
                    font: PdfFontHandle::External(font_id(first.face)),
                    size: Pt((place.matrix2.x_axis.length() * 100.0).ceil() as f32 / 100.0),
                },
                Op::SetTextMatrix {
                    matrix: TextMatrix::Raw(
                        [GRAIN, 0.0, 0.0, GRAIN, start.x.round(), start.y.round()].map(|entry| entry as f32),
                    ),
                },
                Op::ShowText { items: vec![TextItem::GlyphIds(run.iter().enumerate().map(code).collect())] },
                Op::EndTextSection,
            ]);
        }
    }
}

pub fn write(scene: &Scene, fonts: &Fonts, pages: &[Page]) -> Result<Vec<u8>, String> {
    let (subsets, mut opacities, mut document) = (subsets(fonts, pages)?, Vec::new(), PdfDocument::new(""));
    for page in pages {
        let to_file =
            DAffine2::from_scale(DVec2::new(GRAIN, -GRAIN)) * DAffine2::from_translation(DVec2::NEG_Y * page.size.y);
        let ops = vec![
            Op::SetTransformationMatrix {
                matrix: CurTransMat::Raw([1.0 / GRAIN as f32, 0.0, 0.0, 1.0 / GRAIN as f32, 0.0, 0.0]),
            },
            Op::SetLineCapStyle { cap: LineCapStyle::Round },
            Op::SetLineJoinStyle { join: LineJoinStyle::Round },
        ];
        let mut writer = Writer { subsets: &subsets, to_file, ops, set: Default::default(), opacities: &mut opacities };
        for (clip, marks) in &page.groups {
            writer.clipped(clip.as_ref().map(|clip| (clip, DAffine2::IDENTITY)), |writer| {
                marks.iter().for_each(|mark| {
                    writer
                        .clipped(mark.clip.as_ref().map(|(clip, place)| (&**clip, *place)), |writer| writer.mark(mark))
                });
            });
        }
        document.pages.push(PdfPage::new(Pt(page.size.x as f32).into(), Pt(page.size.y as f32).into(), writer.ops));
    }
    for opacity in opacities {
        let state = ExtendedGraphicsState::default()
            .with_current_fill_alpha(f32::from(opacity) / 100.0)
            .with_current_stroke_alpha(f32::from(opacity) / 100.0);
        document.resources.extgstates.map.insert(ExtendedGraphicsStateId(format!("O{opacity}")), state);
    }
    document
        .resources
        .fonts
        .map
        .extend(subsets.into_iter().map(|(face, (_, font))| (font_id(face), PdfFont::new(font))));
    let mut file = document.to_lopdf_document(
        &PdfSaveOptions { optimize: false, subset_fonts: false, ..Default::default() },
        &mut Vec::new(),
    );
    // The library's own identifiers and dates would differ from run to run.
    let info = dictionary! { "Title" => lopdf::text_string(&clean(&scene.title)), "Producer" => lopdf::text_string("Cutaway") };
    let info = file.add_object(info);
    file.trailer.set("Info", info);
    file.trailer.remove(b"ID");
    file.version = "1.7".into();
    let catalog = file.catalog_mut().map_err(|error| error.to_string())?;
    catalog.set("Lang", lopdf::text_string(&scene.lang));
    catalog.set("ViewerPreferences", dictionary! { "DisplayDocTitle" => true });
    file.prune_objects();
    let (streams, mut bytes) = (file.objects.values_mut().filter_map(|object| object.as_stream_mut().ok()), Vec::new());
    let saved =
        streams.filter(|stream| !stream.is_compressed()).try_for_each(compress).and_then(|()| file.save_to(&mut bytes));
    saved.map(|()| bytes).map_err(|error| error.to_string())
}

/// lopdf's own compresses at the highest level, which takes longer than painting the page.
fn compress(stream: &mut lopdf::Stream) -> std::io::Result<()> {
    let mut packed = Vec::new();
    flate2::read::ZlibEncoder::new(&stream.content[..], flate2::Compression::new(3)).read_to_end(&mut packed)?;
    stream.dict.set("Filter", "FlateDecode");
    stream.set_content(packed);
    Ok(())
}
