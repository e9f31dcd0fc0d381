// Ratcliff and Obershelp's measure of likeness, so that suggestions are those that Python's difflib makes.

/** The letters in the longest run that two texts share, and likewise in what lies on each side of it. */
function shared(a: string, b: string): number {
  let [length, inA, inB] = [0, 0, 0];
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < b.length; j++) {
      let run = 0;
      while (i + run < a.length && a[i + run] === b[j + run]) run++;
      if (run > length) [length, inA, inB] = [run, i, j];
    }
  }
  if (!length) return 0;
  return (
    length + shared(a.slice(0, inA), b.slice(0, inB)) + shared(a.slice(inA + length), b.slice(inB + length))
  );
}

/** Up to `most` of the candidates that are like the word, likest first. */
export function closeMatches(word: string, candidates: Iterable<string>, cutoff = 0.6, most = 3): string[] {
  return [...candidates]
    .map((text) => ({ text, likeness: (2 * shared(text, word)) / (text.length + word.length) }))
    .filter(({ likeness }) => likeness >= cutoff)
    .sort((a, b) => b.likeness - a.likeness || (a.text < b.text ? 1 : -1))
    .slice(0, most)
    .map(({ text }) => text);
}
