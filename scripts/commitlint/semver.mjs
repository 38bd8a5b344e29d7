// The one function of semver that commitlint calls. Loading it builds some 90 patterns, so that waits for a version.
export default {
  valid: (text) =>
    /^\s*v?\d/.test(text) ? require("../../node_modules/semver/functions/valid.js")(text) : null,
};
