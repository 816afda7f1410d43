// What the parts of the live page share.

import { matchActions } from "./deciding.js";
import { base } from "./place.js";

export const live = { state: null, match: null, show: () => {} };

export const actions = matchActions(`${base}/api/match`, {
  get match() {
    return live.match;
  },
  changed(match, onset, item) {
    live.match = match ?? live.match;
    if (item?.body.what === "round") live.turnTo?.(onset);
    live.show();
  },
  holds: () => !live.state.ended,
});
