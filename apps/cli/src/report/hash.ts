/** 52 bits of a text and a seed, which is as many as a number holds. It is quick, and no match for an attacker. */
export function hashOf(text: string, seed = 0): number {
  let low = seed ^ 0x2545f491;
  let high = (seed / 2 ** 32) ^ 0x6c8e9cf5;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + unit + low, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return (Math.imul(high, 0xc2b2ae35) >>> 12) * 2 ** 32 + ((low ^ high) >>> 0);
}
