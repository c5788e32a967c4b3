// The page of `corefkit annotate`.

import { connectChooser } from "#adjudication/chooser.js";
import { connectEdits } from "#adjudication/edits.js";
import { connectItems } from "#adjudication/items.js";
import { connectKeys } from "#adjudication/keys.js";
import { later } from "#adjudication/queue.js";
import { connectSelection } from "#adjudication/selection.js";
import { connectTextPane } from "#adjudication/text-pane.js";
import { connectToolbar, openDocument } from "#adjudication/toolbar.js";

connectToolbar();
connectTextPane();
connectItems();
connectSelection();
connectChooser();
connectEdits();
connectKeys();
later(() => openDocument(0));
