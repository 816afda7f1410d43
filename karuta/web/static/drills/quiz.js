// The kimariji quiz. The clock runs only while a card waits for its answer.

import { $, clock, fill, h, poems, t } from "../common.js";
import { INITIALS, beginning, chip, torifuda, watched } from "./common.js";
import { showResult } from "./result.js";

export function quiz(questions, options) {
  const { signal, inSight, leave } = options;
  const [turns, read] = [[], new Set()];
  const [count, time, stage] = [h("span.place"), h("span.clock"), h("div.stack.asking")];
  let since = null;
  const tick = () => (time.textContent = clock(turns.reduce((sum, turn) => sum + turn.seconds, since === null ? 0 : watched() - since)));
  const ticking = setInterval(tick, 100);
  const allRead = () => inSight && h("p.chips.read", h("small", t("Cards already read")), INITIALS.flatMap(beginning).filter((poem) => read.has(poem)).map((poem) => chip(poem)));

  function show(...children) {
    fill(stage, children);
    stage.querySelector(".primary")?.focus({ preventScroll: true });
  }

  function tell() {
    const question = questions[turns.length];
    if (!question) {
      clearInterval(ticking);
      return showResult("quiz", t("Kimariji quiz"), turns, options);
    }
    count.textContent = `${turns.length + 1} / ${questions.length}`;
    question.read.forEach((poem) => read.add(poem));
    const card = (poem) => h("figure", torifuda(poem), h("strong", { lang: "ja" }, poems[poem].kimariji));
    show(h("h2", t("These are read. Remember them.")), h("div.told", question.read.map(card)), h("button.primary.big", { onclick: () => ask(question) }, t("To the question")), allRead());
  }

  function ask(question) {
    const option = (words) => h("button.big", { lang: "ja", onclick: () => answer(question, words) }, words);
    show(h("h2", t("What is its kimariji now?")), torifuda(question.poem), h("div.answers", question.options.map(option)), allRead());
    since = watched();
  }

  function answer({ poem, answer, why, touched }, given) {
    turns.push({ poem, answer, seconds: watched() - since, missed: given !== answer });
    since = null;
    const family = beginning(poems[poem].kimariji[0]).map((other) => chip(other, other === poem ? "asked" : read.has(other) && "gone"));
    const fault = touched ? t("In a match you touched {card} when this was read.", { card: poems[touched].kimariji }) : t("In a match you faulted when this was read.");
    read.add(poem);
    show(
      h("h2.verdict", { role: "status", class: given !== answer && "wrong" }, given === answer ? `○ ${t("Right!")}` : `× ${t("You chose {answer}", { answer: given })}`),
      h("div.answer", torifuda(poem), h("div", h("strong", { lang: "ja" }, answer), answer !== poems[poem].kimariji && h("small", t("At first it was {kimariji}.", { kimariji: poems[poem].kimariji })))),
      why && h("p.notice", why === "fault" ? fault : t("You missed this one last time.")),
      h("p.chips", family),
      h("small", t("Those struck out have been read. From now on, so has this one.")),
      h("button.primary.big", { onclick: tell }, turns.length < questions.length ? t("Next card") : t("See the result")),
    );
  }

  signal.addEventListener("abort", () => clearInterval(ticking));
  fill($("#drill"), h("div.gauges", count, time, h("button.quiet", { onclick: leave }, t("Give up"))), stage);
  tick();
  tell();
}
