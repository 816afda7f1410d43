// Which poems fit what has been typed so far. It asks karuta nothing, so it keeps up on a slow connection.

import { kanji, spellings } from "./common.js";

const ROWS = { "": "あいうえお", k: "かきくけこ", s: "さしすせそ", t: "たちつてと", n: "なにぬねの", h: "はひふへほ", m: "まみむめも", y: "や-ゆ-よ", r: "らりるれろ", w: "わゐ-ゑを" };
const SMALL = { ぁ: "a", ぃ: "i", ぅ: "u", ぇ: "e", ぉ: "o", ゃ: "ya", ゅ: "yu", ょ: "yo", っ: "" };
const LETTERS = { ...SMALL, ん: "n" };
for (const [consonant, row] of Object.entries(ROWS)) [...row].forEach((kana, n) => (LETTERS[kana] = consonant + "aiueo"[n]));
const VOICED = { g: "k", z: "s", d: "t", b: "h", p: "h" };
const NUMBER = /^(?:no|第)?(\d+)[番首]?$/;
const KANJI = /\p{Script=Han}/u;
const WITHIN = 3; // syllables. Fewer are in the middle of too many verses to mean one
const MOST_READINGS = 500;

/** In hiragana and small letters, without spaces or signs. */
const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/([aiueo])[\u0302\u0304]/g, "$1$1")
    .replace(/[^\p{L}\p{N}\u3099\u309a]|ー/gu, "")
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60))
    .replace(/(.)[ゝヽ々]/gu, "$1$1");

/** Kana, Hepburn and the spellings of a keyboard all come out as the same letters. ぐ and gu are "ku. */
const voiced = (text) =>
  plain(text)
    .replace(/ts(?=u|$)/g, "t")
    .replace(/(sh|ch|j)(?=[auo])/g, "$1y")
    .replace(/sh|ch?|j|f/g, (letters) => ({ s: "s", c: "t", j: "z", f: "h" })[letters[0]])
    .replace(/m(?=[bpm])/g, "n")
    .replace(/([kgszdthbpmr])y/g, "$1iy")
    .replace(/[gzdbp]/g, (letter) => `"${VOICED[letter]}`)
    .replace(/([ぁ-ん])([\u3099\u309a])?/g, (_, kana, mark) => (mark ? '"' : "") + (LETTERS[kana] ?? kana))
    .replace(/w(?=[ieo])/g, "");

/** Without voicing, as on the cards. */
const sound = (text) => voiced(text).replaceAll('"', "");

/** Also without long vowels and doubled letters, and with ぢ as じ and づ as ず. */
const loosely = (text) => sound(text).replace(/t(?=[iu])/g, "s").replace(/ou/g, "o").replace(/niy/g, "ny").replace(/([a-z])\1+/g, "$1");

/** With a mark before each syllable, so that あき is not found in かき. */
const bySyllable = (fold) => (text) => fold(text).replace(/[^\Waiueo]?[aiueo]|./gu, "·$&");

const [EXACT, ...FOLDS] = [voiced, sound, loosely].map(bySyllable).map((fold) => ({ fold, keys: new Map() }));

function keysOf(poem, { fold, keys }) {
  if (!keys.has(poem)) {
    const { upper, lower, spoken_lower, poet } = spellings[poem.number];
    const lowers = [poem.lower_kana, spoken_lower, lower];
    const uppers = [poem.spoken, poem.upper_kana, upper].map((verse, n) => verse + [spoken_lower, poem.lower_kana, lower][n]);
    keys.set(poem, { uppers: uppers.map(fold), lowers: lowers.map(fold), poets: [poem.poet, ...poet].map(fold) });
  }
  return keys.get(poem);
}

/** Editions differ in what they write in kanji, so each kanji of a poem's opening is tried as it is read there. */
function readings(typed) {
  const longer = (starts, letter) => starts.flatMap((start) => (kanji[letter] ?? [letter]).map((reading) => start + reading)).slice(0, MOST_READINGS);
  return KANJI.test(typed) ? [...typed].reduce(longer, [""]) : [];
}

/** Those of `poems` that fit, the best first, and otherwise in their order. */
export function poemsFitting(typed, poems, poetsFirst) {
  const text = plain(typed);
  const number = NUMBER.exec(text)?.[1];
  if (number) return poems.filter((poem) => poem.number === Number(number));
  if (!text) return poems;
  // おく and おぐ are two kimariji.
  const exact = EXACT.fold(text);
  const found = poems.filter((poem) => keysOf(poem, EXACT)[poetsFirst ? "poets" : "uppers"].some((key) => key.startsWith(exact)));
  for (const folding of FOLDS) {
    const [wanted, read] = [folding.fold(text), readings(text).map(folding.fold)];
    const where = (field, fits) => poems.filter((poem) => keysOf(poem, folding)[field].some(fits));
    const begun = (field) => where(field, (key) => key.startsWith(wanted));
    const within = (field, least) => (KANJI.test(text) || wanted.split("·").length > least ? where(field, (key) => key.includes(wanted)) : []);
    const verses = [begun("uppers"), begun("lowers")];
    const poets = [begun("poets"), within("poets", WITHIN - 1)];
    const respelt = where("uppers", (key) => read.some((reading) => key.startsWith(reading)));
    found.push(...(poetsFirst ? [poets, verses] : [verses, poets]).flat(2), ...within("uppers", WITHIN));
    if (!found.length || text.length > 1) found.push(...respelt);
    if (respelt.length || [...verses, poets[0]].flat().length) break;
  }
  return [...new Set(found)];
}
