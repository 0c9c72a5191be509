// Starts each part of the page. The parts meet only in the store.

import "./shell/shell";
import "./watch/watch";
import "./batch/batch";
import { startEdit } from "./edit/edit";

startEdit();
