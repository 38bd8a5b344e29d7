export const FORMATS = ["sarif", "junit", "codequality", "json"] as const;
export type Format = (typeof FORMATS)[number];
