// Tokens are hidden before text is cut or escaped, since afterwards they could no longer be recognised.
import { type Env, hideTokens } from "../system/env.js";
import { plain } from "./text.js";

/** A copy of plain data with no token in it. */
export function withoutTokens<T>(data: T, env: Env): T {
  return mapTexts(data, (text) => hideTokens(text, env));
}

/** The same, and with no control character or half of a surrogate pair either. */
export function forReaders<T>(data: T, env: Env): T {
  return mapTexts(data, (text) => hideTokens(plain(text).replace(/\p{Cs}/gu, "\uFFFD"), env));
}

function mapTexts<T>(data: T, change: (text: string) => string): T {
  return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === "string" ? change(value) : value)));
}
