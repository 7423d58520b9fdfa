//! What the page's canvas has on show, so that a frame says only what has changed.

use crate::json::Reply;
use crate::screen::write_print;
use cutaway_paint::{PixelBox, SketchedPrint, Sketcher};

#[derive(Default)]
pub struct Sheet {
    /// The canvas's place among the surface's pixels, once it has been sent.
    place: Option<PixelBox>,
    prints: Vec<SketchedPrint>,
}

fn numbers(area: PixelBox) -> [f64; 4] {
    [area.left, area.top, area.right - area.left, area.bottom - area.top].map(f64::from)
}

impl Sheet {
    /// The pixels of each box follow those of the last among the reply's bytes.
    pub fn update(&mut self, sketcher: &Sketcher, changed: &[PixelBox], reply: &mut Reply) {
        let (sheet, is_new) = (sketcher.sheet(), self.place != Some(sketcher.sheet()));
        reply.key("sheet").list(&numbers(sheet)).key("boxes").open('[');
        for area in if is_new { std::slice::from_ref(&sheet) } else { changed } {
            sketcher.copy(*area, &mut reply.list(&numbers(*area)).bytes);
        }
        reply.close(']');
        self.place = Some(sheet);

        if is_new || !sketcher.prints().eq(&self.prints) {
            self.prints = sketcher.prints().cloned().collect();
            reply.key("prints").open('[');
            for SketchedPrint { text, paint, place, clip } in &self.prints {
                write_print(text, *paint, place, clip.as_ref(), reply);
            }
            reply.close(']');
        }
    }
}
