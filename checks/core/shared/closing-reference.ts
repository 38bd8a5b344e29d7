import { anchored, type Body, closedIn, isCode } from "../../formats/body/index.js";

/** Tells a reference that is absent from one that stands where it does not count. */
export function missingClosingReference(
  body: Body,
  name: string,
  issue: number | undefined,
): { message: string; hint: string } {
  const region = anchored(body, "CLOSES");
  const inCode = (region ?? body.lines).some(
    (line) => closedIn(isCode(line) ? line.text : line.prose).length > 0,
  );
  const where = region === undefined ? "" : " between the CLOSES markers";
  return {
    message: inCode
      ? `The ${name} has a closing reference only in code, where it closes nothing.`
      : `The ${name} has no closing reference${where}, which a task branch needs.`,
    hint: `Add the line \`Closes #${issue ?? "<Issue number>"}\` to the ${name}${where}, without backticks and outside any code block.`,
  };
}
