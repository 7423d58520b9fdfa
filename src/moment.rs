//! A figure at one moment of its run, before and after its audit.

use crate::compile::Compiled;
use crate::error::Error;
use crate::options::{Look, MomentOptions, ViewOptions};
use crate::world::World;
use cutaway_audit::{Audit, Check, Finding, Groundwork, Report, Verdict, with_groundwork};
use cutaway_model::{Fault, Focus, State, View, ViewChange};
use cutaway_render::card::{Card, CardShape, Framing, Still, Storyboard, WIDTH};
use cutaway_render::{NamedPoint, PageOptions, SvgOptions};
use cutaway_scenes::{Scene, Script};

/// Runs every check, in every pose that the model can reach. A report that fails is still a result.
pub fn audit(world: &dyn World, compiled: &Compiled) -> Result<Report, Error> {
    Moment::while_proving(world, compiled, &MomentOptions::default(), |moment, groundwork| {
        Ok(moment.audit_on(groundwork).audit.report)
    })
}

/// Where every part is, and what the model holds, as `inspect --json` gives it. Its view is that of the SVG
/// that these options and this `width` give.
pub fn inspect(compiled: &Compiled, options: &MomentOptions, width: Option<u32>) -> Result<serde_json::Value, Error> {
    let moment = Moment::reach(compiled, options)?;
    if let Some(fault) = moment.fault {
        return Err(Error::Model(Box::new(fault)));
    }
    let pixels = width.filter(|_| options.card.aspect.is_some()).map_or(WIDTH, f64::from);
    let own = moment.laid_out_anew(options.card.framing(pixels), &moment.view)?;
    let (card, still) = own.as_ref().map_or((&moment.card, &moment.still), |own| (&own.card, &own.still));
    Ok(cutaway_audit::inspect(card, still, pixels)?)
}

/// A figure, run to the moment that was asked for and laid out. Only its audit gives the layout up.
pub struct Moment<'a> {
    card: Card<'a>,
    still: Still,
    script: Script,
    /// What stopped the run before that moment.
    fault: Option<Finding>,
    /// The view that a live figure or a film starts in, and the one at this moment of the tour.
    pub home: View,
    pub view: View,
}

/// The same moment on a card of its own.
pub struct Relaid<'a> {
    pub card: Card<'a>,
    pub still: Still,
}

impl Relaid<'_> {
    /// What is wrong with a layout that the audit has not seen: its labels, and in another view its picture too.
    pub fn findings(&self) -> impl Iterator<Item = Finding> + use<> {
        let findings = cutaway_audit::check_picture(&self.card, &self.still);
        let is_another_view = self.card.view != self.card.scene.figure.view;
        findings.into_iter().filter(move |finding| finding.check == Check::Label || is_another_view)
    }
}

/// Where the model's run has led, before anything is laid out.
struct Run {
    script: Script,
    state: State,
    fault: Option<Fault>,
}

impl Run {
    fn to_moment(Compiled { scene, settings, .. }: &Compiled, options: &MomentOptions) -> Result<Self, Error> {
        let script = Script::from_flags(scene, settings, &options.presses, options.tour, options.time)?;
        let (state, fault) = script.run(&scene.figure.program).map_err(|fault| stopped(scene, &script, fault))?;
        Ok(Self { script, state, fault })
    }
}

fn stopped(scene: &Scene, script: &Script, fault: Fault) -> Error {
    Error::Model(Box::new(Finding::from(fault).replayed(script.clone(), &scene.figure.program)))
}

impl<'a> Moment<'a> {
    pub fn reach(compiled: &'a Compiled, options: &MomentOptions) -> Result<Self, Error> {
        Self::lay_out(compiled, options, Run::to_moment(compiled, options)?)
    }

    /// Gives `work` the moment, whose solids other threads have been proving while it was laid out.
    pub fn while_proving<T>(
        world: &dyn World,
        compiled: &'a Compiled,
        options: &MomentOptions,
        work: impl FnOnce(Self, &Groundwork) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (scene, run) = (&compiled.scene, Run::to_moment(compiled, options)?);
        let pose = scene.figure.pose(&run.state).map_err(|fault| stopped(scene, &run.script, fault))?;
        // The layout would wait for this behind all of the proof.
        scene.rehearsal();
        with_groundwork(scene, &pose, world.progress(), |groundwork| {
            work(Self::lay_out(compiled, options, run)?, groundwork)
        })
    }

    fn lay_out(compiled: &'a Compiled, options: &MomentOptions, run: Run) -> Result<Self, Error> {
        let (Compiled { scene, fonts, .. }, Run { script, state, fault }) = (compiled, run);
        let replayed = |fault: Fault| Finding::from(fault).replayed(script.clone(), &scene.figure.program);
        let stopped = |fault: Fault| stopped(scene, &script, fault);
        let mut card = Card::new(scene, fonts, &state, options.card.bare).map_err(stopped)?;
        let still = card.still(&state).map_err(stopped)?;
        let asked = asked_view(compiled, options)?;
        let step = Some(script.tour_ends.partition_point(|end| (*end as f64) < script.end));
        let step = step.filter(|step| *step < script.tour_ends.len() && script.end > 0.0);
        let view = step.map_or(card.view.clone(), |step| card.view_of_step(&card.view, step)).changed(&asked);
        Ok(Self { home: card.view.changed(&asked), view, card, still, fault: fault.map(replayed), script })
    }

    pub fn laid_out(&self, framing: Framing, view: &View) -> Result<Relaid<'a>, Error> {
        let mut card = Card::viewed(self.card.scene, self.card.fonts, &self.still.state, framing, view)?;
        Ok(Relaid { still: card.still(&self.still.state)?, card })
    }

    /// `None` if the card that is audited serves: there is no `framing`, and the view is the file's.
    pub fn laid_out_anew(&self, framing: Option<Framing>, view: &View) -> Result<Option<Relaid<'a>>, Error> {
        let standard = (*view != self.card.view).then(|| Framing { bare: self.card.bare, ..Framing::default() });
        framing.or(standard).map(|framing| self.laid_out(framing, view)).transpose()
    }

    pub fn storyboard(&self, shape: Option<CardShape>) -> Result<Storyboard, Error> {
        let own = self.laid_out_anew(None, &self.home)?;
        Ok(own.as_ref().map_or(&self.card, |own| &own.card).storyboard(&self.still.state, shape)?)
    }

    /// The standard card's SVG, drawn while the proof keeps the other cores busy.
    pub fn svg_in_advance(&self, look: &Look) -> Withheld {
        Withheld(cutaway_render::svg(&self.card, &self.still, &unflagged(look)))
    }

    /// The one thing that is shown before the audit, for an author who waits on it.
    pub fn unaudited_page(&self, runtime: Option<String>) -> String {
        let options = PageOptions { svg: &SvgOptions::default(), starts: &self.script.starts, runtime };
        cutaway_render::html(&self.card, &self.still, &options)
    }

    pub fn audit(self, world: &dyn World) -> Audited<'a> {
        let scene = self.card.scene;
        let pose = scene.figure.pose(&self.still.state).unwrap_or_else(|_| self.still.pose.clone());
        with_groundwork(scene, &pose, world.progress(), |groundwork| self.audit_on(groundwork))
    }

    pub fn audit_on(self, groundwork: &Groundwork) -> Audited<'a> {
        let Self { mut card, still, script, fault, .. } = self;
        let mut audit = cutaway_audit::audit(&mut card, &still, &script, groundwork);
        audit.report = audit.report.with(Check::Model, Vec::from_iter(fault));
        Audited { card, still, script, audit }
    }
}

fn asked_view(Compiled { scene, .. }: &Compiled, options: &MomentOptions) -> Result<ViewChange, Error> {
    let ViewOptions { turn, tilt, explode, span } = options.view;
    let focus = scene.asked_focus.as_ref().or(scene.figure.view.focus.as_ref().filter(|_| span.is_some()));
    if span.is_some() && focus.is_none() {
        return Err(Error::wrong_call("--span goes with --focus", "name the part to frame, or leave it out"));
    }
    Ok(ViewChange {
        turn,
        tilt,
        explode,
        focus: focus.map(|focus| Some(Focus { span, ..focus.clone() })),
        labels: None,
    })
}

fn unflagged(look: &Look) -> SvgOptions {
    SvgOptions { theme: look.theme, width: look.width, ..SvgOptions::default() }
}

/// An output that can be had only from an audit that has passed.
pub struct Withheld(String);

/// What every output is drawn from.
pub struct Audited<'a> {
    pub card: Card<'a>,
    pub still: Still,
    pub script: Script,
    pub audit: Audit,
}

impl Audited<'_> {
    pub fn has_passed(&self) -> bool {
        self.audit.report.verdict == Verdict::Pass
    }

    pub fn release<'w>(&self, withheld: &'w Withheld) -> Option<&'w str> {
        self.has_passed().then_some(&withheld.0)
    }

    /// How to draw it: as a draft with its faults marked, unless it has passed.
    pub fn svg_options(&self, look: &Look) -> SvgOptions {
        let flags = (!self.has_passed()).then(|| self.flags());
        SvgOptions { flags, ..unflagged(look) }
    }

    /// The errors that have a place.
    fn flags(&self) -> Vec<NamedPoint> {
        // A fault of another pose would be ringed where nothing is wrong.
        let is_here = |finding: &Finding| finding.script.as_ref().is_none_or(|script| *script == self.script);
        let flag = |(index, finding): (usize, &Finding)| {
            Some(NamedPoint {
                at: finding.point.filter(|_| is_here(finding) && self.card.view.explode == 0.0)?.into(),
                text: format!("{} {}", index + 1, finding.parts.first()?),
            })
        };
        let errors = self.audit.report.findings.iter().filter(|finding| finding.is_error());
        errors.enumerate().filter_map(flag).collect()
    }
}
