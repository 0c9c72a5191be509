// Starts the frame of the page. It is imported before any part, so that it can tell of a part that fails as it starts.

import { startState } from "./state";
import { startTabs } from "./tabs";
import { startTheme } from "./theme";

startState();
startTheme();
startTabs();
