/** How many items of a sorted list come first, given a test that holds for those and for no later one. */
export function countLeading<T>(sorted: ArrayLike<T>, comesFirst: (item: T) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (comesFirst(sorted[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}
