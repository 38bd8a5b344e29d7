// Bundled in place of secretlint's profiler, which keeps a hundred marks for each file and searches them all for each new one.
export const secretLintProfiler = { mark() {} };
