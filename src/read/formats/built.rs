//! Gives the attributes of a graph that was built in code the meaning that they have in a file.

use crate::base::error::Result;
use crate::read::game::{Clauses, Game, marked_by, only_start};
use crate::read::lookalikes;
use crate::read::options::ReadOptions;
use crate::read::settle::{play_to_follow, settle, settle_play, settle_reading};
use crate::theory::graph::GraphBuilder;

impl Game {
    /// The game of `builder`, in which `start`, `sum`, `terminal`, `nimber` and any results, scores and players are read from the
    /// labels and attributes. The attributes of the graph itself may state its play.
    ///
    /// Of the options, it follows those on how the game is played.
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
        let mut remarks = Vec::new();
        if let Some(start) = only_start(&starts, |start| builder.name(start), &mut remarks) {
            builder.set_start(&builder.name(start));
        }
        for split in splits {
            builder.set_split(&builder.name(split));
        }
        let mut stated = Clauses::default();
        for (key, value) in &builder.graph_attributes {
            stated.add_attribute(key, value, None);
        }
        let mut followed = play_to_follow(&stated, None, options)?;
        let graph = builder.build()?;
        let mut notes = settle_reading(&graph, remarks, None, options)?;
        notes.extend(settle(lookalikes::doubt(&graph, |_| None), None, options)?);
        let (graph, play_notes) = settle_play(&graph, &mut followed, None, options)?;
        notes.extend(play_notes);
        Ok(Self::from(graph).with_notes(notes))
    }
}
