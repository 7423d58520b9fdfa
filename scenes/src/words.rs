//! The words that a card has of its own, which a file may give in its language.

use cutaway_model::Place;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CardWord {
    Play,
    Pause,
    Tour,
    Restart,
    Previous,
    Next,
    Apart,
    Home,
    Turn,
    Stopped,
    Figure,
}

impl CardWord {
    /// Each with its key and its English.
    pub(crate) const ALL: [(Self, &str, &str); 11] = [
        (Self::Play, "play", "Play"),
        (Self::Pause, "pause", "Pause"),
        (Self::Tour, "tour", "Play the tour"),
        (Self::Restart, "restart", "Restart"),
        (Self::Previous, "previous", "Previous step"),
        (Self::Next, "next", "Next step"),
        (Self::Apart, "apart", "Take apart"),
        (Self::Home, "home", "Home view"),
        (Self::Turn, "turn", "The drawing. The left and right arrow keys turn it"),
        (Self::Stopped, "stopped", "The figure has stopped"),
        (Self::Figure, "figure", "FIG."),
    ];
}

/// Those that the file gives, and where.
#[derive(Clone, Debug, Default)]
pub struct CardWords(pub(crate) Vec<(CardWord, String, Place)>);

impl CardWords {
    pub fn get(&self, word: CardWord) -> &str {
        let given = self.0.iter().find(|(own, ..)| *own == word);
        given.map_or(CardWord::ALL[word as usize].2, |(_, text, _)| text)
    }

    pub fn is_given(&self, word: CardWord) -> bool {
        self.0.iter().any(|(own, ..)| *own == word)
    }

    pub fn given(&self) -> impl Iterator<Item = (&str, Place)> {
        self.0.iter().map(|(_, text, at)| (text.as_str(), *at))
    }
}
