import * as v from "valibot";
import { type ApiFailure, refused, type Speaker } from "../failures.js";
import { JOB_TOKEN } from "./token.js";

const sentences = v.union([v.string(), v.array(v.string())]);
const errorReply = v.object({
  message: v.optional(v.union([sentences, v.record(v.string(), sentences)]), []),
  error: v.optional(v.string()),
});

interface Refused {
  status: number;
  isWrite: boolean;
  data: unknown;
  project: string;
}

/** GitLab's refusal, as a cause and a cure. */
export function explain(
  doing: string,
  { status, isWrite, data, project }: Refused,
  speaker: Speaker,
): ApiFailure {
  const reply = v.safeParse(errorReply, data);
  const { message = [], error = undefined } = reply.success ? reply.output : {};
  const said =
    typeof message === "string" || Array.isArray(message)
      ? [message].flat()
      : Object.entries(message).map(([field, faults]) => `${field} ${[faults].flat().join(", ")}`);
  const scope = `the scope ${isWrite ? "api" : "read_api"}`;
  const role = `at least the role ${isWrite ? "Developer" : "Reporter"}`;
  return refused(doing, speaker, {
    status,
    isWrite,
    reasons: error === undefined ? said : [...said, error],
    repo: project,
    needs: status !== 403 ? undefined : error === "insufficient_scope" ? scope : role,
    cure: cureOf(status, project, speaker),
  });
}

function cureOf(status: number, project: string, { token, loginCure, apiUrl }: Speaker): string | undefined {
  if (token?.from === JOB_TOKEN && [401, 403, 404].includes(status)) {
    return `${JOB_TOKEN} can read merge requests and their comments, and little else. ${loginCure}`;
  }
  if (status === 405)
    return `If ${project} has moved, put its new path in the remote's URL, or in VINAYA_REPO.`;
  if (status < 400)
    return `${apiUrl} redirects elsewhere. Set GITLAB_API_URL to the address that it has now.`;
  return undefined;
}
