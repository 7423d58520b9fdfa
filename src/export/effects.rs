//! Whether images get effects shaded or flat.

use crate::error::Error;
use crate::options::{EffectsForm, Look};
use crate::world::World;
use cutaway_render::Adapter;
use cutaway_scenes::Scene;

/// What draws the shaded form of a scene's effects, unless they are to be flat.
pub fn adapter<'a>(world: &'a dyn World, scene: &Scene, look: &Look) -> Result<Option<&'a Adapter>, Error> {
    if look.effects == Some(EffectsForm::Flat) || scene.figure.effects.is_empty() {
        return Ok(None);
    }
    let adapter = world.adapter();
    if adapter.is_none() && look.effects == Some(EffectsForm::Gpu) {
        let hint = if cfg!(target_family = "wasm") {
            "only the native `cutaway` binary can use one: build that from the repository, or pass --effects flat"
        } else {
            "install a Vulkan driver (on Debian, mesa-vulkan-drivers works without a GPU), or pass --effects flat"
        };
        return Err(Error::lacking("--effects gpu needs a graphics adapter, and none was found", hint));
    }
    Ok(adapter)
}

/// The form that the scene's effects take, if it has any.
pub fn form(scene: &Scene, adapter: Option<&Adapter>) -> Option<EffectsForm> {
    let form = if adapter.is_some() { EffectsForm::Gpu } else { EffectsForm::Flat };
    (!scene.figure.effects.is_empty()).then_some(form)
}
