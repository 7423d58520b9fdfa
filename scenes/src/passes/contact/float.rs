//! Where water puts a joint that floats on it.

use crate::compile::mistakes::{Checked, Reported, each};
use crate::compile::site::Site;
use crate::layout::instance::Instance;
use crate::passes::assemble::Assembly;
use crate::passes::rig::Rigging;
use cutaway_core::{Bounds, angle};
use cutaway_model::{BinaryOp, EffectKind, Expr, Formula, Function, Geometry, Joint};
use glam::{DVec2, DVec3};

/// The position of `joint` at which the middle of its float is at the surface, or else the float lies on the bottom.
pub fn level<'a>(
    part: Instance<'a>,
    joint: &Joint,
    (water, named): (Instance<'a>, Site),
    rigging: &Rigging<'a>,
    assembly: &Assembly,
) -> Checked<Formula> {
    let effect = assembly.effects.iter().find(|effect| effect.id == water.name()).ok_or(Reported)?;
    let veil = &assembly.parts[effect.veils[0] as usize];
    let (EffectKind::Water, Geometry::Rigid { form, frame }) = (effect.kind, &veil.geometry) else {
        return named.fail("nothing can float on a pour", "name the water that stands in the vessel");
    };
    if rigging.carried(water)?.rigid != joint.parent {
        return named.fail("a float and its water must ride on the same thing", "give one of them `rides`");
    }

    // On an arm, the float is the part that is farthest from the axis.
    let boxes = each(part.leaves()?, |leaf| Ok(leaf.bounds()?.transformed(&leaf.frame()?)))?;
    let riders = each(rigging.riders_of(part), |rider| Ok(rider.bounds()?.transformed(&rider.frame()?)))?;
    let reach =
        |bounds: &Bounds| joint.pivot().map_or(0.0, |pivot| (bounds.center() - pivot).cross(joint.axis).length());
    let float = boxes.into_iter().chain(riders).reduce(|far, next| if reach(&next) > reach(&far) { next } else { far });
    let float = float.ok_or(Reported)?;
    let pool = effect.veils.iter().fold(assembly.forms.painted[*form as usize].bounds(), |pool, veil| {
        let Geometry::Rigid { form, .. } = assembly.parts[*veil as usize].geometry else { return pool };
        pool.union(assembly.forms.painted[form as usize].bounds())
    });
    let pool = pool.transformed(frame);
    if !pool.contains(float.center().with_z(pool.center().z)) {
        return named.fail(format!("`{}` is not over this water", part.name()), "move it within the vessel");
    }

    let with = |op: BinaryOp, expr: Expr, number: f64| Expr::binary(op, expr, Expr::number(number));
    let depth = with(BinaryOp::Multiply, effect.level.expr.clone(), effect.size.y);
    let afloat = Expr::Call(Function::Max, vec![depth, Expr::number(float.size().z / 2.0)]);
    let height_over = |point: DVec3| with(BinaryOp::Add, afloat.clone(), frame.translation.z - point.z);
    let expr = match joint.pivot() {
        None if joint.axis.z.abs() > 0.1 => with(BinaryOp::Divide, height_over(float.center()), joint.axis.z),
        Some(pivot) if joint.axis.z.abs() < 1e-6 && reach(&float) > 0.1 => {
            let arm = (float.center() - pivot).reject_from(joint.axis);
            let sine =
                vec![with(BinaryOp::Divide, height_over(pivot), arm.length()), Expr::number(-1.0), Expr::number(1.0)];
            let raised = Expr::Call(Function::Asin, vec![Expr::Call(Function::Clamp, sine)]);
            let written = angle::of(DVec2::new(arm.truncate().length(), arm.z));
            with(BinaryOp::Multiply, with(BinaryOp::Subtract, raised, written), joint.axis.cross(arm).z.signum())
        }
        _ => {
            return named
                .fail("this joint cannot raise a float", "slide it along z, or turn it on an arm about a level axis");
        }
    };
    Ok(Formula { expr, at: named.place() })
}
