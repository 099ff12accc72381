//! Reads how a game is played: what its ends are worth, and who moves.
//!
//! Most games are impartial, and the player who cannot move loses. But people also write results and scores into
//! attributes, labels and colours. Solving such a file as an impartial game would name a winner whom it contradicts.
//! So a file is read as the options say, or else as the [survey](survey) finds; and where two readings fit, it is a
//! [question](question), whose advice has the options for each.

mod evidence;
mod high_player;
mod movers;
mod numbered_ends;
mod numbers;
mod options;
mod own_marks;
mod question;
mod refusals;
mod results;
mod scores;
mod survey;
mod words;

use evidence::{Evidence, TEXT};
use movers::Movers;
pub(crate) use options::PlayOptions;
pub use options::{Meaning, parse_players, players_list};
pub(crate) use question::Question;
use results::EndResults;
use scores::EndScores;
use survey::Survey;

use crate::base::error::{Error, ErrorKind, Note, Remedy, Setting, remedy};
use crate::base::text::quoted;
use crate::base::words::Words;
use crate::theory::graph::{BadMark, Ending, GameGraph, Play, Player, Position};

/// What a file says that its ends are worth, beyond our own marks.
enum Ends<'a> {
    Scores(EndScores<'a>),
    Results(EndResults<'a>),
}

/// A graph with its play read.
pub(crate) struct PlayedGraph {
    pub(crate) graph: GameGraph,
    pub(crate) notes: Vec<Note>,
}

/// `graph` with the endings, the scores and the players that its file gives it. It takes linear time.
///
/// `fallback_start` names the position where the first player moves, if the graph has no start.
pub(crate) fn read_play(
    graph: &GameGraph,
    options: &PlayOptions,
    fallback_start: Option<&str>,
) -> Result<PlayedGraph, Question> {
    let read = |options: &PlayOptions| PlayReader { graph, options, fallback_start }.read();
    read(options).map_err(|question| question.advised(&|options| Ok(read(options)?.graph)))
}

struct PlayReader<'a> {
    graph: &'a GameGraph,
    options: &'a PlayOptions,
    fallback_start: Option<&'a str>,
}

impl<'a> PlayReader<'a> {
    fn read(&self) -> Result<PlayedGraph, Question> {
        let Self { graph, options, .. } = *self;
        self.require_one_play()?;
        let marks = own_marks::find(graph, options)?;
        if options.ignores_looks() {
            let notes = movers::note_on_ignored(graph).into_iter().collect();
            return Ok(PlayedGraph { graph: self.with_marks(graph.clone(), marks, None)?, notes });
        }
        let evidence = Evidence::new(graph, self.fallback_start, &marks);
        if !options.is_impartial() {
            refusals::require_no_chance(&evidence)?;
        }
        let stated = movers::stated(&evidence, options)?;
        let survey = Survey { evidence: &evidence, options, stated: stated.as_ref() };
        let mut reason = None;
        let ends = if options.asks_for_scores() {
            Some(Ends::Scores(scores::as_asked(&evidence, options)?))
        } else if options.asks_for_results() {
            Some(Ends::Results(results::as_asked(&evidence, options, survey.players())?))
        } else if options.is_impartial() {
            None
        } else {
            survey.run()?.map(|finding| {
                reason = Some(finding.reason);
                finding.ends
            })
        };
        let has_results = ends.is_some() || marks.iter().any(|(_, ending)| !matches!(ending, Ending::Nimber(_)));
        let may_show_players =
            has_results && stated.is_none() && options.player_from.is_none() && !options.is_impartial();
        let mut movers = stated.clone();
        if may_show_players && ends.is_some() {
            movers = movers::max_and_min(&evidence).map(|found| found.in_order_of(options));
        }
        let must_alternate = may_show_players && movers.is_none();
        if must_alternate && ends.is_some() {
            movers = movers::named_in_texts(&evidence, options);
        }
        let game = match &ends {
            Some(Ends::Scores(found)) => self.with_scores(&evidence, found, movers, reason.is_some())?,
            Some(Ends::Results(found)) => self.with_results(&evidence, found, marks, movers)?,
            None => self.with_marks(
                movers.map_or(graph.clone(), |found| found.put_on(graph.clone(), evidence.origin())),
                marks,
                None,
            )?,
        };
        if must_alternate {
            movers::require_alternation(&evidence, &game, options)?;
        }
        game.require_known_turns()?;
        Ok(PlayedGraph { notes: notes(&game, ends.as_ref(), reason), graph: game })
    }

    /// Fails if the options ask for scores and for another play too.
    fn require_one_play(&self) -> Result<(), Error> {
        let other = match self.options.play {
            _ if !self.options.asks_for_scores() => return Ok(()),
            _ if self.options.asks_for_results() => "results".to_owned(),
            Some(play @ (Play::Normal | Play::Misere)) => format!("{} play", play.word()),
            _ => return Ok(()),
        };
        let error =
            Error::input(format!("the options ask for scores and for {other}, but a game has only one of them"));
        Err(error.with_remedy(remedy![
            "keep one of ",
            Setting::Play,
            ", ",
            Setting::ScoreFrom,
            " and ",
            Setting::Results
        ]))
    }

    /// The players of a game whose positions show none: those that the options name, or else `names`.
    fn unseen_players(&self, names: [&'a str; 2]) -> Movers<'a> {
        let given = self.options.players.as_ref().map(|names| names.each_ref().map(String::as_str));
        Movers { names: given.unwrap_or(names), ..Movers::default() }
    }

    /// `game` with the marks, under the play that the options give. `key` is the attribute of those that are not our own.
    fn with_marks(
        &self,
        game: GameGraph,
        marks: Vec<(Position, Ending)>,
        key: Option<&str>,
    ) -> Result<GameGraph, Question> {
        let game = game.with_endings(marks.iter().copied()).map_err(|BadMark { position, error }| {
            let own = marks.iter().find(|(at, _)| *at == position).map_or("", |(_, ending)| ending.attribute().0);
            let is_own = self.graph.attribute(position, own).is_some();
            Question::from(error).at(position, if is_own { own } else { key.unwrap_or(own) })
        })?;
        Ok(match self.options.play {
            Some(play) => game.with_play(play)?,
            None => game,
        })
    }

    /// The scored game. If the scores `were_found` and not asked for, any on the inner positions must agree with them.
    fn with_scores(
        &self,
        evidence: &Evidence<'a>,
        found: &EndScores<'a>,
        movers: Option<Movers<'a>>,
        were_found: bool,
    ) -> Result<GameGraph, Question> {
        let movers = movers.unwrap_or_else(|| self.unseen_players(["", ""]));
        let game = movers.put_on(self.graph.clone(), evidence.origin()).with_scores(found.scores.iter().copied())?;
        // OpenSpiel draws its chance nodes as points, and gives their moves no probabilities.
        let is_point = |&at: &Position| evidence.look(at, "shape") == "point";
        if found.are_pairs
            && !evidence.inner().all(|at| is_point(&at))
            && let Some(point) = evidence.inner().find(is_point)
        {
            return Err(refusals::chance_at(evidence, point).at(point, "shape"));
        }
        high_player::require_clear(evidence, &movers, found, self.options)?;
        if were_found
            && found.key != TEXT
            && let Some(ends) = evidence.of_ends(found.key)
        {
            let advise = |question| results::with_readings(question, &ends, self.options);
            scores::require_agreement(evidence, &game, found.key).map_err(advise)?;
        }
        Ok(game)
    }

    /// The game with the results as its endings, beside our own `marks`.
    fn with_results(
        &self,
        evidence: &Evidence<'a>,
        found: &EndResults<'a>,
        mut marks: Vec<(Position, Ending)>,
        movers: Option<Movers<'a>>,
    ) -> Result<GameGraph, Question> {
        let winner = |meaning| match meaning {
            Meaning::First => Some(Player::First),
            Meaning::Second => Some(Player::Second),
            _ => None,
        };
        let mut movers = movers.unwrap_or_else(|| self.unseen_players(found.names));
        for player in Player::BOTH {
            movers.put_in_place(found.names[player.index()], player);
        }
        let needs_turns = found.meanings.values().any(|&meaning| winner(meaning).is_some());
        let origin =
            if needs_turns && movers.movers.is_empty() { Some(self.require_origin()?) } else { evidence.origin() };
        let turns = movers.put_on(self.graph.clone(), origin);
        let mut shared = Vec::new();
        for (&end, &meaning) in &found.meanings {
            let ending = match (meaning, winner(meaning)) {
                (_, Some(winner)) if let Some(player) = turns.player(end) => {
                    if player == winner {
                        Ending::Win
                    } else {
                        Ending::Loss
                    }
                }
                // Either player can move to this end, as to one "X wins" for the whole game. It is the loser's turn there.
                (_, Some(winner))
                    if self
                        .graph
                        .predecessors()
                        .row(end.0)
                        .iter()
                        .all(|&from| turns.player(Position(from)).is_some())
                        && turns.either_can_move(end) =>
                {
                    shared.push((end, winner.opponent()));
                    Ending::Loss
                }
                (_, Some(_)) => {
                    let error = turns.unknown_turn(end).followed_by(", so `first` and `second` have no meaning there");
                    return Err(Question::from(error.with_remedy(use_win_or_loss())).at(end, found.key));
                }
                (Meaning::Win, _) => Ending::Win,
                (Meaning::Loss, _) => Ending::Loss,
                _ => Ending::Draw,
            };
            marks.push((end, ending));
        }
        if !shared.is_empty() {
            movers.movers =
                self.graph.positions().filter_map(|at| Some((at, turns.player(at)?))).chain(shared).collect();
        }
        let has_players = !movers.movers.is_empty() || movers.names != ["", ""];
        let game = if has_players { movers.put_on(self.graph.clone(), origin) } else { self.graph.clone() };
        self.with_marks(game, marks, Some(found.key))
    }

    /// Where the first player moves, for results that speak of the first and the second player.
    fn require_origin(&self) -> Result<Position, Error> {
        if self.graph.has_splits() {
            let text = "`first` and `second` need to know whose turn it is, and a game with splits does not tell";
            return Err(Error::new(ErrorKind::Undefined, text).with_remedy(use_win_or_loss()));
        }
        match self.fallback_start {
            Some(text) if self.graph.start().is_none() => self.graph.find_by_name_or_label(text),
            _ => self.graph.require_start().map_err(|error| {
                error.with_details(["`first` and `second` count the moves from the start".to_owned()])
            }),
        }
    }
}

fn use_win_or_loss() -> Remedy {
    remedy!["give each result for the player to move, as win or loss in ", Setting::Results]
}

/// What the user is told of how `game` was read. `reason` is why, if no option said so.
fn notes(game: &GameGraph, ends: Option<&Ends<'_>>, reason: Option<String>) -> Vec<Note> {
    let mut notes = Vec::new();
    if let Some(reason) = reason {
        let text = match ends {
            Some(Ends::Scores(_)) => format!(
                "read as a scored game, since {reason}; {} wants a high score",
                game.shown_player(Player::First)
            ),
            _ => format!("read as a game with results, since {reason}"),
        };
        notes.push(
            Note::new(text).with_remedy(remedy!["if that is only decoration, pass ", Setting::Play.to("normal")]),
        );
    }
    if let Some(Ends::Results(EndResults { key, are_on_moves: true, .. })) = ends {
        notes.push(Note::new(format!("each end takes its {} from the moves that lead to it", quoted(key))));
    }
    notes
}
