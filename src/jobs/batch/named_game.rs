//! Does an input of a batch that is a rule, such as `cram@3x7`, or a position of a file.
//!
//! A rule is decided as a sum would decide it. Its graph is built only if the row or an output needs that.

use std::cell::RefCell;

use super::record::Findings;
use super::worker::{Output, Solved, Worker, warnings};
use crate::base::error::{Error, Note, Result, Setting, remedy};
use crate::jobs::loader::Loader;
use crate::jobs::naming::{GameName, NamedGame};
use crate::write::report::{Answer, Column, SumFacts, Verdict};

impl Worker {
    /// The result of `game`, which the user has written as `name`.
    pub(super) fn solve_named(
        &self,
        name: &str,
        game: &GameName,
        output: Option<Output<'_>>,
        findings: &mut Findings,
    ) -> Result<Vec<Solved>> {
        if self.options.game.is_some() {
            let remedy = remedy!["name only files and folders, or leave out ", Setting::Game];
            return Err(Error::input("this names a game, and not a file of boards").with_remedy(remedy));
        }
        let notes = RefCell::new(Vec::<Note>::new());
        let mut loader = Loader::new(|note| notes.borrow_mut().push(note.clone()));
        loader.read = self.options.read.clone();
        loader.solve = self.options.solve.clone();
        loader.splits = self.options.splits;
        if matches!(game.game, NamedGame::File(_)) || output.is_some() || self.needs_graph() {
            let loaded = loader.game(game)?;
            // The game brings its own notes along.
            findings.note(name, notes.take().into_iter().filter(|note| !loaded.notes().contains(note)));
            return self.solve_all(name, vec![loaded], output, findings);
        }
        let answer = self.decide(game, &loader);
        let notes = notes.take();
        let warnings = warnings(&notes);
        findings.note(name, notes);
        Ok(vec![(answer, warnings)])
    }

    /// The columns that the rows show or are tested on. A test of a size or an attribute has none.
    fn columns(&self) -> impl Iterator<Item = Option<Column>> {
        let conditions = self.options.conditions.iter().filter(|condition| !condition.tests_warnings());
        let tested = conditions.map(|condition| condition.column()?.known());
        self.options.show.iter().copied().map(Some).chain(tested)
    }

    fn needs_graph(&self) -> bool {
        let options = &self.options;
        options.positions.is_some() || options.reduce || !self.columns().all(|column| column.is_some_and(Verdict::has))
    }

    fn decide(&self, game: &GameName, loader: &Loader<'_>) -> Result<Answer> {
        let (sum, _) = loader.sum(std::slice::from_ref(game))?;
        let options = loader.solve.clone().value_only(true);
        if let Some((solution, start)) = sum.alone(&options) {
            return Ok(Answer::Solved(solution.with_start(start)));
        }
        let answer = sum.solve_with(&options)?;
        let wants_misere_value = self.columns().any(|column| column == Some(Column::MisereGrundy));
        let facts = SumFacts::new(&sum, if wants_misere_value { &[Column::MisereGrundy] } else { &[] }, &options)?;
        Ok(Answer::Decided(Verdict {
            board_size: None,
            start: sum.tokens()[0].position().into(),
            value: answer.value.finite(),
            outcome: answer.outcome,
            misere_value: facts.misere_value(),
        }))
    }
}
