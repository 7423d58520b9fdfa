//! Captioned tiles, gathered on sheets that are small enough for a model to read.

use cutaway_render::card::Text;
use cutaway_render::pixels;
use cutaway_render::text::{Fonts, TextStyle};
use cutaway_render::theme;
use glam::DVec2;
use serde_json::{Value as Json, json};
use tiny_skia::{Color, Pixmap, PixmapPaint, Transform};

/// No image is wider or higher.
pub const LARGEST: u32 = 1600;
const GAP: u32 = 12;
const CAPTION: u32 = 52;

pub struct Tile {
    pub image: Pixmap,
    pub caption: String,
    /// What the index says of it, besides its place and its caption.
    pub about: Json,
}

/// The side of a tile when this many stand in a row.
pub fn tile_width(across: u32) -> f64 {
    f64::from((LARGEST - GAP) / across - GAP)
}

/// The files of a capture, and their index.
pub struct Album<'a> {
    pub fonts: &'a Fonts,
    /// 1 for the dark theme.
    pub theme: usize,
    pub files: Vec<(String, Vec<u8>)>,
    pub index: Vec<Json>,
}

impl Album<'_> {
    pub fn add(&mut self, name: &str, shows: &str, image: &Pixmap, tiles: Vec<Json>) -> Result<(), String> {
        let file = format!("{name}.png");
        self.index.push(
            json!({ "file": file, "shows": shows, "width": image.width(), "height": image.height(), "tiles": tiles }),
        );
        self.files.push((file, image.encode_png().map_err(|error| error.to_string())?));
        Ok(())
    }

    /// Adds as many sheets as the tiles need, `across` to a row.
    pub fn add_sheets(&mut self, name: &str, shows: &str, tiles: &[Tile], across: u32) -> Result<(), String> {
        let (width, height) = (
            tile_width(across) as u32 + GAP,
            tiles.iter().map(|tile| tile.image.height()).max().unwrap_or(0) + CAPTION,
        );
        let each = (across * ((LARGEST - GAP) / height).max(1)) as usize;
        for (number, tiles) in (1..).zip(tiles.chunks(each)) {
            let (count, [_, red, green, blue]) = (tiles.len() as u32, theme::PAGE[self.theme].to_be_bytes());
            let mut sheet = Pixmap::new(width * across.min(count) + GAP, height * count.div_ceil(across) + GAP)
                .ok_or("a sheet has no size")?;
            sheet.fill(Color::from_rgba8(red, green, blue, 255));
            let mut listed = Vec::new();
            for (place, tile) in (0..).zip(tiles) {
                let (x, y, style) =
                    (GAP + place % across * width, GAP + place / across * height, TextStyle::NOTE.sized(15.0));
                sheet.draw_pixmap(
                    x as i32,
                    y as i32,
                    tile.image.as_ref(),
                    &PixmapPaint::default(),
                    Transform::identity(),
                    None,
                );
                for (row, line) in (1..=2).zip(self.fonts.wrap(&tile.caption, style, f64::from(width - GAP))) {
                    let at = DVec2::new(x.into(), (y + tile.image.height() + 19 * row).into());
                    let text = Text::new(self.fonts, &line, style, "ink", at, 0.0, Default::default());
                    pixels::draw(vec![text.graphic()], self.fonts, self.theme, 1.0, &mut sheet);
                }
                let mut entry = json!({ "x": x, "y": y, "width": tile.image.width(), "height": tile.image.height(), "caption": tile.caption });
                tile.about.as_object().into_iter().flatten().for_each(|(key, value)| entry[key] = value.clone());
                listed.push(entry);
            }
            self.add(&if number == 1 { name.to_owned() } else { format!("{name}-{number}") }, shows, &sheet, listed)?;
        }
        Ok(())
    }
}
