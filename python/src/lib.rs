//! The native part of the Python package.
//!
//! It knows a position by its index, and the classes in `package/grundy/` turn those into the user's own objects. All that
//! has to do with games is in the `grundy` crate.

mod board;
mod calls;
mod component;
mod errors;
mod explored;
mod figure;
mod game;
mod object;
mod quotient;
mod returned;
mod rules;
mod search;
mod sequence;
mod solution;
mod sum;
mod tables;
mod work;

#[global_allocator]
static ALLOCATOR: grundy::HugePageAllocator = grundy::HugePageAllocator;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        board::NumberedBoard, explored::Explored, game::Graph, quotient::Quotient, search::Search,
        sequence::sequence_of_moves, sequence::sequence_of_rule, solution::Solved, sum::SolvedSum, work::after_fork,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_POSITIONS: usize = grundy::DEFAULT_MAX_POSITIONS;
    #[pymodule_export]
    const MAX_ORDER: usize = grundy::theory::solve::DEFAULT_MAX_ORDER;
}
