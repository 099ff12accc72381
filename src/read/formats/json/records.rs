//! JSON that gives each position with its options: an object keyed by positions, or a list of records.
//!
//! A record may have several lists, and no word says which one holds the options. But the options of one position are
//! other positions, so where the keys do not tell, the list whose entries are declared is taken.

use std::borrow::Cow;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::value::{Fields, Items, Json};
use super::walker::{Walker, name_the_options};
use super::{keys, keys_seen, no_graph};
use crate::base::error::{Choice, Note, Setting, remedy};
use crate::base::text::{listed, quoted};
use crate::read::doubt::Doubt;
use crate::read::formats::listing::{Node, Undeclared};
use crate::read::game::stated_key;
use crate::read::input::Fault;

/// A declared position, with the value that describes it.
type Record<'a> = (Node, Json<'a>);

/// What the records have under one key that is not known to hold options.
#[derive(Default)]
struct OwnList {
    /// How many records have any entries there.
    records: usize,
    entries: usize,
    /// How many entries name a declared position.
    declared: usize,
    /// Whether a record lists itself, as the numbers of a board do by chance.
    has_loop: bool,
}

impl Walker<'_> {
    /// Reads an object whose keys are positions. Their values are their options, or records that hold those.
    pub(super) fn keyed_records(&mut self, value: Json<'_>, top: &Fields<'_>) -> Result<(), Fault> {
        // Beside a word for the play, the keys of a statement are no positions.
        let states_play = top.get("play").is_some_and(Json::is_word) && self.listing.stated.has_play();
        let is_position = |key: &str| !states_play || stated_key(key.as_bytes()).is_none();
        let entries = value.entries().zip(top.keys()).filter(|(_, key)| is_position(key)).map(|(entry, _)| entry);
        let mut top = Cow::Borrowed(top);
        if states_play {
            top.to_mut().0.retain(|(key, _)| is_position(key));
        }
        let mut options = foldhash::HashSet::default();
        if top.0.iter().any(|(_, value)| value.is_number()) {
            options.extend(top.0.iter().flat_map(|(_, value)| value.items()).filter_map(Json::name));
        }
        // A number is the value of an end, if some position has that among its options.
        let is_end = |key: &str, value: Json<'_>| value.is_number() && options.contains(key);
        if let Some((_, first)) = top.0.first().filter(|(_, first)| first.is_object()) {
            self.find_own_key(&first.fields(), false)?;
        }
        let has_subtrees = self.holds_subtrees(&top);
        let has_scores = !has_subtrees && self.is_tree_of_scores(&top)?;
        let is_odd = |key: &str, value: Json<'_>| !value.is_container() && !value.is_null() && !is_end(key, value);
        if !has_scores && top.0.iter().any(|(key, value)| is_odd(key, *value)) {
            return Err(no_graph(value, &top));
        } else if has_subtrees {
            return self.tree(entries.map(|(key, record)| (Some(key), record)));
        } else if has_scores || self.is_tree_of_keys(&top) {
            let mixed = || value.fault("the play stands among the keys of a tree", "put the tree under the key `tree`");
            return if states_play { Err(mixed()) } else { self.tree_of_keys(value, has_scores) };
        }
        let mut declare =
            |(key, value): (Json<'_>, _)| Ok((self.listing.declare(&self.name(key)?, key.offset()), value));
        let mut records = entries.map(&mut declare).collect::<Result<Vec<_>, Fault>>()?;
        for (end, number) in records.extract_if(.., |(_, value)| value.is_number()) {
            self.give_value(end, number);
        }
        match self.options_key(&records)? {
            Some(key) => self.add_records(&records, &key, ""),
            None => self.add_options(records.into_iter()),
        }
    }

    /// Reads a list of records, each of which has its own name.
    pub(super) fn listed_records(&mut self, items: Items<'_>) -> Result<(), Fault> {
        let Some(first) = items.clone().next() else { return Ok(()) };
        self.find_own_key(&first.fields(), false)?;
        if items.clone().any(|item| self.has_nested_records(&item.fields())) {
            return self.tree(items.map(|item| (None, item)));
        }
        let fields = first.fields().flattened();
        let options = self.context.options;
        let id_key = match &options.source_column {
            Some(key) => Some(key.as_str()),
            None => [keys::IDS, keys::NAMES, &["source", "from"]].iter().find_map(|keys| Some(fields.first(keys)?.0)),
        };
        let mut records = Vec::new();
        for (item, index) in items.zip(options.first_index.unwrap_or(0)..) {
            let id = match id_key.map(|key| (key, item.fields().flattened().get(key))) {
                Some((_, Some(id))) => self.name(id)?,
                Some((key, None)) => {
                    let text =
                        format!("this record has no {}: its keys are {}", quoted(key), keys_seen(&item.fields()));
                    let remedy = remedy!["give it one, or name another key with ", Setting::SourceColumn];
                    return Err(item.fault(text, remedy));
                }
                None => index.to_string().into(),
            };
            records.push((self.listing.declare(&id, item.offset()), item));
        }
        let key = self.options_key(&records)?.ok_or_else(|| no_graph(first, &fields))?;
        self.add_records(&records, &key, id_key.unwrap_or_default())
    }

    /// Describes the positions of `records`, and adds the options that they have under `key`.
    fn add_records(&mut self, records: &[Record<'_>], key: &str, id_key: &str) -> Result<(), Fault> {
        let mut lists = Vec::new();
        for &(node, record) in records {
            let fields = record.fields().flattened();
            self.describe(node, &fields, &[key, id_key], record.offset());
            let options = if record.is_list() { Some(record) } else { fields.get(key) };
            lists.extend(options.filter(|options| options.text() != "false").map(|options| (node, options)));
        }
        self.add_options(lists.iter().copied())?;
        // A file that has no record for any end leaves its ends out on purpose.
        let has_options = |options: Json<'_>| options.is_word() || options.members().next().is_some();
        let has_ends = lists.iter().filter(|(_, options)| has_options(*options)).count() < records.len();
        if has_ends || self.has_misspelt_option(&lists) {
            self.listing.undeclared = Undeclared::Doubted;
        }
        Ok(())
    }

    /// Whether one of the `lists` of options has a name without a record, which is much like a record that none names.
    fn has_misspelt_option(&mut self, lists: &[Record<'_>]) -> bool {
        /// So many names of each kind are compared.
        const MOST_COMPARED: usize = 300;
        let mut named = foldhash::HashSet::default();
        for &(_, options) in lists {
            named.extend(self.declared(options));
            named.extend(self.declared_among(options));
        }
        let listing = &self.listing;
        let is_word = |name: &&str| name.chars().filter(|c| c.is_alphabetic()).count() > 3;
        let unnamed = lists.iter().filter(|(node, _)| !named.contains(node)).map(|&(node, _)| listing.id(node));
        let unnamed: Vec<&str> = unnamed.filter(is_word).take(MOST_COMPARED).collect();
        let letters = |name: &str| name.replace(|c: char| !c.is_alphabetic(), "");
        let is_slip = |name: &str| {
            unnamed.iter().any(|other| strsim::osa_distance(name, other) == 1 && letters(name) != letters(other))
        };
        listing.ids().filter(|id| listing.declared(id).is_none()).take(MOST_COMPARED).any(is_slip)
    }

    /// The key under which `records` have their options; `None` if they are no records, but the options themselves.
    fn options_key(&mut self, records: &[Record<'_>]) -> Result<Option<String>, Fault> {
        let named = self.context.options.target_column.as_deref();
        let is_named =
            |key: &str| named.is_some_and(|named| named == key || named.split_once('.').is_some_and(|it| it.0 == key));
        // For each key that may hold options, one of its values, and how many of all its entries name a position.
        let mut candidates = IndexMap::<String, (Json<'_>, usize), RandomState>::default();
        for &(_, record) in records {
            for (key, value) in &record.fields().flattened().0 {
                // In `{"a": {"next": {}}, "next": {}}`, the key is the name of an option.
                let is_position = || value.is_object() && self.listing.declared(key).is_some();
                if is_named(key) {
                    return Ok(Some(key.to_string()));
                } else if keys::OPTIONS.contains(&&**key) && value.is_container() && !is_position() {
                    let found = self.declared_among(*value).len();
                    candidates.entry(key.to_string()).or_insert((*value, 0)).1 += found;
                }
            }
        }
        if candidates.values().all(|(_, found)| *found == 0)
            && let Some(key) = self.own_options_key(records)
        {
            if candidates.values().any(|(options, _)| options.members().next().is_some()) {
                let keys = listed(candidates.keys().chain([&key]).map(|key| quoted(key)), 5);
                return Err(candidates[0]
                    .0
                    .fault(format!("it is unclear which of {keys} holds the options"), name_the_options()));
            }
            self.report_own_key(&key, records);
            return Ok(Some(key));
        }
        let fitting: Vec<_> = candidates.iter().filter(|(_, (_, found))| *found > 0 || candidates.len() == 1).collect();
        if let [(key, _)] = fitting[..] {
            return Ok(Some(key.clone()));
        } else if let Some((_, (value, _))) = candidates.first() {
            let keys = listed(candidates.keys().map(|key| quoted(key)), 5);
            return Err(value.fault(format!("it is unclear which of {keys} holds the options"), name_the_options()));
        }
        let has_other_list = |record: &Json<'_>| {
            let is_other = |(key, list): &(Cow<'_, str>, Json<'_>)| {
                list.is_list() && self.listing.declared(key).is_none() && self.declared(*list).is_none()
            };
            record.fields().0.iter().any(is_other)
        };
        match records.iter().map(|&(_, record)| record).find(has_other_list) {
            Some(record) if named.is_none() => {
                let keys = keys_seen(&record.fields());
                let text = format!("no key of this record is known to hold its options: they are {keys}");
                Err(record.fault(text, name_the_options()))
            }
            _ => Ok(None),
        }
    }

    /// Says that the options are taken from under `key`. That is a doubt unless the key itself says so.
    fn report_own_key(&mut self, key: &str, records: &[Record<'_>]) {
        if keys::seems_forward(key) {
            let note = Note::new(format!("the options of each position are read from {}", quoted(key)));
            return self.listing.report(note.with_remedy(remedy!["if they are elsewhere, ", name_the_options()]));
        }
        let list = records.iter().find_map(|(_, record)| record.fields().flattened().get(key));
        let text = format!("{} could hold all the options of a position, or other positions", quoted(key));
        let naming = Setting::TargetColumn.to(Choice::Text(key.to_owned()));
        let reversing = Setting::Direction.to("reversed");
        let remedy =
            remedy!["if it holds the options, pass ", naming, "; if it holds those before, add ", reversing, " too"];
        self.listing.report(Doubt::somewhere(list.map(Json::span), text, remedy));
    }

    /// The key of the author's own that holds the options, if just one has lists of declared positions.
    fn own_options_key(&mut self, records: &[Record<'_>]) -> Option<String> {
        let mut lists = IndexMap::<String, OwnList, RandomState>::default();
        for &(node, record) in records {
            for (key, options) in &record.fields().flattened().0 {
                // A list that is a declared tuple is one position.
                if !options.is_list() || self.listing.declared(key).is_some() || self.declared(*options).is_some() {
                    continue;
                }
                let list = lists.entry(key.to_string()).or_default();
                list.records += usize::from(options.items().next().is_some());
                for option in options.items() {
                    let found = self.declared(option);
                    list.entries += 1;
                    list.declared += usize::from(found.is_some() || !self.declared_among(option).is_empty());
                    list.has_loop |= found == Some(node) && option.is_number();
                }
            }
        }
        // Play ends somewhere: at a record with no options, or at a position with no record.
        let fits = |list: &OwnList| {
            let has_end = list.records < records.len() || list.declared < list.entries;
            list.declared > 0 && has_end && !list.has_loop
        };
        let mut fitting = lists.into_iter().filter(|(key, list)| fits(list) && !keys::seems_backward(key));
        let (key, list) = fitting.next()?;
        (fitting.next().is_none() && 2 * list.declared >= list.entries).then_some(key)
    }

    /// The positions that are named among `options`, or one level down in them.
    fn declared_among(&mut self, options: Json<'_>) -> Vec<Node> {
        let keys = options.entries().map(|(key, _)| key);
        let below = options.members().filter(|option| option.is_container()).flat_map(Json::members);
        keys.chain(options.members()).chain(below).filter_map(|name| self.declared(name)).collect()
    }
}
