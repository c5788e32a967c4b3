// The page of `corefkit annotate`.

import { connectChooser } from "#editor/chooser.js";
import { connectEdits } from "#editor/edits.js";
import { connectItems } from "#editor/items.js";
import { connectKeys } from "#editor/keys.js";
import { later } from "#editor/queue.js";
import { connectSelection } from "#editor/selection.js";
import { connectTextPane } from "#editor/text-pane.js";
import { connectToolbar, openDocument } from "#editor/toolbar.js";

connectToolbar();
connectTextPane();
connectItems();
connectSelection();
connectChooser();
connectEdits();
connectKeys();
later(() => openDocument(0));
