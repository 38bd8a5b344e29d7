/** The ways in which a name that looks like this one may be stored, starting with the one given. */
export function spellingsOf(name: string): string[] {
  return [...new Set([name, name.normalize("NFC"), name.normalize("NFD")])];
}
