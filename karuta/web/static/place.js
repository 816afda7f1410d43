// Where a page that taps or judges live is. Its routes are under its own address, which for a command is the root.

import { $, h, t } from "./common.js";

export const base = location.pathname.replace(/\/$/, "");
export const mat = base.match(/^\/mats\/(\d+)\//)?.[1] ?? null;
export const withMat = (title) => (mat ? t("Mat {number}", { number: mat }) : title);
export const wayBack = () => h("a.button.primary.way-back", { href: `/mats/${mat}` }, t("Back to the mat's page"));

if (base) {
  const [href, label] = mat ? [`/mats/${mat}`, t("Back to the mat's page")] : ["/", t("Library")];
  $("header.bar").prepend(h("a.button", { href, "aria-label": label, title: label }, "←"));
}
