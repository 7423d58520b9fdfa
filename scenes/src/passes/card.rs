//! Reads the text of the card, and what it is set in.

use crate::compile::mistakes::{Checked, each};
use crate::compile::site::Site;
use crate::compile::text::{plain, shown};
use crate::compile::values::count;
use crate::format::file::WORDS;
use crate::words::{CardWord, CardWords};
use cutaway_model::Place;
use std::path::PathBuf;

pub struct CardText {
    pub title: String,
    pub hint: String,
    pub about: String,
    pub lang: String,
    pub words: CardWords,
    pub number: Option<u32>,
    pub fonts: Vec<(PathBuf, Place)>,
}

pub fn read(file: Site) -> Checked<CardText> {
    let title = file.required("title", title);
    let [hint, about] = ["hint", "about"].map(|key| file.or(key, String::new(), shown));
    let number = file.optional("number", |number| Ok(count(number, 0, 9999)? as u32));
    let lang = file.or("lang", "en".into(), language_tag);
    let fonts =
        each(file.items_of("fonts"), |font| Ok((file.compiler.path(&plain(font)?, font.place()), font.place())));
    let words = file.or("words", CardWords::default(), words);
    Ok(CardText {
        title: title?,
        hint: hint?,
        about: about?,
        lang: lang?,
        words: words?,
        number: number?,
        fonts: fonts?,
    })
}

fn title(site: Site) -> Checked<String> {
    let title = shown(site)?;
    if title.trim().is_empty() { site.fail("the title is empty", "say what the figure shows") } else { Ok(title) }
}

fn words(site: Site) -> Checked<CardWords> {
    site.check_keys(&WORDS)?;
    let given = CardWord::ALL.into_iter().filter_map(|(word, key, _)| Some((word, site.get(key)?)));
    let read = |(word, site): (CardWord, Site)| match shown(site)? {
        text if text.trim().is_empty() => site.fail("this word is empty", "leave it out to keep the English one"),
        text => Ok((word, text, site.place())),
    };
    each(given, read).map(CardWords)
}

fn language_tag(site: Site) -> Checked<String> {
    let tag = plain(site)?;
    let is_subtag =
        |piece: &str| (1..=8).contains(&piece.len()) && piece.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if tag.split('-').all(is_subtag) {
        return Ok(tag);
    }
    site.fail("this is not a language tag", "write one such as en, ko or pt-BR")
}
