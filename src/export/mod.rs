//! The output forms. A new one is a variant of [`OutputForm`], and a module beside this one that writes it.

pub mod effects;
mod form;
mod layouts;
pub mod live;
mod sheet;
pub mod still;
mod tour;
mod video;

pub use form::OutputForm;

use crate::compile::Compiled;
use crate::error::Error;
use crate::moment::Moment;
use crate::options::{EffectsForm, ExportOptions};
use crate::world::World;
use cutaway_audit::{Check, Report};
use cutaway_render::SvgOptions;
use layouts::Layouts;
use live::LiveFigure;
use still::ImageSubject;

/// One thing to export.
pub struct Output {
    pub form: OutputForm,
    /// The URL from which a live form is to load the player, which it otherwise holds.
    pub runtime: Option<String>,
}

impl From<OutputForm> for Output {
    fn from(form: OutputForm) -> Self {
        Self { form, runtime: None }
    }
}

pub struct Exported {
    /// It fails only for a draft.
    pub report: Report,
    /// The bytes of each output, in the order that they were asked for.
    pub outputs: Vec<Vec<u8>>,
    /// The player, if the outputs are to load it.
    pub runtime: Option<Vec<u8>>,
    /// How the images have the figure's effects, if it has any.
    pub effects: Option<EffectsForm>,
}

/// Audits the figure once, and then makes each output.
pub fn export(
    world: &dyn World,
    compiled: &Compiled,
    outputs: &[Output],
    options: &ExportOptions,
) -> Result<Exported, Error> {
    let scene = &compiled.scene;
    let forms = || outputs.iter().map(|output| output.form);

    // What cannot be made is refused before the audit is paid for.
    if forms().any(|form| form == OutputForm::Gif) {
        tour::check_length(scene, options.fps)?;
    }
    if forms().any(OutputForm::is_video) {
        video::check(world, scene)?;
    }
    let has_stl = forms().any(|form| form == OutputForm::Stl);
    if options.part.is_some() && !has_stl {
        return Err(Error::wrong_call("--part goes with an .stl output", "for a close-up of a part, give --focus"));
    }
    let parts = options.part.as_ref().map(|id| crate::capture::parts_named(scene, id)).transpose()?;
    let shares_runtime = outputs.iter().any(|output| output.runtime.is_some());
    if shares_runtime && !forms().any(OutputForm::is_live) {
        let hint = "add an .html, .tsx or .jsx output, or leave it out";
        return Err(Error::wrong_call("--runtime goes with a live output", hint));
    }
    let adapter =
        if forms().any(OutputForm::has_pixels) { effects::adapter(world, scene, &options.look)? } else { None };

    let (mut audited, layouts, early) =
        Moment::while_proving(world, compiled, &options.moment, |moment, groundwork| {
            let layouts = Layouts::new(&moment, scene, &Vec::from_iter(forms()), options)?;
            let is_plain = matches!(layouts.subject, ImageSubject::Standard) && options.moment.card.aspect.is_none();
            let has_svg = forms().any(|form| form == OutputForm::Svg);
            let early = (is_plain && has_svg).then(|| moment.svg_in_advance(&options.look));
            let mut audited = moment.audit_on(groundwork);
            audited.audit.report = audited.audit.report.with(Check::Label, layouts.findings(scene, options));
            Ok((audited, layouts, early))
        })?;
    let Layouts { sheets, subject, mut set, mut video_set, home, apart } = layouts;
    if !audited.has_passed() && !options.draft {
        return Err(Error::Unsound(audited.audit.report));
    }

    let svg = SvgOptions { is_in_pixels: options.moment.card.aspect.is_some(), ..audited.svg_options(&options.look) };
    let write = |Output { form, runtime }: &Output| match form {
        OutputForm::Svg => {
            let ready = early.as_ref().and_then(|early| audited.release(early));
            Ok(ready.map_or_else(|| subject.svg(&audited, &svg), String::from).into_bytes())
        }
        OutputForm::Png => subject.png(&audited, &svg, adapter),
        OutputForm::Html | OutputForm::Tsx | OutputForm::Jsx => {
            let (figure, runtime) = (LiveFigure { audited: &audited, own: home.as_ref() }, runtime.clone());
            Ok(match form {
                OutputForm::Html => figure.html(&svg, runtime).into_bytes(),
                _ => figure.component(&svg, runtime, *form == OutputForm::Tsx).into_bytes(),
            })
        }
        OutputForm::Pdf => sheets.pdf(&audited, &svg, options),
        OutputForm::Gif => set.film(world, &mut audited, (*form, &svg), options.fps, adapter),
        OutputForm::Mp4 | OutputForm::Webm => video_set.film(world, &mut audited, (*form, &svg), options.fps, adapter),
        OutputForm::Glb => {
            Ok(cutaway_render::glb(home.as_ref().map_or(&audited.card, |own| &own.card), &audited.script.starts)?)
        }
        OutputForm::Stl => {
            let mut pose = scene.figure.pose(&audited.still.state)?;
            if apart > 0.0 {
                audited.card.explosion().apply(apart, &mut pose);
            }
            Ok(cutaway_render::stl(scene, &pose, parts.as_deref()))
        }
    };
    Ok(Exported {
        outputs: outputs.iter().map(write).collect::<Result<_, _>>()?,
        runtime: shares_runtime.then(|| cutaway_render::runtime_file().into_bytes()),
        effects: effects::form(scene, adapter),
        report: audited.audit.report,
    })
}
