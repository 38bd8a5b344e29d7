/** `normalize`, in linear time. Sorting an endless run of combining marks is quadratic, so one is taken in pieces. */
export function composed(text: string, form: "NFC" | "NFKC" = "NFC"): string {
  if (!/\P{ASCII}/u.test(text)) return text;
  return text
    .split(/(\p{M}{30})/u)
    .map((piece) => piece.normalize(form))
    .join("");
}
