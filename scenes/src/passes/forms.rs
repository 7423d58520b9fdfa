//! The distinct solids of a figure. Parts that are the same in every way share one, and its mesh.

use cutaway_kit::Solid;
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

/// Hashes enough of a solid that few unlike ones have to be compared.
fn hash_solid(solid: &Solid, hasher: &mut DefaultHasher) {
    match solid {
        Solid::Placed { solid, frame } => {
            hash_numbers(frame.to_cols_array(), hasher);
            hash_solid(solid, hasher);
        }
        Solid::Combined { solids, cutters } => solids.iter().chain(cutters).for_each(|solid| hash_solid(solid, hasher)),
        Solid::Link { points, .. } => hash_numbers(points.iter().flat_map(|point| point.to_array()), hasher),
        Solid::Grown { solid, .. } | Solid::Swept { solid, .. } | Solid::Finished { solid, .. } => {
            hash_solid(solid, hasher);
        }
        _ => hash_numbers(solid.bounds().size().to_array(), hasher),
    }
}

fn hash_numbers(numbers: impl IntoIterator<Item = f64>, hasher: &mut DefaultHasher) {
    numbers.into_iter().for_each(|number| hasher.write_u64(number.to_bits()));
}
