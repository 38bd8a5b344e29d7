// Tells a user's edit of a generated file from a formatter's.
import { cleanText } from "../../../../checks/kit/index.js";
import { digest } from "../system/digest.js";
import { dataOf } from "./edit-document.js";
import { textDigest } from "./tree-files.js";

/** YAML counts by its data and its comments, since the project's formatter lays it out in its own way. */
export function fileDigest(path: string, text: string): string {
  const data = /\.ya?ml$/.test(path) ? dataOf(cleanText(text)) : undefined;
  if (data === undefined) return textDigest(text);
  const comments = cleanText(text).match(/(?<=^|\s)#.*/gm) ?? [];
  return digest([data, comments.map((comment) => comment.trim())]);
}

export function isUnedited(path: string, text: string, recorded: string | undefined): boolean {
  return fileDigest(path, text) === recorded;
}

export function saysTheSame(path: string, text: string, wanted: string): boolean {
  return isUnedited(path, text, fileDigest(path, wanted));
}
