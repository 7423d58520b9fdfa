//! What the page can call. Each figure has an instance of its own, and so one player.
#![allow(unsafe_code, reason = "exporting a name is marked unsafe; nothing here dereferences a pointer")]

use crate::{Bundle, Player};
use std::cell::RefCell;

thread_local! {
    static BUNDLE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PLAYER: RefCell<Option<Player<'static>>> = const { RefCell::new(None) };
    static PLACES: RefCell<[usize; 4]> = const { RefCell::new([0; 4]) };
}

/// The hash of the source that this was built from, which a test compares with today's.
#[used]
#[unsafe(link_section = "cutaway.source")]
static SOURCE: [u8; 64] = *env!("CUTAWAY_SOURCE_HASH").as_bytes().first_chunk().unwrap();

/// Room for a bundle of `length` bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *const u8 {
    BUNDLE.with_borrow_mut(|bundle| {
        bundle.resize(length, 0);
        bundle.as_ptr()
    })
}

/// Starts the figure whose bundle has been written there, and says whether it could.
#[unsafe(no_mangle)]
extern "C" fn open() -> bool {
    let bundle = Bundle::from_bytes(&BUNDLE.take());
    PLAYER.set(bundle.and_then(|bundle| Player::new(Box::leak(Box::new(bundle)))));
    PLAYER.with_borrow(Option::is_some)
}

/// Answers a request. Returns four words: the place and the length of the JSON, then of its numbers.
#[unsafe(no_mangle)]
extern "C" fn request(kind: u32, a: f64, b: f64, c: f64) -> *const usize {
    PLAYER.with_borrow_mut(|player| {
        if let Some((text, numbers)) = player.as_mut().map(|player| player.request(kind, [a, b, c])) {
            PLACES.set([text.as_ptr() as usize, text.len(), numbers.as_ptr() as usize, numbers.len()]);
        }
    });
    PLACES.with_borrow(|places| places.as_ptr())
}
