//! A tool's JSON arguments, read into its command's typed call by the parsers that the flags have.

use crate::arguments::{
    self, AuditCall, BuildCall, CaptureCall, CardFlags, InspectCall, KitCall, LookFlags, ReadingFlags, RunFlags,
    ViewFlags, misuse,
};
use clap::builder::{PathBufValueParser, StringValueParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command};
use cutaway::Error;
use serde_json::{Map, Value as Json};
use std::path::PathBuf;

/// What a tool calls an argument: its long flag; `file` for the concept file.
pub fn name_of(argument: &Arg) -> &str {
    argument.get_long().unwrap_or(if argument.get_id() == "name" { "name" } else { "file" })
}

pub struct Given<'a> {
    /// It must have been built, so that an error can spell its arguments.
    pub command: &'a Command,
    pub values: &'a Map<String, Json>,
}

impl Given<'_> {
    pub fn build(&self) -> Result<BuildCall, Error> {
        Ok(BuildCall {
            files: self.paths("file")?,
            outputs: self.paths("output")?,
            out_dir: self.optional("out-dir", PathBufValueParser::new())?,
            to: self.list("to", StringValueParser::new())?,
            reading: self.reading()?,
            run: self.run()?,
            look: self.look()?,
            card: self.card()?,
            view: self.view()?,
            draft: self.switch("draft")?,
            sheet: self.required("sheet", arguments::sheet())?,
            paper: self.required("paper", arguments::paper())?,
            part: self.optional("part", StringValueParser::new())?,
            fps: self.optional("fps", arguments::rate)?,
            runtime: self.optional("runtime", PathBufValueParser::new())?,
        })
    }

    pub fn audit(&self) -> Result<AuditCall, Error> {
        Ok(AuditCall { files: self.paths("file")?, reading: self.reading()? })
    }

    pub fn inspect(&self) -> Result<InspectCall, Error> {
        Ok(InspectCall {
            file: self.required("file", PathBufValueParser::new())?,
            reading: self.reading()?,
            run: self.run()?,
            card: self.card()?,
            view: self.view()?,
            width: self.optional("width", arguments::width)?,
            summary: self.switch("summary")?,
            parts: self.list("part", StringValueParser::new())?,
            trace: match self.values.get("trace") {
                None | Some(Json::Null | Json::Bool(false)) => None,
                Some(Json::Bool(true)) => Some(Vec::new()),
                Some(_) => Some(self.list("trace", StringValueParser::new())?),
            },
        })
    }

    pub fn capture(&self) -> Result<CaptureCall, Error> {
        Ok(CaptureCall {
            file: self.required("file", PathBufValueParser::new())?,
            output: self.required("output", PathBufValueParser::new())?,
            reading: self.reading()?,
            look: self.look()?,
            part: self.optional("part", StringValueParser::new())?,
            browser: self.switch("browser")?,
        })
    }

    pub fn kit(&self) -> Result<KitCall, Error> {
        let call = KitCall {
            name: self.optional("name", StringValueParser::new())?,
            output: self.optional("output", PathBufValueParser::new())?,
            look: self.look()?,
        };
        if call.output.is_some() && call.name.is_none() {
            return Err(self.not_provided(vec!["<NAME>".into()]));
        }
        Ok(call)
    }

    fn reading(&self) -> Result<ReadingFlags, Error> {
        Ok(ReadingFlags { settings: self.list("set", arguments::setting)?, fonts: self.paths("font")? })
    }

    fn run(&self) -> Result<RunFlags, Error> {
        Ok(RunFlags {
            time: self.optional("time", str::parse::<f64>)?,
            presses: self.list("press", StringValueParser::new())?,
            tour: self.switch("tour")?,
        })
    }

    fn card(&self) -> Result<CardFlags, Error> {
        Ok(CardFlags {
            bare: self.switch("bare")?,
            no_controls: self.switch("no-controls")?,
            aspect: self.optional("aspect", arguments::aspect)?,
        })
    }

    fn view(&self) -> Result<ViewFlags, Error> {
        Ok(ViewFlags {
            turn: self.optional("turn", arguments::turn)?,
            tilt: self.optional("tilt", arguments::tilt)?,
            focus: self.optional("focus", StringValueParser::new())?,
            span: self.optional("span", arguments::span)?,
            explode: self.optional("explode", arguments::explode)?,
        })
    }

    fn look(&self) -> Result<LookFlags, Error> {
        Ok(LookFlags {
            theme: self.required("theme", arguments::theme())?,
            width: self.optional("width", arguments::width)?,
            effects: self.optional("effects", arguments::effects())?,
        })
    }

    fn paths(&self, name: &str) -> Result<Vec<PathBuf>, Error> {
        self.list(name, PathBufValueParser::new())
    }

    fn switch(&self, name: &str) -> Result<bool, Error> {
        if let Some(other) = self.values_of(name).find(|value| **value != true) {
            let other = text_of(other);
            return Err(refusal(format!("unexpected value '{other}' for '--{name}' found; no more were expected")));
        }
        Ok(self.values_of(name).next().is_some())
    }

    /// A value that is given, or else has a default.
    fn required<P: TypedValueParser>(&self, name: &str, parser: P) -> Result<P::Value, Error> {
        self.optional(name, parser)?.ok_or_else(|| self.missing())
    }

    fn optional<P: TypedValueParser>(&self, name: &str, parser: P) -> Result<Option<P::Value>, Error> {
        let mut values = self.list(name, parser)?;
        if let (Some(argument), Some(second)) = (self.argument(name), self.values_of(name).nth(1)) {
            return Err(refusal(if argument.is_positional() {
                format!("unexpected argument '{}' found", text_of(second))
            } else {
                format!("the argument '{argument}' cannot be used multiple times")
            }));
        }
        Ok(values.pop())
    }

    fn list<P: TypedValueParser>(&self, name: &str, parser: P) -> Result<Vec<P::Value>, Error> {
        let argument = self.argument(name);
        // `true` turns a switch on, and is no value.
        if let Some(argument) = argument.filter(|_| self.values_of(name).any(|value| *value == true)) {
            return Err(self.without_value(argument));
        }
        let mut texts = Vec::from_iter(self.values_of(name).map(text_of));
        if let Some(argument) = argument.filter(|_| texts.is_empty()) {
            if self.needs(argument) {
                return Err(self.missing());
            }
            texts.extend(argument.get_default_values().iter().map(|value| value.to_string_lossy().into_owned()));
        }
        let parse = |text: &String| parser.parse_ref(self.command, argument, text.as_ref());
        texts.iter().map(|text| parse(text).map_err(|error| misuse(&error))).collect()
    }

    /// A lone value is a list of one, and `null` and `false` are as good as nothing.
    fn values_of(&self, name: &str) -> impl Iterator<Item = &Json> {
        let given = self.values.get(name).into_iter();
        let values = given.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        values.filter(|value| !matches!(value, Json::Null | Json::Bool(false)))
    }

    fn argument(&self, name: &str) -> Option<&Arg> {
        self.command.get_arguments().find(|argument| name_of(argument) == name)
    }

    fn needs(&self, argument: &Arg) -> bool {
        let lacks_folder = self.argument("out-dir").is_some() && self.values_of("out-dir").count() == 0;
        argument.is_required_set() || (name_of(argument) == "output" && lacks_folder)
    }

    /// Names all that is required and not given, flags first.
    fn missing(&self) -> Error {
        let is_missing = |argument: &&Arg| self.needs(argument) && self.values_of(name_of(argument)).count() == 0;
        let mut missing = Vec::from_iter(self.command.get_arguments().filter(is_missing));
        missing.sort_by_key(|argument| argument.is_positional());
        self.not_provided(missing.into_iter().map(Arg::to_string).collect())
    }

    fn without_value(&self, argument: &Arg) -> Error {
        let choices = argument.get_possible_values().iter().map(|word| word.get_name().to_owned()).collect();
        let mut error = clap::Error::new(ErrorKind::InvalidValue).with_cmd(self.command);
        error.insert(ContextKind::InvalidArg, ContextValue::String(argument.to_string()));
        error.insert(ContextKind::InvalidValue, ContextValue::String(String::new()));
        error.insert(ContextKind::ValidValue, ContextValue::Strings(choices));
        misuse(&error)
    }

    fn not_provided(&self, arguments: Vec<String>) -> Error {
        let mut error = clap::Error::new(ErrorKind::MissingRequiredArgument).with_cmd(self.command);
        error.insert(ContextKind::InvalidArg, ContextValue::Strings(arguments));
        misuse(&error)
    }
}

fn refusal(message: String) -> Error {
    Error::wrong_call(message, arguments::HELP_HINT)
}

fn text_of(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
