/** `normalize`, in linear time. Sorting an endless run of combining marks is quadratic, so one is taken in pieces. */
export function composed(text: string, form: "NFC" | "NFKC" = "NFC"): string {
  if (!/\P{ASCII}/u.test(text)) return text;
  return text
    .split(/(\p{M}{30})/u)
    .map((piece) => piece.normalize(form))
    .join("");
}

/** The names that a typed path may have in a tree, since keyboards and file systems differ in how they write accents. */
export function spellings(path: string): string[] {
  return path.length > 4096 ? [] : [...new Set([path, path.normalize("NFC"), path.normalize("NFD")])];
}
