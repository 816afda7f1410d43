// What the parts of the live page share.

import { matchActions } from "./widgets.js";

export const live = { state: null, match: null, show: () => {} };

export const actions = matchActions("/api/match", (match) => {
  live.match = match;
  live.show();
});
