//! The distinct solids of a figure. Parts that are the same in every way share one, and its mesh.

use cutaway_kit::Solid;
use cutaway_kit::shelf::{hash_numbers, hash_solid};
use cutaway_model::Form;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

/// Three lists with an entry for each form.
#[derive(Default)]
pub struct Forms {
    pub forms: Vec<Form>,
    /// What the audit sees.
    pub solids: Vec<Solid>,
    /// What is painted.
    pub painted: Vec<Solid>,
    /// The forms that have each fingerprint.
    alike: HashMap<u64, Vec<u32>>,
}

impl Forms {
    /// The index of this form, which is added if it is new.
    pub fn index_of(&mut self, form: Form, solid: Solid, painted: Solid) -> u32 {
        let mut fingerprint = DefaultHasher::new();
        hash_numbers(form.prints.iter().flat_map(|print| print.center.to_array()), &mut fingerprint);
        hash_solid(&painted, &mut fingerprint);

        let alike = self.alike.entry(fingerprint.finish()).or_default();
        let is_same =
            |index: usize| self.forms[index] == form && self.solids[index] == solid && self.painted[index] == painted;
        if let Some(known) = alike.iter().find(|index| is_same(**index as usize)) {
            return *known;
        }
        let index = self.forms.len() as u32;
        alike.push(index);
        self.forms.push(form);
        self.solids.push(solid);
        self.painted.push(painted);
        index
    }
}
