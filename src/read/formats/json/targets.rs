//! Works out where in an option its target stands, and adds the moves.
//!
//! An option may be a name, a pair such as `["take 1", "b"]`, an entry such as `"b": 3` or `"take 1": "b"`, or an object
//! with the target under some key. One place serves for the whole document. It is the one at which most options name a
//! declared position, and where that does not tell, the user is asked.

use std::borrow::Cow;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::value::{Fields, Json};
use super::walker::Walker;
use super::{keys, keys_seen};
use crate::base::error::{Choice, Remedy, Setting, remedy};
use crate::base::text::{listed, quoted};
use crate::read::doubt::Doubt;
use crate::read::formats::listing::Node;
use crate::read::input::Fault;

/// The place of the target is decided from this many options that are not plain names.
const SAMPLE: usize = 10_000;

/// A place in an option.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Place<'a> {
    /// The whole of a list, which is then a tuple.
    Whole,
    /// The key of an entry, or the first of a pair.
    First,
    /// The value of an entry, or the second of a pair.
    Second,
    Field(Cow<'a, str>),
}

/// One option as it is written: an item of a list, or an entry of an object.
#[derive(Clone, Copy)]
struct WrittenOption<'a> {
    key: Option<Json<'a>>,
    value: Json<'a>,
}

impl<'a> WrittenOption<'a> {
    /// The options in a list or an object. A lone name is one option.
    fn all_in(options: Json<'a>) -> impl Iterator<Item = Self> + Clone {
        let items = options.items().chain(options.is_word().then_some(options)).map(|value| Self { key: None, value });
        items.chain(options.entries().map(|(key, value)| Self { key: Some(key), value }))
    }

    fn is_plain_name(self) -> bool {
        self.key.is_none() && !self.value.is_container()
    }

    /// Whether it is an entry such as `"parent": "a"`.
    fn leads_back(self) -> bool {
        self.key.and_then(Json::string).is_some_and(|key| keys::BACKWARD.contains(&&*key))
    }

    /// Its two parts, if it is an entry or a pair.
    fn parts(self) -> Option<[Json<'a>; 2]> {
        let mut items = self.value.items();
        match (self.key, std::array::from_fn(|_| items.next())) {
            (Some(key), _) => Some([key, self.value]),
            (None, [Some(first), Some(second), None]) => Some([first, second]),
            _ => None,
        }
    }

    /// What it has at each place that could hold a target.
    fn places(self) -> impl Iterator<Item = (Place<'a>, Json<'a>)> {
        let whole = (self.key.is_none() && self.value.is_list()).then_some((Place::Whole, self.value));
        let parts =
            self.parts().into_iter().flat_map(|[first, second]| [(Place::First, first), (Place::Second, second)]);
        let fields = self.value.fields().flattened().0.into_iter().filter(|(key, _)| !keys::BACKWARD.contains(&&**key));
        let leads_back = self.leads_back();
        let parts = parts.filter(move |(place, _)| !(leads_back && *place == Place::Second));
        whole.into_iter().chain(parts).chain(fields.map(|(key, value)| (Place::Field(key), value)))
    }
}

/// What the options have at one place.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// How many name a declared position there.
    declared: usize,
    /// How many name their own source, which a move seldom does.
    loops: usize,
}

impl Tally {
    /// Whether the `rival` place names positions only by chance, as weights and the amounts taken from a heap do.
    fn rules_out(self, rival: Self) -> bool {
        self.loops == 0 && rival.loops > usize::from(self.declared < rival.declared)
    }
}

/// Whether `value` is a text such as `take 1`.
fn names_a_move(value: Json<'_>) -> bool {
    const VERBS: &[&str] = &["take", "remove", "move", "play", "add", "split", "pick", "place", "subtract", "go"];
    let text = value.string().unwrap_or_default().to_lowercase();
    text.split(|c: char| !c.is_alphabetic()).next().is_some_and(|word| VERBS.contains(&word))
}

/// The place of the targets in entries such as `"take 1": "b"`, if that is plain although neither part is declared.
fn place_by_wording<'a>(sample: &[(Node, WrittenOption<'a>)]) -> Option<Place<'a>> {
    let mut counts = [0; 2];
    for (_, option) in sample {
        let parts = [option.key.filter(|_| !option.leads_back())?, option.value];
        option.value.string()?;
        for (count, part) in counts.iter_mut().zip(parts) {
            *count += usize::from(names_a_move(part));
        }
    }
    match counts.map(|count| 2 * count >= sample.len()) {
        [false, true] => Some(Place::First),
        [true, false] => Some(Place::Second),
        [true, true] => None,
        // Several positions of which none leads to another are more likely some program's settings.
        [false, false] => sample.iter().all(|(from, _)| *from == sample[0].0).then_some(Place::Second),
    }
}

/// The remedy for an entry or a pair whose target could be either part.
fn name_the_part() -> Remedy {
    let [first, second] = [1, 2].map(|number| Setting::TargetColumn.to(Choice::Number(number)));
    remedy!["pass ", first, " if the target is the key or the first of a pair, or ", second, " if it is the second"]
}

impl Walker<'_> {
    /// Adds the moves from each position to its options.
    pub(super) fn add_options<'v>(
        &mut self,
        lists: impl Iterator<Item = (Node, Json<'v>)> + Clone,
    ) -> Result<(), Fault> {
        let options = lists.flat_map(|(from, list)| WrittenOption::all_in(list).map(move |option| (from, option)));
        let mut place = None;
        for (from, option) in options.clone() {
            if option.is_plain_name() {
                let to = self.node(option.value)?;
                self.add_edge([from, to], "", &Fields::default(), &[], option.value.offset());
                continue;
            }
            let place = match &mut place {
                Some(place) => place,
                unknown => {
                    let sample = options.clone().filter(|(_, option)| !option.is_plain_name()).take(SAMPLE);
                    unknown.insert(self.place_of_targets(&sample.collect::<Vec<_>>())?)
                }
            };
            self.add_option(from, option, place)?;
        }
        Ok(())
    }

    fn add_option(&mut self, from: Node, option: WrittenOption<'_>, place: &Place<'_>) -> Result<(), Fault> {
        let parts = option.parts();
        let start = option.key.unwrap_or(option.value);
        let (target, label, fields, used) = match (place, parts) {
            (Place::First, Some([first, second])) => (Some(first), second.string(), second.fields().flattened(), ""),
            (Place::Second, Some([first, second])) => (Some(second), first.name(), Fields::default(), ""),
            (Place::Field(key), _) => {
                let fields = option.value.fields().flattened();
                (fields.written(key), option.key.and_then(Json::string), fields, &**key)
            }
            _ => (option.key.is_none().then_some(option.value), None, Fields::default(), ""),
        };
        let target = target.ok_or_else(|| {
            start.fault("this option has no target where the others have theirs", "write all options in one way")
        })?;
        // A move that leads to null is one that cannot be made there.
        if !target.is_null() {
            let ends = [from, self.node(target)?];
            self.add_edge(ends, &label.unwrap_or_default(), &fields, &[used], start.offset());
        }
        Ok(())
    }

    /// The place at which the options of `sample`, of which there is at least one, have their targets.
    fn place_of_targets<'v>(&mut self, sample: &[(Node, WrittenOption<'v>)]) -> Result<Place<'v>, Fault> {
        let mut tallies = IndexMap::<Place<'v>, Tally, RandomState>::default();
        for &(from, option) in sample {
            for (place, value) in option.places() {
                let tally = tallies.entry(place).or_default();
                let found = self.declared(value);
                tally.declared += usize::from(found.is_some());
                tally.loops += usize::from(found == Some(from));
            }
        }
        let named =
            self.context.options.target_column.as_deref().map(|named| named.split_once('.').map_or(named, |it| it.1));
        let is_named = |place: &&Place<'_>| match place {
            Place::Whole => false,
            Place::First => named == Some("1"),
            Place::Second => named == Some("2"),
            Place::Field(key) => named == Some(key),
        };
        if let Some(place) = tallies.keys().find(is_named) {
            return Ok(place.clone());
        }
        let (_, first) = sample[0];
        let start = first.key.unwrap_or(first.value);
        let known_key = |place: &Place<'_>| match place {
            Place::Field(key) => keys::TARGETS.iter().position(|known| known == key),
            _ => None,
        };
        let score = |tally: &Tally| (tally.declared > 0, tally.declared > 0 && tally.loops == 0, tally.declared);
        // Whatever else an option holds, a key that is known to name a target does so if it names any position.
        let is_known = |(place, tally): &(&Place<'_>, &Tally)| known_key(place).is_some() && tally.declared > 0;
        let keys_fit = tallies.get(&Place::First).is_some_and(|tally| tally.declared == sample.len());
        let has_known = !keys_fit && tallies.iter().any(|entry| is_known(&entry));
        let contenders = tallies.iter().filter(|entry| !has_known || is_known(entry));
        let best = contenders.clone().map(|(_, tally)| score(tally)).max().unwrap_or_default();
        let tied: Vec<&Place<'v>> =
            contenders.filter(|(_, tally)| score(tally) == best).map(|(place, _)| place).collect();
        let known = tied.iter().filter_map(|&place| Some((known_key(place)?, place))).min_by_key(|&(rank, _)| rank);
        let are_objects = sample.iter().all(|(_, option)| option.value.is_object());
        if !best.0
            && known.is_none()
            && let Some(place) = place_by_wording(sample)
        {
            return Ok(place);
        }
        let place = match (&tied[..], known) {
            ([Place::Whole, ..], _) => &Place::Whole,
            _ if keys_fit && are_objects => &Place::First,
            (_, Some((_, place))) => place,
            ([only], _) if best.0 => *only,
            ([Place::First, ..], _) if first.key.is_some() && (best.0 || are_objects) => &Place::First,
            _ if first.value.is_object() || first.leads_back() => {
                let key = first.key.and_then(Json::string);
                let fields = key.map_or_else(|| first.value.fields(), |key| Fields(vec![(key, first.value)]));
                let text = format!("it is unclear where this option leads: its keys are {}", keys_seen(&fields));
                return Err(start.fault(text, remedy!["name the key of its target with ", Setting::TargetColumn]));
            }
            _ => {
                let otherwise = remedy!["; if the file is no graph in JSON, name its format with ", Setting::Format];
                let keys = listed(sample.iter().filter_map(|(_, it)| Some(quoted(&it.key?.string()?))), 6);
                let seen = if keys.is_empty() { keys } else { format!(": the keys are {keys}") };
                let text = format!("it is unclear which part of this is a position{seen}");
                return Err(start.fault(text, remedy![name_the_part(), otherwise]));
            }
        };
        let rival = match place {
            Place::First => tallies.get(&Place::Second),
            Place::Second => tallies.get(&Place::First),
            _ => None,
        };
        let is_contested = |rival: &Tally| {
            rival.declared > 0
                && (*place == Place::Second || rival.declared >= best.2)
                && !tallies[place].rules_out(*rival)
        };
        if rival.is_some_and(is_contested) {
            let text = "either part of each option could be its target, since both name positions";
            self.listing.report(Doubt::new(start.span(), text, name_the_part()));
        } else if *place == Place::First && !best.0 {
            self.doubt_what_is_below(sample);
        }
        Ok(place.clone())
    }

    /// Reports an option such as `"b": {"c": "win", "d": "loss"}`, whose own options would be lost as data of the move.
    fn doubt_what_is_below(&mut self, sample: &[(Node, WrittenOption<'_>)]) {
        let first_keys = sample.iter().map(|(_, option)| option.value.fields()).find(|fields| !fields.0.is_empty());
        let Some(first_keys) = first_keys else { return };
        let is_data = |fields: &Fields<'_>| {
            let is_like_first = sample.len() > 1 && fields.0.len() == 1 && fields.keys().eq(first_keys.keys());
            fields.0.is_empty() || is_like_first || fields.first(keys::MOVE_DATA).is_some()
        };
        if let Some((_, option)) = sample.iter().find(|(_, option)| !is_data(&option.value.fields())) {
            let text =
                format!("{} could be further positions, or data of this move", keys_seen(&option.value.fields()));
            let as_data = Setting::TargetColumn.to(Choice::Number(1));
            let as_positions =
                remedy!["if they are positions, give each end {}, or a number and pass ", Setting::Play.to("scored")];
            let remedy = remedy![as_positions, "; if they are data, pass ", as_data];
            self.listing.report(Doubt::at(option.value.offset(), text, remedy));
        }
    }
}
