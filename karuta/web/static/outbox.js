// What people press goes out in order, and waits here, through a reload too, until karuta has it.

import { NoAnswer, Refusal, fill, h, request, t } from "./common.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 20_000; // a request that hangs for longer is sent again

/**
 * An item is { path, body, says }. `prepare` may complete one that is about to go, say by false that it need not, or
 * refuse it. `arrived` is given the answer, and `changed` is called whenever the queue has.
 */
export function outbox(name, { prepare, arrived, changed }) {
  const items = JSON.parse(sessionStorage[`outbox ${name}`] ?? "[]");
  const bar = h("div.outbox", { role: "status", hidden: true });
  const waiters = new Map();
  let running = false;
  document.body.append(bar);

  function show() {
    sessionStorage[`outbox ${name}`] = JSON.stringify(items);
    const [first] = items;
    bar.hidden = !first;
    bar.classList.toggle("refused", !!first?.refusal);
    const again = h("button", { onclick: () => run(Object.assign(first, { refusal: null, insisted: true })) }, t("Try again"));
    const discard = h("button", { onclick: () => run(settle(first)) }, t("Discard"));
    const waiting = first && t("Waiting to be saved ({count}): {what}", { count: items.length, what: first.says });
    fill(bar, h("span.grow", waiting, first?.refusal && [h("br"), first.refusal]), first?.refusal && [again, discard]);
    changed();
  }

  function settle(item) {
    if (items[0] === item) items.shift();
    waiters.get(item)?.();
    waiters.delete(item);
  }

  async function send(item) {
    try {
      if ((await prepare(item)) === false) return settle(item);
      sessionStorage[`outbox ${name}`] = JSON.stringify(items);
      const answer = await (await request(item.path, item.body, { signal: AbortSignal.timeout(PATIENCE_MS) })).json();
      settle(item);
      await arrived(item, answer);
    } catch (error) {
      if (error instanceof Refusal && !(error instanceof NoAnswer)) {
        // The page may only have been behind, which `prepare` can put right.
        item.refusal = item.refusedBefore && error.message;
        item.refusedBefore = true;
      } else if (items[0] === item) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      else throw error;
    }
  }

  async function run() {
    if (running) return show();
    running = true;
    try {
      show();
      while (items.length && !items[0].refusal) {
        await send(items[0]);
        show();
      }
    } finally {
      running = false;
    }
  }

  addEventListener("beforeunload", (event) => items.length && event.preventDefault());
  return {
    items,
    /** Sends what an earlier load of the page left. */
    resume: () => items.length > 0 && !running && !items[0].refusal && run(),
    add: (item) =>
      new Promise((resolve) => {
        waiters.set(item, resolve);
        items.push(item);
        run();
      }),
  };
}
