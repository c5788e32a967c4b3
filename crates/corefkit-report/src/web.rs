//! The style sheets and modules in `web`, embedded in the binary for the report and the editor.
//!
//! A page has to be one file, but its modules import each other by name. So it gets an import map, in which a name
//! such as `#shared/dom.js` stands for a `data:` URL that holds the module.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use sha2::{Digest, Sha256};

struct File {
    /// From `web`.
    path: &'static str,
    text: &'static str,
}

macro_rules! embed {
    ($($path:literal,)+) => {
        &[$(File { path: $path, text: include_str!(concat!("../../../web/", $path)) }),+]
    };
}

/// What every page has. Here and below, style sheets apply in the order of their list.
const BASE: &[File] =
    embed!["shared/tokens.css", "shared/base.css", "shared/dom.js", "shared/store.js", "shared/wording.js",];

const REPORT: &[File] = embed![
    "report/colours.css",
    "report/layout.css",
    "report/text-view.css",
    "report/summary.css",
    "report/charts.css",
    "report/tables.css",
    "report/sidebar.css",
    "report/address.js",
    "report/costliest.js",
    "report/document-table.js",
    "report/flow-chart.js",
    "report/flow-layout.js",
    "report/keys.js",
    "report/main.js",
    "report/navigation.js",
    "report/rows.js",
    "report/sidebar.js",
    "report/sides.js",
    "report/span.js",
    "report/state.js",
    "report/text-pane.js",
    "report/text-row.js",
    "report/text-view.js",
    "report/toolbar.js",
    "report/view.js",
    "report/wording.js",
    "report/words.js",
];

const EDITOR: &[File] = embed![
    "editor/styles/frame.css",
    "editor/styles/controls.css",
    "editor/styles/text.css",
    "editor/styles/lists.css",
    "editor/styles/panel.css",
    "editor/styles/dialogs.css",
    "editor/styles/gold.css",
    "editor/actions/changes.js",
    "editor/actions/choices.js",
    "editor/actions/documents.js",
    "editor/actions/loading.js",
    "editor/actions/mentions.js",
    "editor/actions/questions.js",
    "editor/actions/review.js",
    "editor/actions/route.js",
    "editor/actions/selecting.js",
    "editor/commands.js",
    "editor/gold/answering.js",
    "editor/gold/card.js",
    "editor/gold/columns.js",
    "editor/gold/commands.js",
    "editor/gold/excerpt.js",
    "editor/gold/going.js",
    "editor/gold/group-dialog.js",
    "editor/gold/groups-tab.js",
    "editor/gold/item-list.js",
    "editor/gold/items-tab.js",
    "editor/gold/overview.js",
    "editor/keys.js",
    "editor/main.js",
    "editor/model/annotation.js",
    "editor/model/finding.js",
    "editor/model/passages.js",
    "editor/model/prose.js",
    "editor/panel/details.js",
    "editor/panel/panel.js",
    "editor/panel/question.js",
    "editor/panel/welcome.js",
    "editor/parts/banners.js",
    "editor/parts/buttons.js",
    "editor/parts/document-list.js",
    "editor/parts/frames.js",
    "editor/parts/help.js",
    "editor/parts/key-names.js",
    "editor/parts/labels.js",
    "editor/parts/long-list.js",
    "editor/parts/toolbar.js",
    "editor/parts/typing.js",
    "editor/queue.js",
    "editor/server.js",
    "editor/side/entities.js",
    "editor/side/entity-page.js",
    "editor/side/history.js",
    "editor/side/passage-list.js",
    "editor/side/review.js",
    "editor/side/search.js",
    "editor/side/tabs.js",
    "editor/state.js",
    "editor/text/handles.js",
    "editor/text/highlights.js",
    "editor/text/paragraph.js",
    "editor/text/pointer.js",
    "editor/text/points.js",
    "editor/text/prose-view.js",
    "editor/text/strip.js",
];

/// What a page needs of `web`: some files in `shared`, and those in its own folder.
pub struct Assets {
    /// The elements for the page's `<head>`. They run its `main.js` once the page has been read.
    pub head: String,
    /// A Content-Security-Policy under which those work, and nothing is loaded from a file or the network.
    pub policy: String,
}

impl Assets {
    /// Of the page in this folder of `web`, which must be `report` or `editor`.
    pub fn of_page(folder: &str) -> Self {
        let lists: &[&[File]] = match folder {
            "report" => &[BASE, REPORT],
            "editor" => &[BASE, EDITOR],
            _ => unreachable!("there is no page in `web/{folder}`"),
        };
        let mut style = String::new();
        let mut imports = BTreeMap::new();
        for file in lists.iter().copied().flatten() {
            if file.path.ends_with(".css") {
                style.push_str(file.text);
            } else {
                imports.insert(format!("#{}", file.path), data_url(file));
            }
        }
        let import_map = serde_json::json!({ "imports": imports }).to_string();
        let start = format!(r##"import "#{folder}/main.js";"##);
        let head = [
            format!("<style>{style}</style>"),
            format!(r#"<script type="importmap">{import_map}</script>"#),
            format!(r#"<script type="module">{start}</script>"#),
        ];
        let policy = [
            "default-src 'none'",
            // `data:` allows any script at such a URL, not just these modules. So the policy would not stop a script
            // element that got into the page: only escaping does. The hashes allow the two inline scripts without
            // `'unsafe-inline'`, which would also allow attributes such as `onclick`, and `javascript:` links.
            &format!("script-src data: {} {}", hash_source(&import_map), hash_source(&start)),
            // Charts and tables are sized and aligned by `style` attributes.
            "style-src 'unsafe-inline'",
            // The empty icon, without which a browser asks for one.
            "img-src data:",
            "base-uri 'none'",
            "form-action 'none'",
            // No script may turn a string into HTML.
            "require-trusted-types-for 'script'",
        ];
        Self { head: head.join("\n"), policy: policy.join("; ") }
    }
}

fn data_url(module: &File) -> String {
    // The last line gives the module its name in a browser's debugger.
    let text = format!("{}//# sourceURL={}\n", module.text, module.path);
    format!("data:text/javascript;base64,{}", BASE64.encode(text))
}

/// How a policy allows the inline script with just this text.
fn hash_source(script: &str) -> String {
    format!("'sha256-{}'", BASE64.encode(Sha256::digest(script)))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::{BASE, EDITOR, REPORT};

    #[test]
    fn every_style_sheet_and_module_is_embedded_once() {
        let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web");
        let walk = walkdir::WalkDir::new(&web).into_iter().filter_entry(|entry| entry.file_name() != "node_modules");
        let mut on_disk = Vec::new();
        for entry in walk {
            let path = entry.unwrap().into_path();
            if path.extension().is_some_and(|extension| extension == "js" || extension == "css") {
                on_disk.push(path.strip_prefix(&web).unwrap().to_owned());
            }
        }
        let files = [BASE, REPORT, EDITOR].into_iter().flatten();
        let mut embedded: Vec<&Path> = files.map(|file| Path::new(file.path)).collect();
        on_disk.sort();
        embedded.sort();
        assert_eq!(embedded, on_disk);
    }
}
