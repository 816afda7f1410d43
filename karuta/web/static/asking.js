// A round's doubts, each as a question with a button for each answer.

import { choosePoem } from "./chooser.js";
import { dialog, h, t } from "./common.js";

function replies(match, round, ask, actions, then = () => {}) {
  const press = ({ what, value, onset_s }) => {
    const decide = (chosen) => actions.decide({ onset_s: onset_s ?? round.onset_s }, what, chosen);
    then();
    if (value === null && ["poem", "missed"].includes(what)) choosePoem(decide, round.runners_up, match.verse ? "kimariji" : "poet");
    else decide(value);
  };
  const button = (reply) => h("button", { "data-key": `${ask.id} ${reply.says.text}`, onclick: () => press(reply) }, reply.says.text);
  return h("div.row.replies", ask.replies.map(button));
}

const article = ({ article }) => article && h("small.article", t("Article {article}", { article }));
export const sentence = (reason) => h("li", reason.text, article(reason));

/** `frames` gives what there is to look at for a doubt, if anything. */
export function doubts(match, round, actions, frames = () => null) {
  const asked = (ask) =>
    h(
      "div.ask",
      { role: "group", "aria-label": ask.question.text, "data-doubt": ask.id, class: !round.needs_review && ask !== round.contradiction && "settled" },
      h("p", h("strong", ask.question.text), " ", ask !== round.contradiction && ask.stakes.map(({ text }) => text).join(" ")),
      replies(match, round, ask, actions),
      ask.at_s.length > 0 && frames(ask),
      ask !== round.contradiction && h("small", ask.text, article(ask)),
    );
  // A match that was stored with no questions has them from its first decision on.
  const told = (doubt) => h("p.ask", { class: !round.needs_review && "settled" }, doubt.text, article(doubt));
  const all = [round.contradiction, ...round.doubts].filter((each) => each && each.id !== "entry"); // that has a pad of its own
  return all.length > 0 && h("div.doubts", all.map((each) => (each.question ? asked(each) : told(each))));
}

/** A correction does not fit the cards that were counted. */
export function askNow(match, round, actions) {
  const ask = round.contradiction;
  const box = dialog(
    t("Round {number}", round),
    h("p", h("strong", round.headline.text)),
    h("p", ask.question.text),
    replies(match, round, ask, actions, () => box.close()),
    h("small", t("If the camera was wrong, the count follows your ruling from here on. If the players settled it so, the count stays, and the record says both.")),
  );
  box.classList.add("contradiction");
}
