// The hash that names a set of cards in a result's provenance, as the Python package works it out.

/** JSON as Python writes it, with sorted keys. */
function written(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  if (typeof value === "object" && value !== null) {
    const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
    return `{${entries.map(([key, item]) => `${written(key)}: ${written(item)}`).join(", ")}}`;
  }
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[\x80-\uffff]/g, escaped);
}

/** The first sixteen hex digits of SHA-256. The browser's own is missing from a page that is served by plain HTTP. */
function sha256(text: string): string {
  const primes: number[] = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);
  const fraction = (root: number) => ((root % 1) * 2 ** 32) | 0;
  const constants = primes.map((prime) => fraction(Math.cbrt(prime)));
  let state = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  const turn = (word: number, bits: number) => (word >>> bits) | (word << (32 - bits));

  const padded = new Uint8Array(Math.ceil((text.length + 9) / 64) * 64);
  padded.set(new TextEncoder().encode(text));
  padded[text.length] = 0x80;
  const message = new DataView(padded.buffer);
  message.setBigUint64(padded.length - 8, BigInt(text.length * 8));
  const words = new Int32Array(64);
  for (let block = 0; block < padded.length; block += 64) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      const [x, y] = i < 16 ? [0, 0] : [words[i - 15], words[i - 2]];
      const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
      words[i] = i < 16 ? message.getInt32(block + 4 * i) : words[i - 16] + words[i - 7] + mixed;
      const high =
        h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + constants[i] + words[i];
      const low = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(high + low) | 0, a, b, c, (d + high) | 0, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) | 0);
  }
  return state
    .slice(0, 2)
    .map((word) => (word >>> 0).toString(16).padStart(8, "0"))
    .join("");
}

export function hashOf(cards: unknown[]): string {
  return sha256(cards.map(written).sort().join("\n"));
}
