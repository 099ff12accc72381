//! A self-contained HTML page: the diagram, the solved game as data, and the script that explores it.

mod sanitize;

use serde_json::{Value as Json, json};

use super::diagram::palette;
use super::escape::xml;
use crate::value::Temper;
use crate::{Position, Result, Solution};

pub(super) const MOST_MOVES: usize = 500_000;

/// One game on the page, with the tokens that start on it.
pub(super) struct Board {
    pub(super) name: String,
    pub(super) solution: Solution,
    pub(super) tokens: Vec<Position>,
}

pub(super) fn html(svg: &[u8], boards: &[Board], is_misere: bool) -> Result<String> {
    let title = &boards.iter().map(|board| board.name.as_str()).collect::<Vec<_>>().join(" + ");
    let data = json!({
        "misere": is_misere,
        "fills": palette::VALUE_FILLS,
        "boards": boards.iter().map(|board| board.data(is_misere)).collect::<Result<Vec<_>>>()?,
    });
    // A `<` could end the script element.
    let data = data.to_string().replace('<', "\\u003c");
    let fields = [
        ("title", xml(title)),
        ("style", include_str!("page.css").to_owned()),
        ("svg", sanitize::svg(svg)?),
        ("data", data),
        ("script", SCRIPT.to_owned()),
    ];
    // One pass, so that a name which looks like a field is never filled in.
    let fill = |(index, piece): (usize, &'static str)| {
        fields.iter().find(|(name, _)| index % 2 == 1 && *name == piece).map_or(piece, |(_, text)| text)
    };
    Ok(include_str!("page.html").split("%%").enumerate().map(fill).collect())
}

const SCRIPT: &str = concat!(include_str!("game.js"), include_str!("viewport.js"), include_str!("page.js"));

impl Board {
    fn data(&self, is_misere: bool) -> Result<Json> {
        let graph = self.solution.graph();
        let options = crate::SolveOptions::new().loopy(true).misere(is_misere);
        let solution =
            if self.solution.is_misere() == is_misere { self.solution.clone() } else { graph.solve_with(&options)? };
        let position = |position: Position| {
            let moves: Vec<_> =
                graph.labelled_options(position).map(|(to, label)| json!({"to": to.index(), "label": label})).collect();
            json!({
                "name": graph.name(position),
                "value": solution.nimber(position).map(|value| value.get()),
                "outcome": solution.outcome(position).letter(),
                "moves": moves,
                "split": graph.is_split(position),
                "winning": solution.winning_moves(position).iter().map(|step| [step.from.index(), step.to.index()]).collect::<Vec<_>>(),
                "remoteness": solution.remoteness(position),
                "rank": solution.rank(position),
                "misereValue": is_misere.then(|| solution.misere_value(position).map(|value| value.get())),
                "temper": is_misere.then(|| solution.temper(position)).flatten().and_then(|temper| match temper {
                    Temper::Fickle => Some("fickle"),
                    Temper::Firm => Some("firm"),
                    Temper::Wild => None,
                }),
            })
        };
        Ok(json!({
            "name": self.name,
            "cyclic": solution.has_cycle(),
            "tokens": self.tokens.iter().map(|token| token.index()).collect::<Vec<_>>(),
            "positions": graph.positions().map(position).collect::<Vec<_>>(),
        }))
    }
}
