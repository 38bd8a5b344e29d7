// Files that every hook reads hold their content twice, so that damage shows.
// Comparing the halves is quicker than loading a module for a checksum.

export function writeTwice(content: Buffer): Buffer {
  return Buffer.concat([content, content]);
}

export function readTwice(stored: Buffer): Buffer | undefined {
  const content = stored.subarray(0, stored.length >> 1);
  return content.equals(stored.subarray(content.length)) ? content : undefined;
}
