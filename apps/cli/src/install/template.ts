/** Fills each `@NAME@` in one pass, so that a value is never taken for a placeholder. */
export function fill(template: string, values: Readonly<Record<string, string>>): string {
  return template.replace(/@([A-Z]+)@/g, (placeholder, name: string) => values[name] ?? placeholder);
}
