//! Gives the attributes of a graph that was built in code the meaning that they have in a file.

use crate::base::error::Result;
use crate::read::game::{Game, doubt_alternation, mark_endings, marked_by, only_start};
use crate::read::options::ReadOptions;
use crate::theory::graph::GraphBuilder;

impl Game {
    /// The game of `builder`, in which `start`, `sum`, `terminal`, `nimber` and any results are read from the attributes.
    ///
    /// Of the options, it follows those on results.
    ///
    /// ```
    /// let mut builder = grundy::GraphBuilder::new();
    /// builder.add_move("a", "b").add_attribute("b", "nimber", "3").add_attribute("b", "start", "true");
    /// let game = grundy::Game::from_attributes(builder, &Default::default())?;
    /// assert_eq!(game.solve()?.value(game.graph().require_start()?), 3);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_attributes(mut builder: GraphBuilder, options: &ReadOptions) -> Result<Self> {
        let [starts, splits] = std::mem::take(&mut builder.marks).map(marked_by);
        let mut notes = Vec::new();
        if let Some(start) = only_start(&starts, |start| builder.name(start), &mut notes) {
            builder.set_start(&builder.name(start));
        }
        for split in splits {
            builder.set_split(&builder.name(split));
        }
        let graph = mark_endings(builder.build()?, options.result_options(), &mut notes).map_err(|it| it.error)?;
        notes.extend(doubt_alternation(&graph));
        Ok(Self::from(graph).with_notes(notes))
    }
}
