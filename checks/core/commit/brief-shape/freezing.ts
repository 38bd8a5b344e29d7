/** How a brief is put in force, as the end of a hint. */
export function howToFreeze(issue: number): string {
  return `save the brief as brief.md and have a principal run: vinaya issue brief ${issue} --body-file brief.md`;
}
