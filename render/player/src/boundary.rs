//! What the page can call. Each figure has an instance of its own, and so one player.
#![allow(unsafe_code, reason = "exporting a name is marked unsafe; nothing here dereferences a pointer")]

use crate::{Bundle, Player};
use std::cell::RefCell;

thread_local! {
    static GIVEN: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PLAYER: RefCell<Option<Player<'static>>> = const { RefCell::new(None) };
    static PLACES: RefCell<[usize; 4]> = const { RefCell::new([0; 4]) };
}

/// The hash of the source that this was built from, which a test compares with today's.
#[used]
#[unsafe(link_section = "cutaway.source")]
static SOURCE: [u8; 64] = *env!("CUTAWAY_SOURCE_HASH").as_bytes().first_chunk().unwrap();

/// Room for a bundle or a commission of `length` bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *const u8 {
    GIVEN.with_borrow_mut(|given| {
        given.resize(length, 0);
        given.as_ptr()
    })
}

/// Starts the figure whose bundle has been written there, and says whether it could.
#[unsafe(no_mangle)]
extern "C" fn open() -> bool {
    let bundle = Bundle::from_bytes(&GIVEN.take());
    PLAYER.set(bundle.and_then(|bundle| Player::new(Box::leak(Box::new(bundle)))));
    PLAYER.with_borrow(Option::is_some)
}

#[unsafe(no_mangle)]
extern "C" fn request(kind: u32, a: f64, b: f64, c: f64) -> *const usize {
    answer(|player| places(player.request(kind, [a, b, c])))
}

/// Paints the commission that has been written there.
#[unsafe(no_mangle)]
extern "C" fn fulfil() -> *const usize {
    answer(|player| places(player.fulfil(&GIVEN.take())))
}

/// Four words: the place and the length of a reply's JSON, then of its numbers.
fn places((text, numbers): (&str, &[f64])) -> [usize; 4] {
    [text.as_ptr() as usize, text.len(), numbers.as_ptr() as usize, numbers.len()]
}

fn answer(ask: impl FnOnce(&mut Player) -> [usize; 4]) -> *const usize {
    PLACES.set(PLAYER.with_borrow_mut(|player| player.as_mut().map(ask).unwrap_or_default()));
    PLACES.with_borrow(|places| places.as_ptr())
}
