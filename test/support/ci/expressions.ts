const TOKEN = /\s*('(?:[^']|'')*'|[\w.-]+|[=!]=|&&|\|\||[(),!])/gy;

/** The part of GitHub's expression language that the workflows use. */
export function evaluate(expression, contexts) {
  const lookUp = (path) => path.split(".").reduce((outer, key) => outer?.[key], contexts) ?? null;
  const contains = (text, part) => (text ?? "").toLowerCase().includes(part.toLowerCase());
  const source = expression.trim().replace(TOKEN, (_, token) => {
    if (token.startsWith("'")) return JSON.stringify(token.slice(1, -1).replaceAll("''", "'"));
    return /^[a-z]/.test(token) && !["contains", "always"].includes(token) ? `lookUp("${token}")` : token;
  });
  return new Function("lookUp", "contains", "always", `return ${source};`)(lookUp, contains, () => true);
}

/** A text with its expressions worked out, or a mapping of such texts. */
export function interpolate(value, contexts) {
  if (typeof value === "object")
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [key, interpolate(inner, contexts)]),
    );
  return String(value).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, contexts) ?? "");
}

/** Whether a job or step starts. Unless it says `always()`, all before it must have gone well. */
export function starts({ if: condition }, wentWell, contexts) {
  if (condition === undefined) return wentWell;
  return (wentWell || condition.includes("always()")) && Boolean(evaluate(condition, contexts));
}
