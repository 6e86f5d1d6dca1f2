// Arrays of figures over the 1,326 combos, as the library sends them.
import { CLASS_COMBOS, COMBOS } from "./cards.js";

/** Read float32 numbers from base64. */
export function floats(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return new Float32Array(bytes.buffer);
}

/** Spread the figures of some combos over all of them. The rest are NaN. */
export function byCombo(packed, combos) {
  const all = new Float32Array(COMBOS.length).fill(Number.NaN);
  for (const [place, value] of floats(packed).entries()) all[combos[place]] = value;
  return all;
}

/** Average over the combos of a class that are dealt. */
export function classMean(cell, values, probability) {
  let [sum, total] = [0, 0];
  for (const combo of CLASS_COMBOS[cell].filter((one) => probability[one] > 0)) {
    sum += probability[combo] * values[combo];
    total += probability[combo];
  }
  return sum / total;
}

export function differ(combos, values, by) {
  const found = combos.map((combo) => values[combo]);
  return Math.max(...found) - Math.min(...found) > by;
}

/** Return a function that names a combo's kind of hand. */
export function kindNames({ codes, names }) {
  const all = floats(codes);
  return (combo) => names[all[combo]];
}
