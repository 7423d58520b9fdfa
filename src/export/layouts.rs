//! The cards that outputs are drawn on, where those are not the one that is audited.

use super::form::OutputForm;
use super::sheet::Sheets;
use super::still::ImageSubject;
use super::tour::FilmSet;
use crate::error::Error;
use crate::moment::{Moment, Relaid};
use crate::options::ExportOptions;
use cutaway_audit::Finding;
use cutaway_scenes::Scene;

pub struct Layouts<'a> {
    pub sheets: Sheets<'a>,
    pub subject: ImageSubject<'a>,
    pub set: FilmSet<'a>,
    pub video_set: FilmSet<'a>,
    /// That of a live figure or a model.
    pub home: Option<Relaid<'a>>,
    /// How far the moment's view is exploded.
    pub apart: f64,
}

impl<'a> Layouts<'a> {
    pub fn new(
        moment: &Moment<'a>,
        scene: &Scene,
        forms: &[OutputForm],
        options: &ExportOptions,
    ) -> Result<Self, Error> {
        let has = |is_wanted: fn(OutputForm) -> bool| forms.iter().copied().any(is_wanted);
        let (has_sheets, has_film) = (has(|form| form == OutputForm::Pdf), has(|form| form == OutputForm::Gif));
        let has_stills = has(|form| matches!(form, OutputForm::Svg | OutputForm::Png));
        let (has_video, needs_home) =
            (has(OutputForm::is_video), has(|form| form.is_live() || form == OutputForm::Glb));
        Ok(Self {
            sheets: if has_sheets { Sheets::lay_out(moment, options.sheet)? } else { Sheets::default() },
            subject: if has_stills { ImageSubject::lay_out(moment, scene, options)? } else { ImageSubject::default() },
            set: if has_film { FilmSet::lay_out(moment, options, false)? } else { FilmSet::default() },
            video_set: if has_video { FilmSet::lay_out(moment, options, true)? } else { FilmSet::default() },
            home: if needs_home { moment.laid_out_anew(None, &moment.home)? } else { None },
            apart: moment.view.explode,
        })
    }

    /// What the audit of the standard card cannot see.
    pub fn findings(&self, scene: &Scene, options: &ExportOptions) -> Vec<Finding> {
        let Self { sheets, subject, set, video_set, home, .. } = self;
        let each =
            [sheets.findings(), subject.findings(scene, options), set.findings(options), video_set.findings(options)];
        each.into_iter().flatten().chain(home.iter().flat_map(Relaid::findings)).collect()
    }
}
