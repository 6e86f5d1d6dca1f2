// Who plays in a study, and where their ranges came from.
import { el, fill } from "../parts/dom.js";
import { digest, withSetter } from "./address.js";

const IN_TURN = ["SB", "BB", "UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN"]; // after the flop
const PRESET_STACK = 100;

/** @returns {string[]} Those of the Solve screen, in the order of play. */
export function seatsOf(study) {
  return study.all.mid ? ["oop", "mid", "ip"] : ["oop", "ip"];
}

/**
 * A preset says whose it is. Any other range has the seat that the study knew before.
 * @param {string[]} keys Those of the study's ranges.
 * @returns {string[] | undefined} Such as BB and BTN, if all are known.
 */
export function seatNames(start, study, keys) {
  const told = study.all.seats?.split(",") ?? [];
  const names = keys.map((key, place) => {
    const preset = study.all[key].split("@")[0];
    if (start.presets.includes(preset)) return preset.split("-")[0].toUpperCase();
    return told.length === keys.length ? told[place] : "";
  });
  const isKnown = (name, place) => IN_TURN.includes(name) && names.indexOf(name) === place;
  return names.every(isKnown) ? names : undefined;
}

export function actsBefore(name, other) {
  return IN_TURN.indexOf(name) < IN_TURN.indexOf(other);
}

/** The same for Solve, where they must be in the order of play. At a table of two, BB is first. */
export function namesInTurn(start, study) {
  const names = seatNames(start, study, seatsOf(study));
  const isHeadsUp = names?.join() === "BB,SB" && !start.presets.includes(study.all.ip);
  const isInTurn = names?.every((name, place) => !place || actsBefore(names[place - 1], name));
  return isInTurn || isHeadsUp ? names : undefined;
}

/**
 * Return a third player for a preset spot with one raise: who also calls, and the pot that makes.
 * @param {string[]} ranges In any order.
 */
export function thirdCaller(start, ranges) {
  const isSet = ([, spot]) => String(spot.ranges.toSorted()) === String(ranges.toSorted());
  const [name = "", spot] = Object.entries(start.spots).find(isSet) ?? [];
  const [opener, , , raises] = name.split("-");
  const calls = ["bb", "btn", "sb"].map((seat) => [seat, `${seat}-call-vs-${opener}`]);
  const known = raises ? [] : calls.filter(([, range]) => start.presets.includes(range));
  const [seat, range] = known.find(([seat]) => !spot.seats.includes(seat)) ?? [];
  if (!range) return null;
  const blind = { sb: 0.5, bb: 1 }[seat] ?? 0;
  return { range, spot: name, pot: spot.pot + (PRESET_STACK - spot.stack) - blind };
}

/** Put presets in the order of play. */
export function inTurn(presets) {
  const turnOf = (preset) => IN_TURN.indexOf(preset.split("-")[0].toUpperCase());
  return presets.toSorted((one, other) => turnOf(one) - turnOf(other));
}

/** A study for the range editors, in which a preset that is painted over keeps its seat. */
export function keepingSeats(study, names) {
  return withSetter(study, (changes, how) =>
    study.set({ seats: names()?.join() ?? "", ...changes }, how),
  );
}

/** The part of a study that says where some ranges came from, and what to beware of in them. */
export function sentFrom(origin, caveat, ranges) {
  return { origin, caveat, sent: digest(ranges) };
}

/** That holds only as long as the ranges are the ones that were sent. */
export function originOf(study, keys) {
  const { origin = "", caveat = "", sent } = study.all;
  const isTheirs = sent === digest(keys.map((key) => study.all[key]));
  return isTheirs ? { origin, caveat } : { origin: "", caveat: "" };
}

export function originNote() {
  const root = el("p", { className: "origin", hidden: true });
  function show({ origin, caveat }) {
    root.hidden = !origin;
    fill(root, `The ranges are from ${origin}. `, caveat && el("b", {}, caveat));
  }
  return { root, show };
}
