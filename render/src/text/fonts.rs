//! Which font draws a character: a bundled one, one that the author gave, or last an installed one.

use super::Typeface;
use super::installed::{self, InstalledFonts};
use skrifa::{FontRef, MetadataProvider};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

/// In the order of [`Typeface`].
const BUNDLED: [&[u8]; 5] = [
    include_bytes!("../../fonts/Inter-Regular.ttf"),
    include_bytes!("../../fonts/Inter-Medium.ttf"),
    include_bytes!("../../fonts/Inter-SemiBold.ttf"),
    include_bytes!("../../fonts/IBMPlexMono-Regular.ttf"),
    include_bytes!("../../fonts/IBMPlexMono-Medium.ttf"),
];

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

pub struct Face {
    data: Bytes,
    /// Its place in a collection.
    pub index: u32,
    pub shaper: harfrust::Font,
    pub units_per_em: f64,
    weight: f32,
}

impl Face {
    fn new(data: Bytes, index: u32) -> Option<Self> {
        let font = FontRef::from_index((*data).as_ref(), index).ok()?;
        let units_per_em =
            font.metrics(skrifa::instance::Size::unscaled(), skrifa::instance::LocationRef::default()).units_per_em;
        font.outline_glyphs().format().filter(|_| units_per_em > 0)?;
        Some(Self {
            weight: font.attributes().weight.value(),
            units_per_em: units_per_em.into(),
            shaper: harfrust::Font::new(data.clone(), index)?,
            data,
            index,
        })
    }

    pub fn bytes(&self) -> &[u8] {
        (*self.data).as_ref()
    }

    pub fn font(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.bytes(), self.index).ok()
    }

    fn has(&self, character: char) -> bool {
        covers(self.bytes(), self.index, character)
    }
}

fn covers(bytes: &[u8], index: u32, character: char) -> bool {
    FontRef::from_index(bytes, index)
        .is_ok_and(|font| font.charmap().map(character).is_some() && font.outline_glyphs().format().is_some())
}

pub struct Fonts {
    /// The bundled faces, those given, then the installed ones that have been needed.
    faces: RefCell<Vec<Rc<Face>>>,
    given: usize,
    pub(super) language: String,
    installed: Option<Box<dyn InstalledFonts>>,
    /// Where each installed face that has been needed is among `faces`.
    loaded: RefCell<BTreeMap<usize, usize>>,
    chosen: RefCell<BTreeMap<(Typeface, char), Option<usize>>>,
}

impl Fonts {
    /// The bundled fonts, for text in `language`.
    pub fn new(language: &str) -> Self {
        let faces = BUNDLED.iter().filter_map(|bytes| Face::new(Arc::new(*bytes), 0)).map(Rc::new).collect();
        Self {
            faces: RefCell::new(faces),
            given: BUNDLED.len(),
            language: language.into(),
            installed: None,
            loaded: RefCell::default(),
            chosen: RefCell::default(),
        }
    }

    pub fn with_installed(self, installed: Option<Box<dyn InstalledFonts>>) -> Self {
        Self { installed, ..self }
    }

    /// Adds a TrueType or OpenType font, and says whether it is one.
    pub fn add(&mut self, bytes: Vec<u8>) -> bool {
        let face = Face::new(Arc::new(bytes), 0).map(Rc::new);
        self.given += usize::from(face.is_some());
        face.map(|face| self.faces.get_mut().push(face)).is_some()
    }

    pub(crate) fn face(&self, index: usize) -> Rc<Face> {
        self.faces.borrow()[index].clone()
    }

    pub(super) fn has(&self, face: usize, character: char) -> bool {
        self.face(face).has(character)
    }

    /// The face that draws `character` in text set in `typeface`.
    pub(super) fn choose(&self, typeface: Typeface, character: char) -> Option<usize> {
        if let Some(known) = self.chosen.borrow().get(&(typeface, character)) {
            return *known;
        }
        let weight = self.face(typeface as usize).weight;
        let mut others: Vec<usize> = (0..self.given).collect();
        others.sort_by_key(|face| (*face >= BUNDLED.len(), (self.face(*face).weight - weight).abs() as u32));
        let found = std::iter::once(typeface as usize)
            .chain(others)
            .find(|face| self.has(*face, character))
            .or_else(|| self.find_installed(character, weight));
        self.chosen.borrow_mut().insert((typeface, character), found);
        found
    }

    fn find_installed(&self, character: char, weight: f32) -> Option<usize> {
        let installed = self.installed.as_ref()?;
        let has_character = |place: &usize| {
            let mut has = false;
            installed.lend(*place, &mut |bytes, index| has = covers(bytes, index, character));
            has
        };
        let place = installed::ranked(&installed.faces(), &self.language, weight).into_iter().find(has_character)?;
        if let Some(known) = self.loaded.borrow().get(&place) {
            return Some(*known);
        }

        let mut face = None;
        installed.lend(place, &mut |bytes, index| face = Face::new(Arc::new(bytes.to_vec()), index));
        let mut faces = self.faces.borrow_mut();
        faces.push(Rc::new(face?));
        self.loaded.borrow_mut().insert(place, faces.len() - 1);
        Some(faces.len() - 1)
    }
}
