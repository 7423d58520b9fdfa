//! The host's own fonts, and the order in which they are tried.

/// Han characters are drawn differently by region, which the names of such fonts tell.
const REGIONS: [(&str, &str); 5] = [("ko", "kr"), ("ja", "jp"), ("zh-Hant", "tc"), ("zh-TW", "tc"), ("zh", "sc")];

pub trait InstalledFonts {
    /// The same list each time.
    fn faces(&self) -> Vec<InstalledFace<'_>>;

    /// Calls `borrower` with the file of that one of the faces, and its index there, if it can be read.
    fn lend(&self, face: usize, borrower: &mut dyn FnMut(&[u8], u32));
}

pub struct InstalledFace<'a> {
    /// Its PostScript name.
    pub name: &'a str,
    /// Its family's name, in each language.
    pub families: Vec<&'a str>,
    pub weight: f32,
    /// Upright, and of normal width.
    pub is_plain: bool,
}

/// The places of `faces` in their list, with the likeliest to suit text of this language and weight first.
pub(super) fn ranked(faces: &[InstalledFace], language: &str, weight: f32) -> Vec<usize> {
    let region = REGIONS.iter().find(|(own, _)| language.starts_with(own)).map_or("sans", |(_, region)| region);
    let mut places = Vec::from_iter(0..faces.len());
    places.sort_by_cached_key(|place| {
        let face = &faces[*place];
        let name = face.name.to_lowercase();
        let is_unusual = !face.is_plain || name.contains("mono");
        (is_unusual, !name.contains("sans"), !name.contains(region), (face.weight - weight).abs() as u32, name)
    });
    places
}
