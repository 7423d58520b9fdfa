//! Builds the rig: which joints move each part.

use super::anchors::{Anchor, face_center};
use super::copies::Instance;
use super::{Outcome, Resolver, Site};
use crate::read::yaml::Kind;
use cutaway_model::{BinaryOp, Expr, Formula, Joint, Motion, Point};
use glam::DVec3;

/// The joints that move an instance.
#[derive(Clone, Copy, Default)]
pub struct Carried {
    /// The innermost that moves it as a whole.
    pub rigid: Option<u32>,
    pub stretch: Option<u32>,
}

impl<'a> Resolver<'a> {
    pub(super) fn joints(&mut self, instance: usize) -> Outcome<Carried> {
        let instance = self.owner(instance);
        let site = self.instances[instance].site;
        self.memo(
            |this| this.instances[instance].id.clone(),
            site,
            |this| &mut this.instances[instance].joints,
            |this| this.read_joints(instance),
        )
    }

    /// The anchor as a point that moves with its host. On a host that stretches it moves and is not scaled.
    pub(super) fn moving_point(&mut self, anchor: &Anchor) -> Outcome<Point> {
        let at = anchor.point();
        let carried = anchor.host.map_or(Ok(Carried::default()), |host| self.joints(host))?;
        let joints = &mut self.scene.figure.rig.joints;
        let Some(stretch @ Joint { motion: Motion::Stretch { low, length, to }, .. }) =
            carried.stretch.map(|joint| &joints[joint as usize])
        else {
            return Ok(Point { joint: carried.rigid, at });
        };
        let share = ((at.dot(stretch.axis) - low) / length).clamp(0.0, 1.0);
        if share < 1e-9 {
            return Ok(Point { joint: carried.rigid, at });
        }
        let gain = Expr::binary(BinaryOp::Subtract, to.expr.clone(), Expr::number(*length));
        let by = Formula { expr: Expr::binary(BinaryOp::Multiply, gain, Expr::number(share)), at: to.at };
        joints.push(Joint {
            motion: Motion::Slide { by },
            range: stretch.range.map(|range| range.map(|to| (to - length) * share)),
            ..stretch.clone()
        });
        Ok(Point { joint: Some(joints.len() as u32 - 1), at })
    }

    /// The joint that the instance rides on, before its own.
    fn mount(&mut self, instance: usize) -> Outcome<Option<u32>> {
        let Instance { site, parent, .. } = self.instances[instance];
        let group = parent.map_or(Ok(None), |group| Ok(self.joints(group)?.rigid))?;
        if let Some(rides) = site.get("rides") {
            let at = self.face(instance, None)?.point();
            return self.carrier(rides, at);
        }
        if let Some(route) = &self.shape(instance)?.route {
            return Ok(self.moving_point(&route.anchors[0])?.joint);
        }
        let Some(host) = self.host(instance)? else { return Ok(group) };
        // A member that stands on something outside its group still follows the group's own joints.
        let leaves_group = parent.is_some_and(|group| {
            let has_joints = super::copies::JOINTS.iter().any(|key| self.instances[group].site.has(key));
            has_joints && host.host.is_none_or(|host| !self.lineage(host).any(|outer| outer == group))
        });
        if leaves_group { Ok(group) } else { Ok(self.moving_point(&host)?.joint) }
    }

    /// The joint that `rides` names, for something at the world point `at`.
    pub(super) fn carrier(&mut self, rides: Site<'a>, at: DVec3) -> Outcome<Option<u32>> {
        if rides.node.text == "ground" && self.lookup(rides.scope, "ground").is_none() {
            return Ok(None);
        }
        let anchor = self.anchor(rides)?;
        Ok(self.moving_point(&Anchor { local: anchor.frame.inverse().transform_point3(at), ..anchor })?.joint)
    }

    fn read_joints(&mut self, instance: usize) -> Outcome<Carried> {
        let site = self.instances[instance].site;
        let mut moves = self
            .each(self.items_of(site, "slide"), |this, slide| this.slide(instance, slide))
            .map(|slides| slides.concat());
        let turns = self.each(self.items_of(site, "turn"), |this, turn| this.turn(instance, turn));
        let stretch = self.optional(site, "stretch", |this, stretch| this.stretch(instance, stretch));
        let mut parent = self.mount(instance);
        // The joint that acts first is the innermost.
        moves = moves.and_then(|moves| Ok([moves, turns?.into_iter().rev().collect()].concat()));
        if site.has("mesh") {
            let (carrier, turn) = self.meshing(instance)?;
            parent = if site.has("rides") { parent } else { Ok(carrier) };
            moves = moves.map(|moves| moves.into_iter().chain(turn).collect());
        }
        let (moves, stretch, parent) = (moves?, stretch?, parent?);
        let mut add = |parent: Option<u32>, joint: Joint| {
            let joints = &mut self.scene.figure.rig.joints;
            joints.push(Joint { parent, ..joint });
            Some(joints.len() as u32 - 1)
        };
        let rigid = moves.into_iter().fold(parent, &mut add);
        Ok(Carried { rigid, stretch: stretch.and_then(|stretch| add(rigid, stretch)) })
    }

    /// A joint of the instance along one of its own directions.
    fn joint(
        &mut self,
        instance: usize,
        site: Site<'a>,
        axis: Option<DVec3>,
        motion: impl FnOnce(&mut Self, DVec3) -> Outcome<Motion>,
    ) -> Outcome<Joint> {
        let range = self.optional(site, "range", Self::interval);
        let own = axis.map_or_else(
            || self.optional(site, "axis", Self::direction)?.map_or_else(|| Ok(self.shape(instance)?.axis()), Ok),
            Ok,
        );
        let axis = self.frame(instance).and_then(|frame| Ok(frame.matrix3 * own?));
        let motion = motion(self, axis.unwrap_or(DVec3::Z));
        Ok(Joint {
            parent: None,
            motion: motion?,
            axis: axis?,
            range: range?,
            owner: self.instances[instance].id.clone(),
            at: self.place(site),
        })
    }

    fn shared_formula(&mut self, site: Site<'a>) -> Outcome<Formula> {
        let formula = self.formula(site)?;
        Ok(Formula { at: formula.at, expr: self.shared(formula, site)? })
    }

    fn slide(&mut self, instance: usize, site: Site<'a>) -> Outcome<Vec<Joint>> {
        self.fields(site, "a slide", &["axis", "by", "range"])?;
        let by = self.required(site, "by", |this, by| Ok(this.follow(by)))?;
        let Kind::List(components) = &by.node.kind else {
            return Ok(vec![self.joint(instance, site, None, |this, _| Ok(Motion::Slide { by: this.formula(by)? }))?]);
        };
        if site.has("axis") || !(2..=3).contains(&components.len()) {
            return self.fail(
                by,
                "a slide has an `axis` and one distance, or three distances",
                "write { axis: z, by: lift } or { by: [x, y, z] }",
            );
        }
        let moving = components.iter().zip(DVec3::AXES).filter(|(by, _)| !matches!(by.kind, Kind::Number(0.0)));
        self.each(moving, |this, (component, axis)| {
            this.joint(instance, site, Some(axis), |this, _| {
                Ok(Motion::Slide { by: this.formula(by.with(component))? })
            })
        })
    }

    fn turn(&mut self, instance: usize, site: Site<'a>) -> Outcome<Joint> {
        self.fields(site, "a turn", &["axis", "by", "about", "aim", "range"])?;
        let own = self.inside(instance)?.own;
        self.joint(instance, site, None, |this, _| {
            let about = site.get("about").map(|about| this.point(about.within(own), Some(instance)));
            let about = about.unwrap_or_else(|| this.face(instance, None)).map(|anchor| anchor.point());
            match this.one_of(site, "this turn", &["by", "aim"])? {
                ("by", by) => this.shared_formula(by).and_then(|by| Ok(Motion::Turn { about: about?, by })),
                (_, aim) => {
                    let [from, target] = this.items(aim)[..] else {
                        return this.fail(aim, "`aim` needs two anchors", "write [its own anchor, the target]");
                    };
                    let (from, target) = (
                        this.point(from.within(own), Some(instance)),
                        this.point(target, this.instances[instance].parent),
                    );
                    Ok(Motion::Aim { about: about?, own: from?.point(), target: this.moving_point(&target?)? })
                }
            }
        })
    }

    fn stretch(&mut self, instance: usize, site: Site<'a>) -> Outcome<Joint> {
        self.fields(site, "a stretch", &["axis", "to", "range"])?;
        let (to, axis) = (self.required(site, "to", Self::shared_formula), self.optional(site, "axis", Self::axis));
        let shape = self.shape(instance)?;
        let own = axis?.unwrap_or(shape.axis());
        self.joint(instance, site, Some(own), |this, axis| {
            let low = this.frame(instance)?.transform_point3(face_center(shape.bounds, -own)).dot(axis);
            Ok(Motion::Stretch { low, length: shape.bounds.size().dot(own.abs()), to: to? })
        })
    }

    /// What carries the other gear's axle, and the turn that keeps this gear in step with it.
    fn meshing(&mut self, instance: usize) -> Outcome<(Option<u32>, Option<Joint>)> {
        let (Some(mate), Some((gear, _))) = (self.mate(instance)?, self.shape(instance)?.gear) else {
            return Ok((None, None));
        };
        let (center, other) = (self.face(instance, None)?.point(), self.face(mate.instance, None)?);
        let axis = other.frame.matrix3 * mate.shape.axis();
        let mut carrier = self.joints(mate.instance)?.rigid;
        let mut spins = Vec::new();
        while let Some(Joint { motion: Motion::Turn { about, by }, axis: spin, parent, .. }) =
            carrier.map(|joint| &self.scene.figure.rig.joints[joint as usize])
            && spin.cross(axis).length() + (*about - other.point()).cross(axis).length() < 1e-6
        {
            let ratio = -spin.dot(axis).signum() * mate.gear.teeth as f64 / gear.teeth as f64;
            spins.push(Expr::binary(BinaryOp::Multiply, by.expr.clone(), Expr::number(ratio)));
            carrier = *parent;
        }
        let Some(expr) = spins.into_iter().reduce(|sum, spin| Expr::binary(BinaryOp::Add, sum, spin)) else {
            return Ok((carrier, None));
        };
        let site = self.instances[instance].key;
        let at = self.place(site);
        let by = Formula { expr: self.shared(Formula { expr, at }, site)?, at };
        Ok((
            carrier,
            Some(Joint {
                parent: None,
                motion: Motion::Turn { about: center, by },
                axis,
                range: None,
                owner: self.instances[instance].id.clone(),
                at,
            }),
        ))
    }
}
