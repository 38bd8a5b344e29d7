// Forges compare labels and logins without regard to case.

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export const hasName = (names: readonly string[], name: string): boolean =>
  names.some((other) => sameName(other, name));
