//! What the page can call. Each figure has an instance of its own, and so one player.
#![allow(unsafe_code, reason = "exporting a name is marked unsafe; nothing here dereferences a pointer")]

use crate::{Bundle, Player, Reply};
use std::cell::RefCell;

thread_local! {
    static GIVEN: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PLAYER: RefCell<Option<Player<'static>>> = const { RefCell::new(None) };
    static PLACES: RefCell<[usize; 6]> = const { RefCell::new([0; 6]) };
}

/// The hash of the source that this was built from, which a test compares with today's.
#[used]
#[unsafe(link_section = "cutaway.source")]
static SOURCE: [u8; 64] = *env!("CUTAWAY_SOURCE_HASH").as_bytes().first_chunk().unwrap();

/// Room for a bundle, a commission or a name of `length` bytes.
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

/// Makes the name that has been written there the focus of the next view, and says whether there is such a thing.
#[unsafe(no_mangle)]
extern "C" fn focus() -> *const usize {
    answer(|player| places(player.focus_on(std::str::from_utf8(&GIVEN.take()).unwrap_or_default())))
}

/// The place and the length of a reply's JSON, of its numbers, and of its bytes.
fn places(Reply { text, numbers, bytes }: &Reply) -> [usize; 6] {
    [text.as_ptr() as usize, text.len(), numbers.as_ptr() as usize, numbers.len(), bytes.as_ptr() as usize, bytes.len()]
}

fn answer(ask: impl FnOnce(&mut Player) -> [usize; 6]) -> *const usize {
    PLACES.set(PLAYER.with_borrow_mut(|player| player.as_mut().map(ask).unwrap_or_default()));
    PLACES.with_borrow(|places| places.as_ptr())
}
