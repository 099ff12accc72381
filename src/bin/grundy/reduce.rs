//! `--reduce`: merges a game's equivalent positions, and says which.

use grundy::{Game, Note, Position, Result, counted, listed, printable};

const CLASSES_SHOWN: usize = 200;

pub fn reduce(game: &Game) -> Result<(Game, Note)> {
    let (original, reduction) = (game.graph(), game.graph().reduce()?);
    let reduced = reduction.graph();
    let mut note =
        Note::new(format!("{} of {} remain", reduced.position_count(), counted(original.position_count(), "position")));
    let mut classes = reduced.positions().map(|position| reduction.merged(position)).filter(|class| class.len() > 1);
    let name = |&position: &Position| printable(original.name(position));
    let describe =
        |class: &[Position]| format!("merged into {}: {}", name(&class[0]), listed(class[1..].iter().map(name), 30));
    note.message.details = classes.by_ref().take(CLASSES_SHOWN).map(describe).collect();
    note.message.details.extend(Some(classes.count()).filter(|&rest| rest > 0).map(|rest| format!("and {rest} more")));
    Ok((reduced.clone().into(), note))
}
