// Changes to a live match. Each names the match that is on show, so that it cannot land on another.

import { api } from "./common.js";
import { base } from "./place.js";
import { live } from "./live-state.js";

export const post = (path, body = {}) => api(`${base}/api/live/${path}`, { ...body, match: live.state.id });
