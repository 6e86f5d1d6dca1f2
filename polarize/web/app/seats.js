// Who plays in a study of the Solve screen.
import { spotWith } from "./board-picker.js";

/** @returns {string[]} In the order of play. */
export function seatsOf(study) {
  return study.all.mid ? ["oop", "mid", "ip"] : ["oop", "ip"];
}

/** @returns {string[] | undefined} Such as BB and BTN, where a table or a spot has told those. */
export function seatNames(start, study) {
  const { oop, mid, ip, seats } = study.all;
  const spot = mid ? null : start.spots[spotWith(start.spots, [oop, ip]) ?? ""];
  return seats?.split(",") ?? spot?.seats.map((seat) => seat.toUpperCase());
}
