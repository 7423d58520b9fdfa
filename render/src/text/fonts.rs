//! Which font draws a character: a preferred one, a bundled one, one that the author gave, or last an installed one.

use super::face::{Face, covers, plainest};
use super::installed::{self, InstalledFace, InstalledFonts};
use super::remembered::Remembered;
use super::{Shaped, Typeface};
use cutaway_paint::Path;
use skrifa::string::StringId;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

/// In the order of [`Typeface`].
pub(super) const BUNDLED: [&[u8]; 5] = [
    include_bytes!("../../fonts/Inter-Regular.ttf"),
    include_bytes!("../../fonts/Inter-Medium.ttf"),
    include_bytes!("../../fonts/Inter-SemiBold.ttf"),
    include_bytes!("../../fonts/IBMPlexMono-Regular.ttf"),
    include_bytes!("../../fonts/IBMPlexMono-Medium.ttf"),
];

/// A face that a typeface has taken. They sort in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    rank: usize,
    pub face: usize,
}

/// A character, and how it is to look.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wanted {
    pub typeface: Typeface,
    pub character: char,
    pub is_emoji: bool,
}

pub struct Fonts {
    /// The bundled faces, those given, and the installed ones and weights of variable ones that have been needed.
    faces: RefCell<Vec<Rc<Face>>>,
    given: Vec<usize>,
    /// Those of the given that come first, for the sans typefaces and for the mono ones.
    preferred: [Vec<usize>; 2],
    pub(super) language: String,
    installed: Option<Box<dyn InstalledFonts>>,
    /// Where each installed face that has been needed is among `faces`, and each variable face at each weight.
    loaded: RefCell<BTreeMap<usize, usize>>,
    instances: RefCell<BTreeMap<(usize, u32), usize>>,
    chosen: RefCell<BTreeMap<Wanted, Option<Choice>>>,
    pub(super) known: Known,
}

/// What has been set in the faces as they are now. Lengths are held as their bits.
#[derive(Default)]
pub(super) struct Known {
    /// By the text, its typeface and its tracking; and for lines, by its size and their width too.
    pub shapes: Remembered<(String, Typeface, u64), Shaped>,
    pub lines: Remembered<(String, Typeface, [u64; 3]), Vec<String>>,
    /// By the face, the glyph and its size.
    pub outlines: Remembered<(usize, u32, u64), Path>,
}

impl Fonts {
    /// The bundled fonts, for text in `language`.
    pub fn new(language: &str) -> Self {
        let faces = BUNDLED.iter().filter_map(|bytes| Face::new(Arc::new(*bytes), 0)).map(Rc::new).collect();
        Self {
            faces: RefCell::new(faces),
            given: Vec::new(),
            preferred: Default::default(),
            language: language.into(),
            installed: None,
            loaded: RefCell::default(),
            instances: RefCell::default(),
            chosen: RefCell::default(),
            known: Known::default(),
        }
    }

    pub fn with_installed(self, installed: Option<Box<dyn InstalledFonts>>) -> Self {
        Self { installed, ..self }
    }

    /// Adds a TrueType or OpenType font, or a collection of them, and says whether it is one.
    pub fn add(&mut self, bytes: Vec<u8>) -> bool {
        let faces = self.read(bytes);
        !self.give(faces).is_empty()
    }

    /// Makes these files the first choice for the sans typefaces or the mono ones, each of which takes the nearest
    /// weight. If one is no font, it does nothing and gives that one's place.
    pub fn prefer(&mut self, faces: Vec<Vec<u8>>, is_mono: bool) -> Result<(), usize> {
        let files = Vec::from_iter(faces.into_iter().map(|bytes| self.read(bytes)));
        if let Some(unread) = files.iter().position(Vec::is_empty) {
            return Err(unread);
        }
        self.preferred[usize::from(is_mono)] = self.give(files.concat());
        Ok(())
    }

    /// A file for each upright face of the family with this name, in any case: from the fonts that have been added,
    /// or else the bundled ones, or else the installed ones.
    pub fn family(&self, name: &str) -> Vec<Vec<u8>> {
        let name = name.to_lowercase();
        let is_named = |own: &str| own.to_lowercase() == name;
        let is_member = |face: &Face| {
            let names = [StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME].map(|id| face.names(id)).concat();
            face.is_upright && names.iter().any(|own| is_named(own))
        };
        let among = |faces: Vec<usize>| {
            Vec::from_iter(faces.into_iter().map(|face| Face::clone(&self.face(face))).filter(is_member))
        };
        let mut members = among(self.given.clone());
        if members.is_empty() {
            members = among((0..BUNDLED.len()).collect());
        }
        if let Some(installed) = self.installed.as_ref().filter(|_| members.is_empty()) {
            let faces = installed.faces();
            let mut places = installed::ranked(&faces, &self.language, 400.0);
            places.retain(|place| faces[*place].families.iter().any(|own| is_named(own)));
            members.extend(places.into_iter().filter_map(|place| load(&**installed, place)).filter(is_member));
        }
        plainest(members).iter().map(Face::file).collect()
    }

    /// The names of the faces that have set text, and whose flags forbid a document to hold a subset of them.
    pub fn unembeddable(&self) -> BTreeSet<String> {
        let chosen = self.chosen.borrow();
        let faces = chosen.values().flatten().map(|choice| self.face(choice.face));
        faces.filter(|face| !face.is_embeddable()).map(|face| face.name(StringId::FULL_NAME)).collect()
    }

    /// A file's faces, with those that suit the language first.
    fn read(&self, bytes: Vec<u8>) -> Vec<Face> {
        let faces = plainest(Face::all_of(bytes));
        let names = Vec::from_iter(faces.iter().map(|face| face.name(StringId::POSTSCRIPT_NAME)));
        let described =
            names.iter().map(|name| InstalledFace { name, families: Vec::new(), weight: 0.0, is_plain: true });
        let places = installed::ranked(&Vec::from_iter(described), &self.language, 0.0);
        places.into_iter().map(|place| faces[place].clone()).collect()
    }

    fn give(&mut self, faces: Vec<Face>) -> Vec<usize> {
        self.known = Known::default();
        let places = Vec::from_iter(faces.into_iter().map(|face| self.keep(face)));
        self.given.extend(&places);
        self.chosen.get_mut().clear();
        places
    }

    fn keep(&self, face: Face) -> usize {
        let mut faces = self.faces.borrow_mut();
        faces.push(Rc::new(face));
        faces.len() - 1
    }

    pub(super) fn face(&self, index: usize) -> Rc<Face> {
        self.faces.borrow()[index].clone()
    }

    pub(super) fn choose(&self, wanted: Wanted) -> Option<Choice> {
        if let Some(known) = self.chosen.borrow().get(&wanted) {
            return *known;
        }
        let (character, weight) = (wanted.character, self.face(wanted.typeface as usize).weight);
        let candidates = self.candidates(wanted.typeface, weight);
        let own = |suits: &dyn Fn(usize) -> bool| {
            let rank = candidates.iter().position(|face| suits(*face) && self.face(*face).has(character))?;
            Some(Choice { rank, face: candidates[rank] })
        };
        let installed = |suits: &dyn Fn(&str) -> bool| {
            Some(Choice { rank: candidates.len(), face: self.find_installed(character, weight, suits)? })
        };
        // An author's own emoji need not be in colour, but the digit of a keycap is in every font.
        let has_emoji = |face: usize| face >= BUNDLED.len() && (self.face(face).is_color || !character.is_ascii());
        let emoji = || own(&has_emoji).or_else(|| installed(&|name| name.to_lowercase().contains("moji")));
        let found = wanted.is_emoji.then(emoji).flatten().or_else(|| own(&|_| true)).or_else(|| installed(&|_| true));
        let found = found.map(|choice| Choice { face: self.at_weight(choice.face, weight), ..choice });
        self.chosen.borrow_mut().insert(wanted, found);
        found
    }

    /// The faces to try before the installed ones.
    fn candidates(&self, typeface: Typeface, weight: f32) -> Vec<usize> {
        let excess = |face: usize| self.face(face).nearest_weight(weight) - weight;
        let mut preferred = self.preferred[usize::from(typeface >= Typeface::Mono)].clone();
        // Of two that are as near, a title takes the heavier and other text the lighter.
        preferred.sort_by_key(|face| {
            let (is_lighter, own) = (excess(*face) < 0.0, self.face(*face));
            let is_wrong_way = is_lighter == (typeface == Typeface::SansBold);
            (!own.is_upright, !own.is_of_normal_width, excess(*face).abs() as u32, is_wrong_way)
        });
        let mut others = Vec::from_iter((0..BUNDLED.len()).chain(self.given.iter().copied()));
        others.sort_by_key(|face| (*face >= BUNDLED.len(), excess(*face).abs() as u32));
        [preferred, vec![typeface as usize], others].concat()
    }

    fn at_weight(&self, index: usize, weight: f32) -> usize {
        let face = self.face(index);
        if face.axis_count() == 0 {
            return index;
        }
        let weight = face.nearest_weight(weight);
        let mut instances = self.instances.borrow_mut();
        *instances.entry((index, weight.to_bits())).or_insert_with(|| self.keep(face.at_weight(weight)))
    }

    /// `suits` takes a face's PostScript name.
    fn find_installed(&self, character: char, weight: f32, suits: &dyn Fn(&str) -> bool) -> Option<usize> {
        let installed = self.installed.as_ref()?;
        let faces = installed.faces();
        let has_character = |place: &usize| {
            let mut has = false;
            installed.lend(*place, &mut |bytes, index| has = covers(bytes, index, character));
            has
        };
        let places = installed::ranked(&faces, &self.language, weight);
        let place = places.into_iter().filter(|place| suits(faces[*place].name)).find(has_character)?;
        if let Some(known) = self.loaded.borrow().get(&place) {
            return Some(*known);
        }
        let index = self.keep(load(&**installed, place)?);
        self.loaded.borrow_mut().insert(place, index);
        Some(index)
    }
}

fn load(installed: &dyn InstalledFonts, place: usize) -> Option<Face> {
    let mut face = None;
    installed.lend(place, &mut |bytes, index| face = Face::new(Arc::new(bytes.to_vec()), index));
    face
}
