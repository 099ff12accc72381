//! Finds the [`Pattern`] of a node or an edge whose keys say nothing special.

use super::keys;
use super::value::{Fields, Json};
use super::walker::Walker;
use crate::read::formats::listing::{Pattern, Role, ValueSyntax};

impl Walker<'_> {
    pub(super) fn node_pattern(&self, item: Json<'_>) -> Option<Pattern> {
        let wanted = self.context.wanted();
        pattern(item, &item.fields(), |key| match key {
            "id" => Some(Role::Name),
            "start" | "sum" => None,
            "label" | "name" if wanted.labels() => None,
            _ => (!keys::HOLDERS.contains(&key) && !wanted.of_position(key.as_bytes())).then_some(Role::Ignored),
        })
    }

    pub(super) fn edge_pattern(&self, item: Json<'_>) -> Option<Pattern> {
        let fields = item.fields();
        let options = self.context.options;
        let wanted = self.context.wanted();
        let [source, target] = self.end_keys(&fields).filter(|[source, target]| source != target)?;
        let special = [keys::HOLDERS, keys::DIRECTION_WORDS, keys::DIRECTED, keys::UNDIRECTED];
        pattern(item, &fields, |key| match options.label_column.as_deref() {
            _ if special.iter().any(|keys| keys.contains(&key)) => None,
            named if key == source || key == target => {
                (named != Some(key)).then_some(if key == source { Role::Name } else { Role::Target })
            }
            _ if wanted.of_move(key.as_bytes()) && key != "label" => None,
            _ if options.drops_move_labels => Some(Role::Ignored),
            Some(named) if named == key => Some(Role::Label),
            None if keys::MOVE_LABELS.contains(&key) => Some(Role::Label),
            _ => Some(Role::Ignored),
        })
    }
}

/// The pattern of `item`, if `role` gives each of its keys one. An ignored value that is no string or number is no gap.
fn pattern<'a>(item: Json<'a>, fields: &Fields<'a>, role: impl Fn(&str) -> Option<Role>) -> Option<Pattern> {
    let mut values = Vec::new();
    for (key, value) in &fields.0 {
        let inside = value.text().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        match (inside, role(key)?) {
            (Some(inside), role) => values.push((inside, ValueSyntax::Quoted, role)),
            (None, role) if value.is_number() && role != Role::Label => {
                values.push((value.text(), ValueSyntax::Number, role))
            }
            (None, Role::Ignored) => {}
            (None, _) => return None,
        }
    }
    Pattern::new(item.text(), values)
}
