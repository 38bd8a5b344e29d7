import type { CodeHelp } from "../../../../checks/kit/index.js";

/** Why a request to GitHub or GitLab came to nothing. */
export const FORGE_CODES: Readonly<Record<string, CodeHelp>> = {
  "forge-none": {
    meaning: "Nothing says which forge, or which repository on it, this clone belongs to.",
    cure: "Point `origin` at it, or set the variable that the message names.",
  },
  "forge-denied": {
    meaning: "The forge got no token, or one that is wrong, expired or without the access needed.",
    cure: "Log in, or give the token what the message names. `vinaya doctor` tries it.",
  },
  "forge-rate-limited": {
    meaning: "The forge's rate limit is used up.",
    cure: "Wait as long as the message says. A token raises the limit.",
  },
  "forge-rejected": {
    meaning: "The forge understood the request, and refused or ignored it.",
    cure: "Correct what it objects to, and try again.",
  },
  "forge-truncated": {
    meaning: "A list is longer than the forge gives or Vinaya reads, and part of it would mislead.",
    cure: "Look at the whole list on the forge or in git.",
  },
  "forge-unreachable": {
    meaning: "The forge did not answer, failed, or sent something that its API would not.",
    cure: "Check the connection and the API's address. After a write, look on the forge before you repeat it.",
  },
  "pr-exists": {
    meaning: "The branch already has an open pull request.",
    cure: "Change that one with `vinaya pr edit`.",
  },
  "body-quick-action": {
    meaning: "A line of the text starts like a GitLab quick action, which GitLab might carry out.",
    cure: "Put it between backticks, or start the line with something else.",
  },
};
