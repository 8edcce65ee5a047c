//! Parallel work whose results are used in order, as they come.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, sync_channel};

use rayon::Yield;

/// How many items each thread may be ahead of the one that is awaited.
const AHEAD: usize = 32;

/// Does `work` on rayon's threads, and gives each result to `take` on this one, until that fails.
/// Threads wait for each other only if one item outlasts many, and few results are held at once.
pub fn for_each<I: Sync, T: Send, E>(
    items: &[I],
    work: impl Fn(&I) -> T + Sync,
    mut take: impl FnMut(&I, T) -> Result<(), E>,
) -> Result<(), E> {
    let work = &work;
    rayon::in_place_scope_fifo(|scope| {
        let mut unstarted = items.iter().map(|item| {
            let (sender, receiver) = sync_channel(1);
            scope.spawn_fifo(move |_| _ = sender.send(work(item)));
            (item, receiver)
        });
        let mut started: VecDeque<_> =
            unstarted.by_ref().take(AHEAD * rayon::current_num_threads()).collect();
        while let Some((item, receiver)) = started.pop_front() {
            started.extend(unstarted.next());
            // Without a result the work has panicked, and the scope passes that on.
            let Some(result) = wait_for(&receiver) else { break };
            take(item, result)?;
        }
        Ok(())
    })
}

/// A thread of the pool works while it waits, since it may be the only one.
fn wait_for<T>(receiver: &Receiver<T>) -> Option<T> {
    loop {
        match receiver.try_recv() {
            Ok(result) => return Some(result),
            Err(_) if rayon::yield_now() == Some(Yield::Executed) => {}
            Err(_) => return receiver.recv().ok(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn results_keep_their_order_and_a_failure_stops_the_work() {
        let items: Vec<usize> = (0..2000).collect();
        let check = || {
            let (worked, mut taken) = (AtomicUsize::new(0), Vec::new());
            let work = |&item: &usize| {
                worked.fetch_add(1, Ordering::Relaxed);
                item
            };
            let outcome = for_each(&items, work, |_, result| {
                taken.push(result);
                if result == 500 { Err("full") } else { Ok(()) }
            });
            assert_eq!((outcome, &taken[..]), (Err("full"), &items[..=500]));
            assert!(worked.into_inner() <= taken.len() + AHEAD * rayon::current_num_threads());
        };
        check();
        for threads in [1, 3] {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(check);
        }
    }
}
