// A bundle of its own, in which scripts/commitlint/ stands in for some of the library's dependencies.
export { default as lint } from "@commitlint/lint";
