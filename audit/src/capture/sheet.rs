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
    pub keep: &'a dyn Fn(&str, &[u8]),
    pub index: Vec<Json>,
}

impl Album<'_> {
    pub fn add(&mut self, name: &str, shows: &str, image: &Pixmap, tiles: Vec<Json>) -> Result<(), String> {
        let file = format!("{name}.png");
        self.index.push(
            json!({ "file": file, "shows": shows, "width": image.width(), "height": image.height(), "tiles": tiles }),
        );
        (self.keep)(&file, &image.encode_png().map_err(|error| error.to_string())?);
        Ok(())
    }

    /// Adds as many sheets as the tiles need, `across` to a row.
    pub fn add_sheets(&mut self, name: &str, shows: &str, tiles: &[Tile], across: u32) -> Result<(), String> {
        let each = (across * ((LARGEST - GAP) / row_height(tiles)).max(1)) as usize;
        (1..)
            .zip(tiles.chunks(each))
            .try_for_each(|(number, tiles)| self.add_sheet((name, number), shows, tiles, across))
    }

    /// Adds one of the sheets with this name, which are numbered from 1.
    pub fn add_sheet(
        &mut self,
        (name, number): (&str, u32),
        shows: &str,
        tiles: &[Tile],
        across: u32,
    ) -> Result<(), String> {
        if tiles.is_empty() {
            return Ok(());
        }
        let (width, height) = (tile_width(across) as u32 + GAP, row_height(tiles));
        let (count, [_, red, green, blue]) = (tiles.len() as u32, theme::PAGE[self.theme].to_be_bytes());
        let mut sheet = Pixmap::new(width * across.min(count) + GAP, height * count.div_ceil(across) + GAP)
            .ok_or("a sheet has no size")?;
        sheet.fill(Color::from_rgba8(red, green, blue, 255));
        let places = (0..).map(|place| [GAP + place % across * width, GAP + place / across * height]);
        let listed = tiles.iter().zip(places).map(|(tile, at)| self.paste(tile, at, width - GAP, &mut sheet)).collect();
        self.add(&if number == 1 { name.to_owned() } else { format!("{name}-{number}") }, shows, &sheet, listed)
    }

    /// Draws a tile with its caption, and gives its entry in the index.
    fn paste(&self, tile: &Tile, [x, y]: [u32; 2], width: u32, sheet: &mut Pixmap) -> Json {
        sheet.draw_pixmap(
            x as i32,
            y as i32,
            tile.image.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
        let style = TextStyle::NOTE.sized(15.0);
        for (row, line) in (1..=2).zip(self.fonts.wrap(&tile.caption, style, width.into())) {
            let at = DVec2::new(x.into(), (y + tile.image.height() + 19 * row).into());
            let text = Text::new(self.fonts, &line, style, "ink", at, 0.0, Default::default());
            pixels::draw(vec![text.graphic()], self.fonts, self.theme, 1.0, sheet);
        }
        let mut entry = json!({ "x": x, "y": y, "width": tile.image.width(), "height": tile.image.height(), "caption": tile.caption });
        tile.about.as_object().into_iter().flatten().for_each(|(key, value)| entry[key] = value.clone());
        entry
    }
}

fn row_height(tiles: &[Tile]) -> u32 {
    tiles.iter().map(|tile| tile.image.height()).max().unwrap_or(0) + CAPTION
}
