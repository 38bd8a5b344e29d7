interface CoAuthor {
  name: string;
  email: string;
}

const ALIASES = new Map([
  ["codex", "Codex <codex@openai.com>"],
  ["claude", "claude[bot] <209825114+claude[bot]@users.noreply.github.com>"],
]);

/** The `Name <email>` that an alias stands for. Any other text is itself. */
export function spellOutCoAuthor(given: string): string {
  return ALIASES.get(given.trim().toLowerCase()) ?? given.trim();
}

/** The address comes in lower case. */
export function parseCoAuthor(value: string): CoAuthor | undefined {
  const [, name, email] = /^([^<>\s][^<>\n]*) <([^<>\s@]+@[^<>\s@]+)>$/.exec(value) ?? [];
  return name === undefined || email === undefined
    ? undefined
    : { name: name.trim(), email: email.toLowerCase() };
}
