//! Tells where on its board a move of a sum is made, for a caller that knows the vertices by their numbers.

use foldhash::HashMap;

use super::{Step, Sum, SumMove};
use crate::theory::search::GraphElement;

impl Sum {
    /// For each of `steps`, the numbers of the two ends of the edge where it is made, or twice that of the vertex. It is `None`
    /// for a move in a game that is no [`GraphGame`](crate::GraphGame). A token's edge is given in the way that it is followed.
    ///
    /// # Panics
    ///
    /// May panic if a step is a move of another sum, or of this one in another position.
    pub fn places_on_boards(&self, steps: &[SumMove]) -> Vec<Option<[u32; 2]>> {
        let mut views = HashMap::default();
        let place = |step: &SumMove| {
            let Step::Searched(index) = step.step else { return None };
            let view =
                views.entry(step.component).or_insert_with(|| self.tokens[step.component].searched()?.position.view());
            Some(match view.as_ref()?.moves[index] {
                GraphElement::Vertex(vertex) => [vertex; 2],
                GraphElement::Edge(tail, head) | GraphElement::Arc(tail, head) => [tail, head],
            })
        };
        steps.iter().map(place).collect()
    }
}
