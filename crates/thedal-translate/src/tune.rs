#![allow(missing_docs)]
use rustc_hash::FxHashMap;
use std::cell::RefCell;
thread_local! { pub static P: RefCell<FxHashMap<&'static str, f32>> = RefCell::default(); pub static Q: RefCell<FxHashMap<usize, f32>> = RefCell::default(); }
#[inline]
pub fn p(name: &'static str, default: f32) -> f32 {
    Q.with_borrow_mut(|q| {
        *q.entry(name.as_ptr() as usize).or_insert_with(|| {
            P.with_borrow_mut(|m| {
                *m.entry(name).or_insert_with(|| {
                    std::env::var(name).ok().map_or(default, |v| v.parse().unwrap())
                })
            })
        })
    })
}
