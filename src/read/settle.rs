//! The one place that decides what becomes of a doubt, whether the game is from a file or from memory.

use super::doubt::{Doubt, Remark};
use super::game::{Clauses, PlayOptions, PlayStatement, Question, read_play};
use super::input::Input;
use super::options::ReadOptions;
use crate::base::error::{Choice, Error, Note, Result, Setting, remedy};
use crate::theory::graph::{GameGraph, Play, Player, Position};

/// What the user is told of `remarks`, whose places are in `input`.
///
/// A doubt that an option answers comes to nothing. Any other is an error, unless the file is to be read as written.
pub(super) fn settle(
    remarks: impl IntoIterator<Item = impl Into<Remark>>,
    input: Option<&Input>,
    options: &ReadOptions,
) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    for remark in remarks {
        match remark.into() {
            Remark::Note(note) => notes.push(note),
            Remark::Doubt(doubt) if doubt.settings().any(|setting| options.is_set(setting)) => {}
            Remark::Doubt(doubt) if options.is_as_written() && !doubt.is_undecided => notes.push(doubt.warning(input)),
            Remark::Doubt(doubt) => return Err(doubt.error(input)),
        }
    }
    Ok(notes)
}

/// Like [`settle`], for the remarks of the reader that has made `graph`.
///
/// A game with no start gets no verdict, so there a doubt about the start cannot change an answer, and is a warning.
pub(super) fn settle_reading(
    graph: &GameGraph,
    remarks: Vec<Remark>,
    input: Option<&Input>,
    options: &ReadOptions,
) -> Result<Vec<Note>> {
    let is_harmless = |doubt: &Doubt| doubt.settings().any(|it| it == Setting::Start) && graph.start().is_none();
    let weighed = remarks.into_iter().map(|remark| match remark {
        Remark::Doubt(doubt) if is_harmless(&doubt) => doubt.warning(input).into(),
        other => other,
    });
    settle(weighed, input, options)
}

/// Finds the offset at which a position is given an attribute.
type Place<'a> = &'a dyn Fn(Position, &str) -> Option<usize>;

/// The options on the play, together with what the `stated` clauses add to them. The places of those are in `input`.
pub(super) fn play_to_follow(stated: &Clauses, input: Option<&Input>, options: &ReadOptions) -> Result<PlayStatement> {
    let stated = if options.play.is_impartial() { PlayStatement::default() } else { stated.statement(input)? };
    Ok(PlayStatement { options: options.play.over(stated.options), ..stated })
}

/// `graph` as it is played, and what the user is told of that. `text` is the one that it was read from, if any.
///
/// `followed` is from [`play_to_follow`]. It gains an origin if only the options have told where play begins.
pub(super) fn settle_play(
    graph: &GameGraph,
    followed: &mut PlayStatement,
    text: Option<(&Input, Place<'_>)>,
    options: &ReadOptions,
) -> Result<(GameGraph, Vec<Note>)> {
    let origin = followed.origin.as_deref().map(|name| find_origin(graph, name)).transpose()?;
    let start = origin.and_then(|_| graph.start());
    // Turns are counted from the start, so for now the token stands where the first player moves.
    let counted = start.and(origin).map_or_else(|| graph.clone(), |origin| graph.with_start(origin));
    let fallback_start = followed.origin.as_deref().or(options.fallback_start.as_deref());
    let read = |play: &PlayOptions| read_play(&counted, play, fallback_start);
    let mut question: Question = match read(&followed.options) {
        Ok(played) => {
            let mut game = as_stated(played.graph, &followed.options, &options.play, origin)?;
            if let Some(start) = start {
                game = game.with_start(start);
            } else if followed.origin.is_none()
                && !followed.is_empty()
                && !followed.options.ignores_looks()
                && (game.has_players() || game.has_results())
                && let Some(text) = options.fallback_start.as_deref()
                && graph.start().is_none()
            {
                followed.origin = graph.find_by_name_or_label(text).ok().map(|at| graph.name(at).to_owned());
            }
            let notes = stated_note(&game, &followed.options, &options.play).into_iter().chain(played.notes).collect();
            return Ok((game, notes));
        }
        Err(question) => question,
    };
    // No option takes stated players away, so the advice names the right ones instead.
    if followed.options.players != options.play.players
        && let Ok(played) = read(&PlayOptions { players: None, ..followed.options.clone() })
    {
        let names = Player::BOTH.map(|player| played.graph.player_name(player).unwrap_or("").to_owned());
        let given = Setting::Players.to(Choice::Names(names));
        question.error =
            question.error.with_remedy(remedy!["correct the players that the file states, or pass ", given]);
    }
    let (input, place) = text.unzip();
    let offset = place.zip(question.cause.as_ref()).and_then(|(place, (position, key))| place(*position, key));
    if !question.is_doubt() {
        let location = input.zip(offset).and_then(|(input, offset)| input.locate(offset..offset + 1).ok());
        return Err(location.into_iter().fold(question.error, Error::at));
    }
    let doubt = Doubt::of_message(question.error.message().clone(), offset);
    // As it is written, the game is an impartial one.
    if options.is_as_written()
        && followed.options == PlayOptions::default()
        && let Ok(played) = read(&PlayOptions::of(Play::Normal))
    {
        return Ok((played.graph, settle([doubt], input, options)?));
    }
    Err(doubt.undecided().error(input))
}

/// The position that a file states the first player to move at.
fn find_origin(graph: &GameGraph, name: &str) -> Result<Position> {
    graph.find_by_name_or_label(name).map_err(|error| error.with_help("correct the file's `first_moves_at`"))
}

/// `game` with what a statement says of it beyond the options of the same names. `given` are the user's own.
fn as_stated(
    mut game: GameGraph,
    followed: &PlayOptions,
    given: &PlayOptions,
    origin: Option<Position>,
) -> Result<GameGraph> {
    if given.players.is_none()
        && let Some(stated) = &followed.players
    {
        // A player who has no name is stored as `first` or `second`.
        let name = |player: Player| {
            let name = if game.has_players() { game.player_name(player) } else { Some(&*stated[player.index()]) };
            name.filter(|name| *name != player.word()).unwrap_or("")
        };
        let movers = game.positions().filter_map(|at| Some((at, game.named_player(at)?)));
        let origin = if game.has_players() { game.turn_origin() } else { origin.or_else(|| game.start()) };
        // Players who only take turns change no answer of an impartial game, and so count only if that is stated too.
        if game.has_players() || followed.player_from.is_some() {
            game = game.clone().with_players_from(origin, Player::BOTH.map(name), movers);
        }
    }
    // A game that takes options to be read rightly must say how it is played, wherever it is written.
    let play = game.play();
    if *followed == PlayOptions::default() { Ok(game) } else { game.with_play(play) }
}

/// The note for a play that is not the usual one, and that the file has asked for and not the user.
fn stated_note(game: &GameGraph, followed: &PlayOptions, given: &PlayOptions) -> Option<Note> {
    let text = match game.play() {
        Play::Misere if given.play.is_none() => "the file states misère play".to_owned(),
        Play::Scored if followed.asks_for_scores() && !given.asks_for_scores() => {
            format!("the file states scored play; {} wants a high score", game.shown_player(Player::First))
        }
        _ => return None,
    };
    Some(Note::new(text))
}
