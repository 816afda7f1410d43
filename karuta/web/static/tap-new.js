// Leaving the match that is being tapped, for a new one or for an earlier one.

import { api, dialog, fill, h, t } from "./common.js";
import { base } from "./place.js";
import { seatClass } from "./widgets.js";

/** The same game and seats, for other players. */
export function likewise({ id, game, players }) {
  const teams = [...new Set(players.map(({ team }) => team))];
  return api(`${base}/api/tap/new`, { match: id, game, players: teams.map((each) => players.filter(({ team }) => team === each).length).join("/") });
}

/** `begun` is given the state of the match that was chosen. */
export async function askForMatch(match, begun) {
  const [games, others] = await Promise.all([api(`${base}/api/tap/games`), api(`${base}/api/tap/others`)]);
  const [seats, status] = [h("div.stack"), h("div", { role: "status" })];
  const choose = () => {
    const { seating } = games.find(({ name }) => name === chooser.value);
    const names = chooser.value === match.game ? match.players.map(({ name }) => name ?? "") : [];
    const seat = (_, n) => {
      const letter = String.fromCharCode("A".charCodeAt(0) + n);
      const input = h("input.grow", { name: "name", value: names[n], maxlength: 200, placeholder: t("Name") });
      return h("label.row", h("span.seat", { class: seatClass(letter) }, letter), input);
    };
    const placeholder = seating.teams ? t("Aoi, Ren / Mio, Sora") : t("Aoi, Ren, Mio");
    const listed = h("label.stack", t("The players' names, or how many play"), h("input", { name: "players", placeholder, value: names.some(Boolean) && listOf(match) }));
    fill(seats, seating.fewest === seating.most ? Array.from({ length: seating.most }, seat) : listed);
  };
  const option = ({ name, title }) => h("option", { value: name, selected: name === match.game }, title);
  const chooser = h("select", { onchange: choose, "aria-label": t("Game") }, games.map(option));
  const go = async (path, body) => {
    try {
      begun(await api(path, body));
      box.close();
    } catch (error) {
      fill(status, h("p.notice.error", error.message));
    }
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = new FormData(event.target);
    go(`${base}/api/tap/new`, { match: match.id, game: chooser.value, players: typed.get("players")?.trim() ?? typed.getAll("name") });
  };
  const running = match.rounds.length > 0 && !(match.match_over ?? match.winners.length);
  const earlier = ({ id, title, score }) => h("button.earlier", { onclick: () => go(`${base}/api/tap/back`, { id }) }, h("bdi", `${title}: ${score}`));
  const box = dialog(
    t("New match"),
    running && h("p.notice", t("This match is not over. Leave it? It stays saved, and you can go back to it from here.")),
    h("form.stack", { onsubmit }, chooser, seats, status, h("button.primary", running ? t("Leave it, and begin") : t("Begin"))),
    others.length > 0 && [h("h3", t("Go back to an earlier match")), others.map(earlier)],
  );
  choose();
}

/** The names as they are typed. */
function listOf({ players }) {
  const teams = [...new Set(players.map(({ team }) => team))];
  return teams.map((team) => players.filter((each) => each.team === team).map(({ name, side }) => name || side).join(", ")).join(" / ");
}
