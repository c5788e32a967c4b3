//! Saves the comments of a TOML file where its layout has to change.
//!
//! Comments are gathered as whole lines, which can stand above any key or table.

use toml_edit::{Decor, DocumentMut, Item, Key, RawString, Table, Value};

/// Removes the list of tables called `name`. None if that is something else.
///
/// A list that is written inline becomes tables too, each with its comments above it. Any others go to the file's end.
pub(crate) fn take_tables(document: &mut DocumentMut, name: &str) -> Option<Vec<Table>> {
    let Some((key, list)) = document.remove_entry(name) else { return Some(Vec::new()) };
    let Item::Value(Value::Array(list)) = list else {
        return Some(list.into_array_of_tables().ok()?.into_iter().collect());
    };
    let mut comments = comments_before(key.leaf_decor());
    let mut tables = Vec::new();
    for element in &list {
        comments += &comments_with(element);
        let mut table = element.as_inline_table()?.clone().into_table();
        // An inner list would repeat its comments.
        for inner in table.iter_mut().filter_map(|(_, field)| field.as_array_mut()) {
            inner.fmt();
        }
        table.decor_mut().set_prefix(format!("\n{}", std::mem::take(&mut comments)));
        tables.push(table);
    }
    comments += &comments_in(Some(list.trailing()));
    comments += &comments_in(list.decor().suffix());
    document.set_trailing(comments + text_of(Some(document.trailing())));
    Some(tables)
}

/// Those above a field, inside it and beside it.
pub(crate) fn comments_of_field(key: &Key, field: &Item) -> String {
    let mut comments = comments_before(key.leaf_decor());
    match field {
        Item::Value(value) => comments += &comments_with(value),
        Item::Table(table) => comments += &comments_of_table(table),
        Item::ArrayOfTables(tables) => comments.extend(tables.iter().map(comments_of_table)),
        Item::None => {}
    }
    comments
}

/// Those between the brackets of a list or an inline table.
pub(crate) fn comments_inside(value: &Value) -> String {
    match value {
        Value::Array(list) => list.iter().map(comments_with).collect::<String>() + &comments_in(Some(list.trailing())),
        Value::InlineTable(table) => {
            let fields = table.iter().filter_map(|(name, _)| table.get_key_value(name));
            let comments: String = fields.map(|(key, field)| comments_of_field(key, field)).collect();
            comments + &comments_in(Some(table.trailing()))
        }
        _ => String::new(),
    }
}

/// Of white space and comments.
pub(crate) fn text_of(space: Option<&RawString>) -> &str {
    space.and_then(RawString::as_str).unwrap_or("")
}

fn comments_of_table(table: &Table) -> String {
    let mut comments = comments_before(table.decor()) + &comments_in(table.decor().suffix());
    for (key, field) in table.iter().filter_map(|(name, _)| table.get_key_value(name)) {
        comments += &comments_of_field(key, field);
    }
    comments
}

fn comments_with(value: &Value) -> String {
    comments_before(value.decor()) + &comments_inside(value) + &comments_in(value.decor().suffix())
}

fn comments_before(decor: &Decor) -> String {
    comments_in(decor.prefix())
}

fn comments_in(space: Option<&RawString>) -> String {
    let comments = text_of(space).lines().map(str::trim).filter(|line| !line.is_empty());
    comments.map(|comment| format!("{comment}\n")).collect()
}
