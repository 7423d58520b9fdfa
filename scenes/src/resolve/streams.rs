//! Reads streams: their items, and the stops on their paths.

use super::anchors::Anchor;
use super::assemble::Assembly;
use super::compile::Term;
use super::copies::{JOINTS, LINKS, Purpose, REPEATS};
use super::{Outcome, Reported, Resolver, Site};
use crate::read::yaml::Kind;
use cutaway_model::{BinaryOp, Expr, Formula, Geometry, Stop, Stream};
use glam::DVec3;

const DEFAULT_SPEED: f64 = 100.0;

impl<'a> Resolver<'a> {
    pub(super) fn stream(&mut self, key: Site<'a>, site: Site<'a>, assembly: &mut Assembly) -> Outcome<()> {
        self.fields(site, "a stream", &["item", "entered", "fields", "speed", "path"])?;
        let entered = self.required(site, "entered", Self::formula);
        let site = site.within(self.open_scope(Some(site.scope)));
        let first_local = self.declare_local(site.scope, "k");
        let named = self.named(site, "fields");
        for (name, _) in &named {
            self.declare_local(site.scope, &name.node.text);
        }
        let fields = self.as_rule(|this| this.each(named, |this, (_, start)| this.formula(start)));
        let speed = self.or(site, "speed", Formula::constant(DEFAULT_SPEED, self.place(site)), Self::formula);
        let item = self.required(site, "item", |this, item| this.item(key, item, assembly));
        let reach = item.map_or(DVec3::ZERO, |(_, half, radius)| half + radius);
        let path = self.required(site, "path", |this, path| match this.items(path) {
            stops if stops.len() > 1 => this.each(stops, |this, stop| this.stop(stop, reach)),
            _ => this.fail(path, "a path needs two points or more", "list where items enter, wait and leave"),
        });
        let ((part, half, radius), name) = (item?, key.node.text.clone());
        let stream = Stream {
            name,
            part,
            entered: entered?,
            speed: speed?,
            first_local,
            fields: fields?,
            path: path?,
            half,
            radius,
            at: self.place(key),
        };
        let figure = &mut self.scene.figure;
        figure.parts[part as usize].stream = Some(figure.program.streams.len() as u32);
        figure.program.streams.push(stream);
        Ok(())
    }

    /// Adds the part that items are copies of, centred on the origin. Returns it, and the room that
    /// it takes as a half size and a radius.
    fn item(&mut self, key: Site<'a>, site: Site<'a>, assembly: &mut Assembly) -> Outcome<(u32, DVec3, f64)> {
        let unfit =
            [&JOINTS[..], &REPEATS, &LINKS, &["on", "in", "at", "parts", "use", "mesh", "drill", "rides"]].concat();
        self.refuse(site, &unfit, "an item", "an item is one shape, and its `path` places it");
        let family = self.add_family(key, site, Purpose::Part, None);
        let [instance] = self.add_parts(&[family], assembly)?[..] else {
            return self.fail(site, "an item must be one solid", "build it with `add` and `cut`");
        };
        let index = self.instances[instance].part.ok_or(Reported)?;
        let Geometry::Rigid { form, frame } = &mut self.scene.figure.parts[index as usize].geometry else {
            return Err(Reported);
        };
        let bounds = self.scene.solids[*form as usize].bounds().transformed(frame);
        frame.translation -= bounds.center();
        self.scene.parts[index as usize].anchors.iter_mut().for_each(|(_, anchor)| anchor.at -= bounds.center());
        Ok(match self.instances[instance].kind.0 == "sphere" && !site.has("add") && !site.has("arc") {
            true => (index, DVec3::ZERO, self.shape(instance)?.bounds.size().x / 2.0),
            false => (index, bounds.size() / 2.0, 0.0),
        })
    }

    /// A point of a path, for an item that reaches this far from its centre.
    fn stop(&mut self, site: Site<'a>, reach: DVec3) -> Outcome<Stop> {
        let (host, offset) = match site.node.kind {
            Kind::Map(_) => {
                self.fields(site, "a point of a path", &["on", "in", "at", "until", "arrive", "leave", "speed"])?;
                let host = (site.has("on") || site.has("in"))
                    .then(|| self.one_of(site, "this point", &["on", "in"]))
                    .transpose()?;
                (host, site.get("at"))
            }
            Kind::List(_) => (None, Some(site)),
            _ => (Some(("on", site)), None),
        };
        let ground = Term::Anchor(Box::new(Anchor {
            normal: Some(DVec3::Z),
            ..Anchor::free(glam::DAffine3::IDENTITY, DVec3::ZERO)
        }));
        let anchor = self.as_rule(|this| host.map_or(Ok(ground), |(_, anchor)| this.term(anchor)));
        let offsets = match offset.map(|offset| (offset, self.items(offset))) {
            Some((_, items)) if (2..=3).contains(&items.len()) => self.each(items, Self::formula),
            Some((offset, _)) => {
                self.fail(offset, "expected two or three distances", "write it as [x, y, z] or [x, y]")
            }
            None => Ok(Vec::new()),
        };
        let (speed, until) = (self.optional(site, "speed", Self::formula), self.optional(site, "until", Self::formula));
        let [arrive, leave] = ["arrive", "leave"].map(|key| self.or(site, key, Vec::new(), Self::statements));
        let (anchor, offsets) = (anchor?, offsets?);
        let outwards = if host.is_some_and(|(key, _)| key == "in") { -1.0 } else { 1.0 };
        let coordinates = self.each(0..3, |this, axis| {
            let mut expr = this.of_anchor(&anchor, site, &|anchor| {
                let normal = anchor.frame.matrix3 * anchor.normal.unwrap_or_default();
                (anchor.point() + normal * (outwards * reach.dot(normal.abs())).clamp(-reach.length(), reach.length()))
                    [axis]
            })?;
            for (along, offset) in offsets.iter().enumerate() {
                let share = this.of_anchor(&anchor, site, &|anchor| anchor.frame.matrix3.col(along)[axis])?;
                if share != Expr::number(0.0) {
                    expr =
                        Expr::binary(BinaryOp::Add, expr, Expr::binary(BinaryOp::Multiply, share, offset.expr.clone()));
                }
            }
            Ok(Formula { expr, at: this.place(site) })
        })?;
        Ok(Stop {
            at: coordinates.try_into().map_err(|_| Reported)?,
            speed: speed?,
            until: until?,
            arrive: arrive?,
            leave: leave?,
        })
    }

    /// A number that `measure` takes from whichever anchor `term` comes to stand for.
    fn of_anchor(&mut self, term: &Term, site: Site<'a>, measure: &dyn Fn(&Anchor) -> f64) -> Outcome<Expr> {
        let Term::Choice(index, options) = term else {
            return Ok(Expr::number(measure(&self.anchor_of(term.clone(), site)?)));
        };
        let options = self.each(options, |this, option| this.of_anchor(option, site, measure))?;
        match options.first() {
            Some(zero) if *zero == Expr::number(0.0) && options.iter().all(|option| option == zero) => Ok(zero.clone()),
            _ => self.expr_of(Term::Choice(index.clone(), options.into_iter().map(Term::Expr).collect()), site, 0),
        }
    }
}
