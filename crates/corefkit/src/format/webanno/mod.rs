//! WebAnno and INCEpTION TSV 3: a row for each token, and columns for each layer.
//!
//! The header declares layers of spans (`T_SP`), chains (`T_CH`) and relations (`T_RL`), each with its features. A row
//! has the token's address, its offsets and its word, and then a cell for each feature, with tabs between them:
//!
//! ```text
//! #FORMAT=WebAnno TSV 3.3
//! #T_SP=webanno.custom.Referent|entity
//! #T_RL=webanno.custom.Coref|type|BT_webanno.custom.Referent
//!
//! #Text=The fox hid its cubs
//! 1-1    0-3      The     animal[1]              ana    1-4[2_1]
//! 1-2    4-7      fox     animal[1]              _      _
//! 1-3    8-11     hid     _                      _      _
//! 1-4    12-15    its     animal[2]|animal[3]    _      _
//! 1-5    16-20    cubs    animal[3]              _      _
//! ```
//!
//! `[1]` ties the rows of one span together, and `|` stacks the spans on one token. `1-4[2_1]` is a relation from span
//! 2, which begins in row `1-4`, to span 1. In a chain layer, `*->3-2` is the second mention of chain 3.

mod annotation;
mod cells;
pub(super) mod conventions;
pub(super) mod cutting;
mod header;
mod lines;
mod markables;
mod relations;
mod rows;
mod token;

use super::{ReadContext, layer_choice};
use crate::model::{Document, Draft, Name};
use crate::source::Source;
use crate::{Log, Result};
use header::Header;

pub(super) fn recognises(source: &Source) -> bool {
    source.text().trim_start().starts_with("#FORMAT=WebAnno TSV 3")
}

pub(super) fn read(context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let source = context.source;
    let header = Header::parse(source)?;
    let (layer, layering) = layer_choice::choose(&header.possible_layers(source), context.options);
    let (text, graph) = rows::read(context, &header, layer, log)?;
    let draft = Draft { place: source.place(1), ..Draft::new(Name::default(), text) };
    let mut document = graph.finish(draft, log)?;
    document.provenance.layering = layering;
    Ok(vec![document])
}
