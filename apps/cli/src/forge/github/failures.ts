import * as v from "valibot";
import { type ApiFailure, notTheApi, refused, type Speaker, type Token, unanswered } from "../failures.js";
import { Unanswered } from "../transport.js";
import type { Site } from "./site.js";

const text = v.optional(v.string());
const errorReply = v.object({
  message: v.string(),
  errors: v.optional(
    v.array(v.union([v.string(), v.object({ message: text, field: text, code: text })])),
    [],
  ),
});

interface RequestError {
  cause?: unknown;
  request?: { method: string };
  response?: { status: number; headers: Record<string, string | undefined>; data: unknown };
}

export function speakerOf(site: Site, token: Token | undefined): Speaker {
  return { product: "GitHub", host: site.host, apiUrl: site.apiUrl, token, loginCure: loginCure(site) };
}

/** What Octokit threw, as a cause and a cure. */
export function explain(error: unknown, doing: string, site: Site, speaker: Speaker): ApiFailure {
  const { cause, request, response } = error as RequestError;
  if (cause instanceof Unanswered) return unanswered(doing, cause, speaker);
  if (response === undefined) return notTheApi(doing, speaker);
  const { status, headers, data } = response;
  const permissions = headers["x-accepted-github-permissions"];
  return refused(doing, speaker, {
    status,
    isWrite: request?.method !== "GET",
    reasons: reasonsIn(data),
    repo: `${site.target.owner}/${site.target.repo}`,
    needs: permissions ? `this permission: ${permissions}` : undefined,
  });
}

function loginCure({ host, tokenVariables: [variable] }: Site): string {
  return `${variable === undefined ? "Run" : `Set ${variable}, or run`} \`gh auth login --hostname ${host}\`.`;
}

function reasonsIn(data: unknown): string[] {
  const reply = v.safeParse(errorReply, data);
  if (!reply.success) return [];
  const details = reply.output.errors.map((error) =>
    typeof error === "string"
      ? error
      : (error.message ?? [error.field, error.code].filter(Boolean).join(" ")),
  );
  return [reply.output.message, ...details];
}
