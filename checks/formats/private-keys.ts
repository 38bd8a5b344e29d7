// secretlint knows a private key by how its body starts, and so misses P-256, Ed25519, encrypted and PGP keys.

/** No body crosses another row of dashes, which keeps the search linear. */
const ARMOURED =
  /-{4,5} ?BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)? ?-{4,5}((?:(?!-{4})[\s\S]){60,20000})-{4,5} ?END/g;
const PUTTY = /Private-Lines: \d{1,3}\s{1,80}([A-Za-z0-9+/=]{40,64})/g;
const OPENVPN = /-----BEGIN OpenVPN Static key V1-----(?:\s{1,80}[0-9a-f]{32}){16}/g;

/** Code and docs name the first and last line too, with no key between them. */
function isKeyMaterial(body: string): boolean {
  const runs = body.match(/[A-Za-z0-9+/]{40,}/g) ?? [];
  return runs.some((run) => /[a-z]/.test(run) && /[A-Z]/.test(run) && /\d/.test(run));
}

/** Each private key in the text, by the lines that frame it. */
export function privateKeys(text: string): { start: number; value: string }[] {
  return [ARMOURED, PUTTY, OPENVPN]
    .flatMap((form) => [...text.matchAll(form)])
    .filter(([, body]) => body === undefined || isKeyMaterial(body))
    .map(({ index, 0: value }) => ({ start: index, value }));
}
