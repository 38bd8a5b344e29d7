import { sameName } from "../../../../../checks/formats/names.js";
import { ok } from "../../../../../checks/kit/outcome.js";
import type { Witness } from "../doubt.js";
import type { Api } from "./api.js";
import type { Reads } from "./reads.js";
import * as shapes from "./shapes.js";

export function githubWitness(api: Api, reads: Reads): Witness {
  return {
    host: api.site.host,
    async whoWrites() {
      const viewer = await reads.viewer();
      if (viewer.ok)
        return ok({ login: viewer.value, wrote: (author = "") => sameName(author, viewer.value) });
      // A token of Actions or of an App may not ask who it is, and writes as some `name[bot]`.
      return viewer.status === 403 ? ok({ wrote: (author = "") => author.endsWith("[bot]") }) : viewer;
    },
    async date() {
      let date: string | undefined;
      await api.one("read the time", shapes.repository, async (rest) => {
        const reply = await rest.repos.get({ ...api.site.target });
        date = reply.headers.date;
        return reply;
      });
      return date;
    },
  };
}
