//! Retrieval evaluation that agrees with trec_eval 10, digit for digit.
//!
//! A system answers each [`Topic`] with scored documents, which together are a [`Run`]. An
//! [`Evaluator`] scores that run against [`Qrels`], and a [`Comparer`] tests whether other runs
//! really differ from it. Topics, runs and qrels are read from files or built in memory.
//!
//! ```
//! use thedal_eval::{Comparer, Evaluator, Qrels, Run};
//!
//! let mut qrels = Qrels::new();
//! qrels.add_topic("7", [("flood", 1), ("drought", 0)])?;
//! let mut literal = Run::new("literal");
//! literal.add_topic("7", [("drought", 2.5), ("flood", 1.0)])?;
//!
//! let evaluation = Evaluator::new(["map", "P.1,2"])?.evaluate(&qrels, &literal)?;
//! assert_eq!(evaluation.mean("map"), Some(0.5));
//! assert_eq!(evaluation.per_topic("P_1"), Some(&[0.0][..]));
//! print!("{evaluation}"); // As trec_eval prints it.
//!
//! let mut weighted = Run::new("weighted");
//! weighted.add_topic("7", [("flood", 3.0)])?;
//! let comparison = Comparer::new(["map"])?.compare(&qrels, [&literal, &weighted])?;
//! let contrast = comparison.rows[1].contrast.unwrap();
//! assert_eq!((contrast.difference, contrast.wins), (0.5, 1));
//! assert_eq!(contrast.p_value, 1.0); // One topic proves nothing.
//! # Ok::<(), thedal_eval::Error>(())
//! ```

mod classes;
mod comparison;
mod error;
mod evaluation;
mod measures;
mod qrels;
mod run;
mod significance;
mod speech;
mod table;
mod topics;

pub use classes::{ClassScores, Counts};
pub use comparison::{Comparer, Comparison, ComparisonRow, Contrast};
pub use error::Error;
pub use evaluation::{Evaluation, Evaluator};
pub use qrels::Qrels;
pub use run::Run;
pub use significance::{PairedTest, holm_correction};
pub use speech::{Edits, TranscriptScores, mean_squared_error, signal_to_noise};
pub use topics::{Topic, TopicField};
