// The HTML report. Its figures, charts and tables are in the HTML already; these modules add the texts.

import { drawCostliest } from "#report/costliest.js";
import { DocumentTable } from "#report/document-table.js";
import { connectKeys } from "#report/keys.js";
import { connectNavigation, goToAddress } from "#report/navigation.js";
import { connectSidebar } from "#report/sidebar.js";
import { connectTextPane } from "#report/text-pane.js";
import { connectToolbar } from "#report/toolbar.js";
import { view } from "#report/view.js";
import { byId } from "#shared/dom.js";

drawCostliest();
byId("documents", DocumentTable).show(view);

// First, because a text cannot be scrolled while it is hidden.
connectNavigation();
connectToolbar();
connectSidebar();
connectTextPane();
connectKeys();
goToAddress();
