// Figures, written just as the terminal writes them.

const GROUPED = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });

export function isKnown(value) {
  return value !== null && value !== undefined && !Number.isNaN(value);
}

/** An exact half goes to the even digit, as in Python and not as in toFixed. */
export function fixed(value, digits) {
  if (!isKnown(value)) return "-";
  const exact = Math.abs(value).toFixed(digits + 25);
  const roundsDown = /[02468]\.?50{24}$/.test(exact);
  const text = roundsDown ? exact.slice(0, digits ? -25 : -26) : Math.abs(value).toFixed(digits);
  return value < 0 && Number(text) ? `-${text}` : text;
}

export function percent(share, digits = 1) {
  return isKnown(share) ? `${fixed(100 * share, digits)}%` : "-";
}

export function signed(value, digits = 1) {
  const text = fixed(value, digits);
  return text.startsWith("-") ? text : `+${text}`;
}

export function amount(value) {
  if (!isKnown(value)) return "-";
  const isTiny = value > 0 && value < 0.01;
  return isTiny ? String(Number(value.toPrecision(2))) : GROUPED.format(Number(fixed(value, 2)));
}

export function grouped(count) {
  return GROUPED.format(count);
}

export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {Record<string, (value: any) => string>} By the `form` of a table's column. */
export const FORMS = {
  percent,
  amount,
  chance: (share) => percent(share, 2),
  whole: (share) => percent(share, 0),
  index: (value) => fixed(value, 3),
  tenths: (value) => fixed(value, 1),
  gain: (value) => (Math.abs(value) < 0.05 ? "0.0" : signed(value)),
  bb: (value) => fixed(value, 2),
  fine: (value) => fixed(value, 4),
  hundredfold: (value) => fixed(100 * value, 2),
  flag: (value) => (value ? "yes" : "no"),
};
