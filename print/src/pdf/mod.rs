//! Pages as a PDF file, with real text in embedded subsets. It holds no date and no random
//! identifier, so the same sheet always gives the same bytes.

mod content;
mod font;

use crate::page::SheetPage;
use content::ContentWriter;
use cutaway_render::text::{Fonts, clean};
use cutaway_scenes::Scene;
use font::EmbeddedFont;
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Stream, TextStr};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

/// A file that is being written, and the numbers of its objects.
struct PdfFile {
    pdf: Pdf,
    next: Ref,
}

impl PdfFile {
    fn reserve(&mut self) -> Ref {
        self.next.bump()
    }

    /// Adds a compressed stream, whose dictionary `describe` may add to.
    fn stream(&mut self, bytes: &[u8], describe: impl FnOnce(&mut Stream)) -> Ref {
        // A higher level takes longer than painting the page.
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::new(3));
        // Writing to memory cannot fail.
        let packed = encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default();
        let id = self.reserve();
        describe(self.pdf.stream(id, &packed).filter(Filter::FlateDecode));
        id
    }

    /// What all pages share: the fonts by face, and the opacities in percent.
    fn resources(&mut self, fonts: &BTreeMap<usize, EmbeddedFont>, opacities: &BTreeSet<u8>) -> Ref {
        let fonts = Vec::from_iter(fonts.values().map(|font| (font.name(), font.write(self))));
        let id = self.reserve();
        let mut resources = self.pdf.indirect(id).start::<pdf_writer::writers::Resources>();
        resources.fonts().pairs(fonts.iter().map(|(name, font)| (Name(name.as_bytes()), *font)));
        let mut states = resources.ext_g_states();
        for percent in opacities {
            let (name, alpha) = (content::opacity_name(*percent), f32::from(*percent) / 100.0);
            let mut state = states.insert(Name(name.as_bytes())).start::<pdf_writer::writers::ExtGraphicsState>();
            state.stroking_alpha(alpha).non_stroking_alpha(alpha);
        }
        id
    }
}

pub fn write(scene: &Scene, fonts: &Fonts, pages: &[SheetPage]) -> Result<Vec<u8>, String> {
    let embedded = font::embed(fonts, pages)?;
    let mut file = PdfFile { pdf: Pdf::new(), next: Ref::new(1) };
    let [catalog, info, tree] = [(); 3].map(|()| file.reserve());

    let mut opacities = BTreeSet::new();
    let mut contents = Vec::new();
    for page in pages {
        let operations = ContentWriter::transcribe(page, &embedded, &mut opacities);
        contents.push(file.stream(&operations, |_| {}));
    }
    let resources = file.resources(&embedded, &opacities);

    let ids = Vec::from_iter(pages.iter().map(|_| file.reserve()));
    for ((page, id), contents) in pages.iter().zip(&ids).zip(contents) {
        let paper = Rect::new(0.0, 0.0, page.size.x as f32, page.size.y as f32);
        file.pdf.page(*id).parent(tree).media_box(paper).contents(contents).pair(Name(b"Resources"), resources);
    }
    file.pdf.pages(tree).count(ids.len() as i32).kids(ids);
    file.pdf
        .catalog(catalog)
        .pages(tree)
        .lang(TextStr(&scene.lang))
        .viewer_preferences()
        .pair(Name(b"DisplayDocTitle"), true);
    file.pdf.document_info(info).title(TextStr(&clean(&scene.title))).producer(TextStr("Cutaway"));
    Ok(file.pdf.finish())
}
