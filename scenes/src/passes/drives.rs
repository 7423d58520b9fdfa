//! Notes what moves each part, and where the joints within groups are, for `inspect`.

use super::assemble::Assembly;
use super::rig::Rigging;
use crate::Drive;
use crate::compile::mistakes::Checked;
use crate::compile::term::Term;
use crate::layout::anchors::joint_named;
use crate::layout::instance::Instance;
use cutaway_model::{Expr, Formula, Program};
use std::collections::{BTreeMap, BTreeSet};

/// `instances` has each group before its members, so a member's own joint counts before its group's.
pub fn note_all<'a>(instances: &[Instance<'a>], rigging: &Rigging<'a>, assembly: &mut Assembly) -> Checked<()> {
    let (rig, origins) = (rigging.rig().clone(), rigging.origins().clone());
    let formula = |joint: &u32| rig.joints[*joint as usize].formula().map(|by| &by.expr);
    let solved = origins.iter().filter(|(_, own)| matches!(own.drive, Drive::Against | Drive::Join));
    let solved = Vec::from_iter(solved.filter_map(|(joint, own)| Some((formula(joint)?, own.instance.name()))));

    // For each part or group: its drive and what drives it, and whether it is a motor.
    let mut drives = BTreeMap::<_, ((Drive, Vec<String>), bool)>::new();
    for (joint, own) in &origins {
        let ((drive, drivers), is_motor) = drives.entry(own.instance.id).or_insert(((own.drive, Vec::new()), false));
        *is_motor |= own.drive == Drive::Against && own.site.has("speed");
        *drive = if own.drive == Drive::By { *drive } else { own.drive };
        let mut found = own.driven_by.clone();
        if let Some(expr) = formula(joint).filter(|_| own.drive == Drive::By && !solved.is_empty()) {
            add_read(expr, (&own.site.compiler.program.borrow(), &solved), &mut BTreeSet::new(), &mut found);
        }
        found.into_iter().for_each(|name| drivers.extend((!drivers.contains(&name)).then_some(name)));
    }
    for (instance, (drive, is_motor)) in
        instances.iter().filter_map(|instance| Some((instance, drives.get(&instance.id)?)))
    {
        for part in assembly.parts_of(*instance)? {
            // A rack that its pinion moves has an idle slide of its own.
            let known = &mut assembly.infos[part as usize];
            if drive.0 != Drive::By || known.drive.as_ref().is_none_or(|(outer, _)| *outer == Drive::By) {
                (known.drive, known.is_motor) = (Some(drive.clone()), *is_motor);
            }
        }
    }
    Ok(())
}

/// Adds the owners of the `solved` joints that `expr` reads. `opened` are the `let`s that have been looked in.
fn add_read(
    expr: &Expr,
    known @ (program, solved): (&Program, &[(&Expr, String)]),
    opened: &mut BTreeSet<u32>,
    found: &mut Vec<String>,
) {
    match (expr, solved.iter().find(|(own, _)| *own == expr && !matches!(own, Expr::Const(_)))) {
        (_, Some((_, owner))) => found.push(owner.clone()),
        (Expr::Derived(slot), _) if opened.insert(*slot) => {
            add_read(&program.derived[*slot as usize].expr, known, opened, found)
        }
        _ => expr.operands().for_each(|operand| add_read(operand, known, opened, found)),
    }
}

/// Each `group.name` of a joint within a group that no formula drives, with its value.
pub fn inner_joints(rigging: &Rigging) -> Checked<Vec<(String, Formula)>> {
    let (origins, mut named) = (rigging.origins().clone(), Vec::<(String, Formula)>::new());
    for own in origins.values().filter(|own| own.drive != Drive::By) {
        let Some((group, name)) = own.instance.parent().zip(own.site.get("as")) else { continue };
        let full_name = format!("{}.{}", group.name(), name.text());
        if let Some(Term::Expr(expr)) = joint_named(group, name.text())?
            && named.iter().all(|(known, _)| *known != full_name)
        {
            named.push((full_name, Formula { expr, at: name.place() }));
        }
    }
    Ok(named)
}
