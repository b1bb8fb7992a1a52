export function percent(share, decimals = significantDecimals(share)) {
  return `${(100 * share).toFixed(decimals)}%`;
}

/** Enough for two significant digits of a small share, and for a large one not to read 100%. */
function significantDecimals(share) {
  const place = (part) => -Math.floor(Math.log10(Number((100 * part).toPrecision(2))));
  if (!(share > 0 && share < 1)) return 1;
  return Math.min(Math.max(1, place(share) + 1, share >= 0.9995 ? place(1 - share) : 0), 10);
}

/** A confidence, which comes in hundredths or is 0.999. */
export function sureness(confidence) {
  return percent(confidence, confidence > 0.99 ? 1 : 0);
}

export function fixed(number, decimals = 1) {
  return number.toFixed(decimals).replace("-", "−");
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** Round numbers, about `count` of them, that reach from `low` to `high` or beyond. */
export function ticks(low, high, count = 4) {
  const rough = (high - low || 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough * 0.7);
  const first = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step) - first + 1, 2);
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}
