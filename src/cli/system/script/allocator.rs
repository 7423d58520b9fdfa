//! Memory for many threads. The standard allocator has one lock, on which geometry's small blocks would queue, so each
//! thread keeps those that it has freed.
#![allow(unsafe_code, reason = "an allocator")]

use dlmalloc::Dlmalloc;
use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::{memory_grow, memory_size};
use std::cell::Cell;
use std::ptr::null_mut;
use std::sync::{Mutex, MutexGuard, PoisonError};

const PAGE: usize = 64 << 10;
const LEAST_GROWTH: usize = 16 << 20;
const ALIGNMENT: usize = 8;
const SMALLEST: usize = 16;
const LARGEST_KEPT: usize = 32 << 10;
/// What a thread may keep of each size.
const KEPT_BYTES: usize = 128 << 10;
const SIZES: usize = SizeClass::above(LARGEST_KEPT).index + 1;

#[global_allocator]
static ALLOCATOR: Caching = Caching(Mutex::new(Dlmalloc::new_with_allocator(Pages { unused: Cell::new(None) })));

thread_local! {
    static FREED: [Freed; SIZES] = const { [const { Freed { first: Cell::new(null_mut()), bytes: Cell::new(0) } }; SIZES] };
}

/// Blocks of one size, each of which starts with a pointer to the next.
struct Freed {
    first: Cell<*mut u8>,
    bytes: Cell<usize>,
}

#[derive(Clone, Copy, PartialEq)]
struct SizeClass {
    index: usize,
    size: usize,
}

impl SizeClass {
    /// There are two to each doubling.
    const fn above(size: usize) -> Self {
        let last = (if size < SMALLEST { SMALLEST } else { size }) - 1;
        let shift = last.ilog2() as usize - 1;
        let halves = (last >> shift) + 1;
        Self { index: 2 * shift + halves - 8, size: halves << shift }
    }

    fn of(size: usize, alignment: usize) -> Option<Self> {
        (size <= LARGEST_KEPT && alignment <= ALIGNMENT).then(|| Self::above(size))
    }
}

struct Caching(Mutex<Dlmalloc<Pages>>);

impl Caching {
    fn heap(&self) -> MutexGuard<'_, Dlmalloc<Pages>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

unsafe impl GlobalAlloc for Caching {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(class) = SizeClass::of(layout.size(), layout.align()) else {
            return unsafe { self.heap().malloc(layout.size(), layout.align()) };
        };
        FREED.with(|freed| {
            let Freed { first, bytes } = &freed[class.index];
            let block = first.get();
            if block.is_null() {
                return unsafe { self.heap().malloc(class.size, ALIGNMENT) };
            }
            first.set(unsafe { block.cast::<*mut u8>().read() });
            bytes.set(bytes.get() - class.size);
            block
        })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let Some(class) = SizeClass::of(layout.size(), layout.align()) else {
            return unsafe { self.heap().free(block, layout.size(), layout.align()) };
        };
        FREED.with(|freed| {
            let Freed { first, bytes } = &freed[class.index];
            if bytes.get() >= KEPT_BYTES {
                return unsafe { self.heap().free(block, class.size, ALIGNMENT) };
            }
            unsafe { block.cast::<*mut u8>().write(first.replace(block)) };
            bytes.set(bytes.get() + class.size);
        });
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        match [layout.size(), size].map(|size| SizeClass::of(size, layout.align())) {
            [None, None] => unsafe { self.heap().realloc(block, layout.size(), layout.align(), size) },
            [before, after] if before == after => block,
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}

unsafe extern "C" {
    /// Where the linker's own data end.
    static __heap_base: u8;
}

/// Uses up the memory that there is before growing it. Threads are given it all at the start, since one may be slow to
/// see another's growth.
struct Pages {
    /// The first of those that it started with and has not used, and the end of them.
    unused: Cell<Option<[usize; 2]>>,
}

unsafe impl dlmalloc::Allocator for Pages {
    fn alloc(&self, size: usize) -> (*mut u8, usize, u32) {
        let at_start = || [(&raw const __heap_base as usize).div_ceil(PAGE), memory_size(0)];
        let [next, end] = self.unused.get().unwrap_or_else(at_start);
        let count = size.max(LEAST_GROWTH).div_ceil(PAGE);
        let is_there = next + count <= end;
        self.unused.set(Some([if is_there { next + count } else { next }, end]));
        match if is_there { next } else { memory_grow(0, count) } {
            usize::MAX => (null_mut(), 0, 0),
            first => ((first * PAGE) as *mut u8, count * PAGE, 0),
        }
    }

    fn remap(&self, _: *mut u8, _: usize, _: usize, _: bool) -> *mut u8 {
        null_mut()
    }

    fn free_part(&self, _: *mut u8, _: usize, _: usize) -> bool {
        false
    }

    fn free(&self, _: *mut u8, _: usize) -> bool {
        false
    }

    fn can_release_part(&self, _: u32) -> bool {
        false
    }

    fn allocates_zeros(&self) -> bool {
        true
    }

    fn page_size(&self) -> usize {
        PAGE
    }
}
