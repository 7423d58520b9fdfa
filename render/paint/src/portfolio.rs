//! Bodies, sprites and what those hide of each other, kept from one edit of a figure to the next. A painter belongs to
//! one thread, and so does its portfolio.

use crate::Projection;
use crate::edged_mesh::EdgedMesh;
use crate::sprite::Sprite;
use cutaway_core::Mesh;
use cutaway_model::Form;
use glam::{DMat3, DVec3};
use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The first picture of an edit comes first, so the audit's later poses are what is left out.
const MOST_SPRITES: usize = 1500;
const MOST_MEETINGS: usize = 4000;

/// A body's address, which the sprite keeps from being used again, and its turn and the scale.
type SpriteKey = (usize, [u64; 9], u64);

/// For each of some sprites: its address, its shift and its material.
type MeetingKey = Vec<(usize, [u64; 3], u32)>;

/// What has been made of some sprites. It holds them, so that their addresses are not used again.
struct Meeting {
    _sprites: Vec<Rc<Sprite>>,
    made: Rc<dyn Any>,
}

#[derive(Default)]
struct Works {
    meetings: BTreeMap<(TypeId, MeetingKey), Meeting>,
    bodies: Vec<(Mesh, Rc<EdgedMesh>)>,
    sprites: BTreeMap<SpriteKey, Vec<Rc<Sprite>>>,
}

#[derive(Default)]
struct Portfolio {
    is_open: bool,
    this_edit: Works,
    last_edit: Works,
}

thread_local! {
    static PORTFOLIO: RefCell<Portfolio> = RefCell::default();
}

/// The painters in `edit` use what those in the last such call have made. Their pictures are the same either way.
pub fn with_portfolio<T>(edit: impl FnOnce() -> T) -> T {
    PORTFOLIO.with_borrow_mut(|own| (own.is_open, own.last_edit) = (true, std::mem::take(&mut own.this_edit)));
    let result = edit();
    PORTFOLIO.with_borrow_mut(|own| (own.is_open, own.last_edit) = (false, Works::default()));
    result
}

/// Gives `work` the portfolio, if it is open. A page has no use for one, and so is spared the code.
fn if_open<T>(work: impl FnOnce(&mut Portfolio) -> T) -> Option<T> {
    let is_possible = cfg!(feature = "portfolio");
    is_possible.then(|| PORTFOLIO.with_borrow_mut(|own| own.is_open.then(|| work(own))))?
}

/// A body of its own for each form.
pub(crate) fn bodies(meshes: &[Mesh], forms: &[Form]) -> Vec<Rc<EdgedMesh>> {
    let mut bodies: Vec<Rc<EdgedMesh>> = Vec::new();
    for (mesh, form) in meshes.iter().zip(forms) {
        let make = || Rc::new(EdgedMesh::new(mesh.clone(), form.clone()));
        let fits = |(made_from, body): &(Mesh, Rc<EdgedMesh>)| {
            made_from == mesh && body.form == *form && !bodies.iter().any(|taken| Rc::ptr_eq(taken, body))
        };
        let kept = if_open(|Portfolio { this_edit, last_edit, .. }| {
            let place = this_edit.bodies.iter().position(fits).unwrap_or_else(|| {
                let last = last_edit.bodies.iter().position(fits).map(|place| last_edit.bodies.swap_remove(place));
                this_edit.bodies.push(last.unwrap_or_else(|| (mesh.clone(), make())));
                this_edit.bodies.len() - 1
            });
            this_edit.bodies[place].1.clone()
        });
        bodies.push(kept.unwrap_or_else(make));
    }
    bodies
}

pub(crate) fn sprite(body: &Rc<EdgedMesh>, turn: [f64; 9], projection: &Rc<Projection>) -> Rc<Sprite> {
    let make = || Rc::new(Sprite::new(body.clone(), DMat3::from_cols_array(&turn), projection));
    let kept = if_open(|Portfolio { this_edit, last_edit, .. }| {
        let key = (Rc::as_ptr(body).addr(), turn.map(f64::to_bits), projection.scale.to_bits());
        let find = |works: &Works| {
            works.sprites.get(&key)?.iter().find(|sprite| sprite.projection.camera == projection.camera).cloned()
        };
        find(this_edit).unwrap_or_else(|| {
            let sprite = find(last_edit).unwrap_or_else(make);
            if this_edit.sprites.len() < MOST_SPRITES {
                this_edit.sprites.entry(key).or_default().push(sprite.clone());
            }
            sprite
        })
    });
    kept.unwrap_or_else(make)
}

/// What `make` gives, which must follow from these sprites, shifts and materials alone.
pub(crate) fn meeting<T: 'static>(sources: &[(Rc<Sprite>, DVec3, u32)], make: impl FnOnce() -> T) -> Rc<T> {
    let key = || {
        let own = |(sprite, shift, material): &(Rc<Sprite>, DVec3, u32)| {
            (Rc::as_ptr(sprite).addr(), shift.to_array().map(f64::to_bits), *material)
        };
        (TypeId::of::<T>(), sources.iter().map(own).collect())
    };
    let known = if_open(|Portfolio { this_edit, last_edit, .. }| {
        let key = key();
        this_edit.meetings.get(&key).or(last_edit.meetings.get(&key))?.made.clone().downcast().ok()
    });
    let made = known.flatten().unwrap_or_else(|| Rc::new(make()));
    if_open(|Portfolio { this_edit, .. }| {
        if this_edit.meetings.len() < MOST_MEETINGS {
            let sprites = sources.iter().map(|(sprite, ..)| sprite.clone()).collect();
            this_edit.meetings.insert(key(), Meeting { _sprites: sprites, made: made.clone() });
        }
    });
    made
}

#[cfg(all(test, feature = "portfolio"))]
mod tests {
    use super::*;
    use cutaway_core::Camera;

    #[test]
    fn a_body_is_kept_until_an_edit_goes_without_it() {
        let body = |flat: bool| bodies(&[Mesh::default()], &[Form { flat, ..Form::default() }]).remove(0);
        let projection = Rc::new(Projection::new(Camera::default(), 1.0));
        let edit = |flat: bool| with_portfolio(|| sprite(&body(flat), DMat3::IDENTITY.to_cols_array(), &projection));
        let [first, again, other, anew] = [false, false, true, false].map(edit);
        assert!(Rc::ptr_eq(&first, &again) && !Rc::ptr_eq(&first, &other) && !Rc::ptr_eq(&first, &anew));
        assert!(!Rc::ptr_eq(&body(false), &anew.body));
    }
}
