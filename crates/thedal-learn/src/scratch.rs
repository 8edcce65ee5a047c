//! Buffers that each thread reuses, so that scoring allocates nothing after its first call.

use std::cell::RefCell;
use std::thread::LocalKey;

/// A stack, since an ensemble holds one buffer while its members take others.
type Pool<T> = RefCell<Vec<Vec<T>>>;

thread_local! {
    pub(crate) static SINGLES: Pool<f32> = const { RefCell::new(Vec::new()) };
    pub(crate) static DOUBLES: Pool<f64> = const { RefCell::new(Vec::new()) };
    pub(crate) static ENTRIES: Pool<(u32, f32)> = const { RefCell::new(Vec::new()) };
}

/// Lends `work` a buffer of `len` zeros.
pub(crate) fn with<T: Clone + Default, R>(
    pool: &'static LocalKey<Pool<T>>,
    len: usize,
    work: impl FnOnce(&mut Vec<T>) -> R,
) -> R {
    let mut buffer = pool.with_borrow_mut(Vec::pop).unwrap_or_default();
    buffer.clear();
    buffer.resize(len, T::default());
    let result = work(&mut buffer);
    pool.with_borrow_mut(|pool| pool.push(buffer));
    result
}
